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
  EXPECT_FALSE(outline.has_loops());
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
