#include "pipeline/pipeline.h"

#include <random>

#include "pipeline/pass_text.h"
#include "support/support.h"

namespace postfx::test {
namespace {

using Argument = PassText::Argument;

std::pair<std::string, Uniforms> code_of(const std::string& pass) {
  const Unit unit = Pipeline({pass}).graph({{.size = {8, 8}}}).units.front();
  return {unit.code.text(), unit.uniforms};
}

std::string refusal(const std::string& pass) {
  return error_of([&] { const Pipeline pipeline({pass}); });
}

TEST(PassText, SplitsAtColonsThatAreNeitherEscapedNorInParentheses) {
  const PassText pass = parse_pass_text(R"(c\:/a=(b.glsl:1,2:k=(t>1?a:b=c):f=x\:y=z)");
  EXPECT_EQ(pass.name, "c:/a=(b.glsl");
  EXPECT_THAT(pass.arguments, ElementsAre(Argument{"", "1,2"}, Argument{"k", "(t>1?a:b=c)"},
                                          Argument{"f", "x:y=z"}));
}

TEST(Pipeline, BareValuesFillParametersInOrder) {
  EXPECT_EQ(code_of("bloom:0.5:8:levels=2"), code_of("bloom:levels=2:sigma=8:threshold=0.5"));
  EXPECT_NE(code_of("bloom:0.5:8"), code_of("bloom"));
}

TEST(Pipeline, ColoursAndVectorsHaveSeveralSpellings) {
  EXPECT_EQ(code_of("sobel:color=#FF0033"), code_of("sobel:color=1,0,0.2"));
  EXPECT_EQ(code_of("sobel:color=#f03"), code_of("sobel:color=1, 0, 0.2"));
  EXPECT_EQ(code_of("cathode:shape=2"), code_of("cathode:shape=2,2"));
}

TEST(Pipeline, ARefusalGivesTheNearestNameOrTheRange) {
  EXPECT_EQ(refusal("blom"), "unknown effect 'blom'; did you mean 'bloom'?");
  EXPECT_EQ(refusal("bloom:sigm=2"), "bloom: unknown parameter 'sigm'; did you mean 'sigma'?");
  EXPECT_EQ(refusal("blur:501"), "blur: sigma must be a number from 0 to 500, not '501'");
  EXPECT_THAT(refusal("contrast:1,2"), HasSubstr("decimals take a point"));
  EXPECT_THAT(refusal("box-blur:1.5"), HasSubstr("whole number"));
  EXPECT_THAT(refusal("matrix:1,2,3"), HasSubstr("9 or 12 or 16 numbers"));
  EXPECT_THAT(refusal("blur:1:2"), HasSubstr("too many values"));
  EXPECT_THAT(refusal("blur:1:sigma=2"), HasSubstr("given twice"));
  EXPECT_THAT(refusal("blur:1);discard;"), HasSubstr("must be a number"));
  EXPECT_THAT(refusal("gone.glsl"), HasSubstr("gone.glsl: No such file"));
  EXPECT_THAT(refusal(""), HasSubstr("names no effect"));
}

TEST(Pipeline, LabelsAndExpressionsAreCheckedBeforeAnyPicture) {
  EXPECT_THAT(refusal("blend:@sorce"), HasSubstr("did you mean 'source'?"));
  EXPECT_THAT(refusal("blend:source"), HasSubstr("written @source"));
  EXPECT_THAT(refusal("blend"), HasSubstr("it needs with="));
  EXPECT_THAT(refusal("blur:as=source"), HasSubstr("needs a new label"));
  EXPECT_THAT(refusal("blur:opacty=1"), HasSubstr("did you mean 'opacity'?"));
  EXPECT_THAT(refusal("blur:widht/9"), HasSubstr("did you mean 'width'?"));
  EXPECT_THAT(refusal("blur:t*"), HasSubstr("must be a number"));
  EXPECT_THAT(refusal("blur:1/0"), HasSubstr("finite"));
  EXPECT_THAT(refusal("resize"), HasSubstr("give a width"));
  EXPECT_THAT(refusal("curves:0,0,0.6,1,0.5,1"), HasSubstr("rising order"));
  EXPECT_EQ(refusal("crop:4000"), "no error");  // some picture may be that wide
}

TEST(Pipeline, ExpressionsSeeThePassesOwnInputAndTheClock) {
  const Pipeline pipeline({"resize:width/2", "crop:(t>1?height:2):frame+max(1,audio*4)"});
  const PassGraph graph =
      pipeline.graph({{.size = {100, 60}}, {.frame = 3, .time = 2, .audio = 0.5}});
  EXPECT_EQ(graph.size_of(graph.output), (Size{30, 5}));
  EXPECT_TRUE(graph.is_animated());
  EXPECT_FALSE(Pipeline({"blur:width/50"}).graph({{.size = {9, 9}}}).is_animated());
}

TEST(Pipeline, RandomTextGivesAPipelineOrAnError) {
  const std::vector<std::string> pieces = {"blur", "over", "crop", ":",      ":", "=", ",",
                                           "(",    ")",    "@",    "source", "t", "1", "-",
                                           "\\",   "#",    "as",   "mask",   "."};
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = pieces[random() % 3] + ":";
    for (auto count = random() % 6; count > 0; --count) text += pieces[random() % pieces.size()];
    accepted += refusal(text) == "no error" ? 1 : 0;
  }
  EXPECT_GT(accepted, 10);
  EXPECT_LT(accepted, 1500);
}

using PipelineFile = InFolder;

TEST_F(PipelineFile, HasParametersAndFindsOthersBesideItself) {
  write("looks/inner.toml",
        "passes = ['pad:edge*2:tint']\n[params]\nedge = { default = 1 }\ntint = { type = 'rgba', "
        "default = 'red' }");
  write("looks/outer.toml",
        "\xEF\xBB\xBFpasses = [\r\n\t'inner.toml:edge=wide+1', # "
        "twice\r\n'inner.toml']\r\n[params]\r\nwide = { default = 1 }\r\n");
  const Pipeline pipeline({"looks/outer.toml:wide=4"});
  const PassGraph graph = pipeline.graph({{.size = {10, 10}}});
  EXPECT_EQ(graph.size_of(graph.output), (Size{34, 34}));
  EXPECT_EQ(graph.units.front().uniforms.at("color"), (Value{1, 0, 0, 1}));
  EXPECT_THAT(pipeline.files(), ElementsAre("looks/inner.toml", "looks/outer.toml"));
}

TEST_F(PipelineFile, AMistakeNamesFileAndLine) {
  write("a.toml", "passes = [\n'blur',\n'b.toml']");
  write("b.toml", "passes = ['./a.toml']");
  EXPECT_THAT(refusal("a.toml"), AllOf(HasSubstr("a.toml:3: "), HasSubstr("cycle")));
  write("b.toml", "\npasses = ['blur:sigma=glow']");
  EXPECT_THAT(refusal("b.toml"), AllOf(HasSubstr("b.toml:2: "), HasSubstr("unknown name 'glow'")));
  write("b.toml", "[params]\npasses = ['blur']");
  EXPECT_THAT(refusal("b.toml"), HasSubstr("b.toml:2: 'passes' must come before [params]"));
}

TEST_F(PipelineFile, ACubeIsReadAsPeopleSaveItOrRefusedByLine) {
  const auto refusal_of = [](const std::string& text) {
    write("t.cube", text);
    return refusal("lut:t.cube");
  };
  const std::string text =
      "\xEF\xBB\xBFTITLE \"a # b\"\r\n# note\r\nLUT_1D_SIZE\t2\r\n\r\n0 0 .0\r\n 1\t1e0  1 # end";
  EXPECT_EQ(refusal_of(text), "no error");
  EXPECT_THAT(refusal_of("LUT_1D_SIZE 2\n0 0 0\n0,5 1 1"),
              AllOf(HasSubstr("t.cube:3: "), HasSubstr("take a point")));
  EXPECT_THAT(refusal_of("LUT_3D_SIZE 2\n0 0 0"), HasSubstr("calls for 8 entries, and it has 1"));
  EXPECT_THAT(refusal_of("LUT_3D_SIZE 9999"), HasSubstr("from 2 to 256"));
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    refused += refusal_of(std::string(text).replace(random() % text.size(), random() % 4, text,
                                                    random() % text.size(), 3)) != "no error"
                   ? 1
                   : 0;
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace postfx::test
