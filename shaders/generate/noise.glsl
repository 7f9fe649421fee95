/* postfx
summary = "Smooth noise, like clouds, that drifts with time"
details = "It ignores its input. Give --size instead of one. --seed picks the pattern, and scale=1 gives white noise."
may-add = ["color"]
opaque = true

[params]
scale = { default = 64, range = [1, 100000], help = "Pixels across its largest features" }
octaves = { type = "int", default = 5, range = [1, 12], help = "Layers, each half as large and as strong as the last" }
speed = { default = 0.5, range = [-100, 100], help = "New patterns a second" }
color = { default = false, help = "A pattern for each channel" }
*/

#include "random.glsl"

float clouds(int stream) {
  vec2 at = (pixel - 0.5) / scale;
  float moment = speed * time;
  vec2 sum = vec2(0.0);
  for (int i = 0; i < octaves && scale >= exp2(float(i)); ++i) {
    int layer = stream + 16 * int(floor(moment)) + i;
    float value = mix(value_noise(at, layer), value_noise(at, layer + 16), smoothstep(0.0, 1.0, fract(moment)));
    sum += vec2(value, 1.0) * exp2(-float(i));
    at = mat2(1.6, 1.2, -1.2, 1.6) * at;
  }
  return sum.x / sum.y;
}

float pattern(uint channel) { return clouds(int(scramble(3u * uint(seed) + channel))); }

vec4 shade(vec4 ignored) { return vec4(color ? vec3(pattern(0u), pattern(1u), pattern(2u)) : vec3(pattern(0u)), 1.0); }
