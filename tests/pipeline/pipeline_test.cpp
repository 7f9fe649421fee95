#include "pipeline/pipeline.h"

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

}  // namespace
}  // namespace postfx::test
