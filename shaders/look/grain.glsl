/* postfx
summary = "Film grain"
details = "It is strongest in the middle tones, new in every frame, and set by --seed."
adds = []

[params]
amount = { default = 0.04, range = [0, 1], help = "Its standard deviation at mid grey" }
size = { default = 1, range = [1, 100], help = "Pixels across a grain" }
*/

#include "luma.glsl"
#include "random.glsl"

vec4 shade(vec4 c) {
  int stream = int(scramble(uint(seed))) + 2 * frame;
  vec2 at = (pixel - 0.5) / size;
  // Two layers make the spread bell-like, and the turned one hides the grid of large grains.
  float noise = size == 1.0 ? hash(ivec2(pixel), stream) - hash(ivec2(pixel), stream + 1)
                            : 1.35 * (value_noise(at, stream) - value_noise(mat2(0.8, 0.6, -0.6, 0.8) * at, stream + 1));
  float grey = clamp(luma(c.rgb), 0.0, 1.0);
  return vec4(c.rgb + amount * sqrt(6.0) * noise * (0.25 + 3.0 * grey * (1.0 - grey)), c.a);
}
