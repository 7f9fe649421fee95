#include "effects/effect_file.h"

#include <random>

#include "pipeline/library.h"
#include "support/support.h"

namespace postfx::test {
namespace {

std::string error_in(const std::string& header,
                     const std::string& code = "vec4 shade(vec4 c) { return c; }") {
  return error_of(
      [&] { parse_effect_file("// licence\n/* postfx\n" + header + "\n*/\n" + code, "my.glsl"); });
}

TEST(EffectFile, ParametersKeepTheOrderOfTheFile) {
  const Effect effect = *load_effect("bloom");
  std::vector<std::string> names(effect.parameters.size());
  std::ranges::transform(effect.parameters, names.begin(), &Parameter::name);
  EXPECT_THAT(names, ElementsAre("threshold", "sigma", "strength", "levels"));
}

TEST(EffectFile, EveryBuiltInExplainsItself) {
  const auto effects = known_effects();
  EXPECT_GE(effects.size(), 11);
  for (const auto& known : effects) {
    const Effect& effect = *known;
    EXPECT_NE(effect.summary, "") << effect.name;
    for (const Parameter& parameter : effect.parameters)
      EXPECT_NE(parameter.help, "") << effect.name;
  }
}

TEST(EffectFile, AMistakeNamesFileLineAndCause) {
  EXPECT_EQ(error_in(""), "no error");
  EXPECT_EQ(error_in("sumary = 'x'"), "my.glsl:3: unknown key 'sumary'; did you mean 'summary'?");
  EXPECT_THAT(error_in("\nsummary = "), HasSubstr("my.glsl:4: "));
  EXPECT_THAT(error_in("space = 'lineal'"), HasSubstr("did you mean 'linear'?"));
  EXPECT_THAT(error_in("[params]\na = { default = 2, range = [0, 1] }"),
              AllOf(HasSubstr("my.glsl:4: "), HasSubstr("from 0 to 1")));
  EXPECT_THAT(error_in("[params]\n'a; discard' = { default = 2 }"), HasSubstr("is not a name"));
  EXPECT_THAT(error_in("[[stage]]\nname = 'shade'\ninputs = ['later']"), HasSubstr("my.glsl:5: "));
  EXPECT_THAT(error_in("[[stage]]\nname = 'soft'\nkind = 'gaussian'"),
              HasSubstr("'sigma' is missing"));
  EXPECT_THAT(error_in("", "void main() {}"), HasSubstr("must define vec4 shade(vec4)"));
  EXPECT_THAT(error_in("", "vec3 shade(vec3 c) { return c; }"),
              HasSubstr("must define vec4 shade(vec4)"));
  EXPECT_THAT(error_in("", "vec4 shade() { return tap(1, 0); }"),
              HasSubstr("or the header a 'reach'"));
  EXPECT_THAT(error_in("", "vec4 shade(vec4 c) { return c;"), HasSubstr("do not pair up"));
  EXPECT_THAT(error_in("", "uniform float gain;"), HasSubstr("under [params]"));
  EXPECT_THAT(error_in("", "vec4 shade(vec4 c) { return tap(1, 0); }"), HasSubstr("'reach'"));
  EXPECT_THAT(error_of([] { parse_effect_file("void main() {}", "my.glsl"); }),
              HasSubstr("'/* postfx'"));
}

TEST(EffectFile, DamagedTextGivesAnEffectOrAnError) {
  const std::string text = read_text_file(source_dir() / "shaders/look/cathode.glsl");
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    std::string damaged = text;
    damaged.replace(random() % text.size(), random() % 12, text, random() % text.size(),
                    random() % 12);
    refused += error_of([&] { parse_effect_file(damaged, "my.glsl"); }) != "no error" ? 1 : 0;
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace postfx::test
