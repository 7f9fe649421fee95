#include "glsl/foreign.h"
#include "glsl/include.h"
#include "glsl/scan.h"
#include "support/support.h"

namespace postfx::test {
namespace {

TEST(GlslScan, FindsWhatIsDeclaredAtFileScope) {
  const glsl::Outline outline = glsl::outline(R"(
    #define TWICE(x) (2.0 * x)  // float commented;
    const float a = sin(1e5), b[2] = float[2](1.0, 2.0);
    const float[2] c = b;
    struct Ray { vec3 from; };
    /* for (;;) */ vec4 shade(vec4 colour) { float local = a; return colour; }
  )");
  EXPECT_THAT(outline.globals, ElementsAre("Ray", "TWICE", "a", "b", "c", "shade"));
  EXPECT_THAT(outline.functions,
              ElementsAre(::testing::Pair("shade", glsl::Outline::Signature{"vec4", 1})));
  EXPECT_FALSE(outline.has_variables);
  EXPECT_TRUE(glsl::outline("const int a = 1; uint seed = 0u;").has_variables);
  EXPECT_FALSE(outline.loops_in("shade"));
}

TEST(GlslScan, FollowsCallsAndMacros) {
  const glsl::Outline outline = glsl::outline(R"(
    #define SPIN while (true) {}
    #define DOUBLED (2.0 * gain)
    const float a = DOUBLED;
    void inner() { SPIN }
    void outer() { inner(); }
    float plain() { const float b = amount; return b; }
  )");
  EXPECT_TRUE(outline.loops_in("outer"));
  EXPECT_FALSE(outline.loops_in("plain"));
  EXPECT_TRUE(outline.in_constants.contains("gain"));
  EXPECT_FALSE(outline.in_constants.contains("amount"));
}

TEST(GlslScan, PrefixingSparesSwizzlesFieldsAndComments) {
  EXPECT_EQ(glsl::prefixed("struct S { float r; }; // r\nfloat f(S s) { return s.r + r + rr; }",
                           {"r", "S"}, "p_"),
            "struct p_S { float r; }; // r\nfloat f(p_S s) { return s.r + p_r + rr; }");
}

TEST(GlslScan, LiteralsAreAlwaysFloats) {
  EXPECT_EQ(glsl::float_literal(2), "2.0");
  EXPECT_EQ(glsl::float_literal(-0.1), "-0.1");
  EXPECT_EQ(glsl::float_literal(1e-20), "1e-20");
}

TEST(GlslSource, EveryDriversLogPointsAtTheAuthorsLine) {
  glsl::Source source;
  source.append("generated\ngenerated");
  source.append("first\nsecond\n", {"my.glsl", 10});
  for (const char* log :
       {"0:4(7): bad pf3uname", "0(4) : bad pf3uname", "ERROR: 0:4: bad pf3uname"}) {
    EXPECT_EQ(source.translate_log(log), "my.glsl:11: bad name");
  }
}

TEST(GlslForeign, VersionAndExtensionsComeOutAndLinesStay) {
  const glsl::Parts parts = glsl::take_apart(
      glsl::source_of("// #version 100\n # version 300 es // old\n#extension A : require\n"
                      "#ifdef GL_ES\n#extension B : require\n#endif\nlast",
                      "my.fs"));
  EXPECT_EQ(parts.version, "300 es");
  EXPECT_EQ(parts.extensions.text(), "#extension A : require\n#extension B : enable\n");
  EXPECT_EQ(parts.extensions.locate(2).text(), "my.fs:5");
  EXPECT_THAT(parts.body.text(), AllOf(Not(HasSubstr("300")), Not(HasSubstr("extension"))));
  EXPECT_EQ(parts.body.locate(7).text(), "my.fs:7");
}

TEST(GlslForeign, AReservedWordIsRenamedOnlyWhereItIsAName) {
  const std::string code = "flat in int i; vec4 sample = s.sample + samples; // sample\n";
  EXPECT_EQ(glsl::renamed(glsl::source_of(code, "my.fs"), glsl::reserved_words_in(code)).text(),
            "flat in int i; vec4 pf0usample = s.pf0usample + samples; // sample\n");
}

TEST(GlslForeign, ListsUniformsWithTheirComments) {
  const std::string code =
      "uniform Block { float no; } b;\n// uniform int gone;\n"
      "uniform highp vec2 a /* = 1 */, b[N + 1], c = vec2(1, 2); // rest\nuniform float t;\n";
  const auto found = glsl::uniform_declarations(code);
  ASSERT_EQ(found.size(), 4);
  EXPECT_EQ(found[0].own_text, "a /* = 1 */");
  EXPECT_EQ(found[0].line, 3);
  EXPECT_EQ(found[1].length, "N + 1");
  EXPECT_EQ(found[2].type, "vec2");
  EXPECT_EQ(found[2].initialiser, "vec2(1, 2)");
  EXPECT_EQ(found[2].rest_of_line, " // rest");
  EXPECT_THAT(glsl::without_uniforms(glsl::source_of(code, "my.fs"), {"a", "t"}).text(),
              AllOf(HasSubstr("vec2 a"), Not(HasSubstr("float t"))));
}

TEST(GlslForeign, TheDateFollowsTheClock) {
  EXPECT_THAT(glsl::date_at(86'400 * 31 + 1.5), ElementsAre(2000, 2, 1, 1.5));
  EXPECT_THAT(glsl::date_at(-1), ElementsAre(1999, 12, 31, 86'399));
}

using GlslInclude = InFolder;

TEST_F(GlslInclude, TakesEachFileOnceAndKeepsItsLines) {
  write("dir/a.glsl", "// a\n#include \"b.glsl\"\n");
  write("dir/b.glsl", "#include \"a.glsl\"\nin_b\n");
  const glsl::Source source = glsl::expand_includes(
      "#version 450\n# include \"a.glsl\"\n/*\n#include \"no\"\n*/", "dir/main.glsl");
  EXPECT_EQ(source.text(), "// a\nin_b\n\n\n/*\n#include \"no\"\n*/\n");
  EXPECT_EQ(source.locate(2).text(), "dir/b.glsl:2");
  EXPECT_EQ(source.locate(5).text(), "dir/main.glsl:3");
}

TEST_F(GlslInclude, AMissingFileNamesTheLineThatWantsIt) {
  EXPECT_EQ(error_of([] { glsl::expand_includes("\n#include \"gone.glsl\"", "my.glsl"); }),
            "my.glsl:2: cannot find 'gone.glsl' to include");
}

}  // namespace
}  // namespace postfx::test
