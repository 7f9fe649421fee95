/* postfx
summary = "Scales the distance from each pixel's own grey"
adds = []

[params]
amount = { default = 1.3, range = [0, 100], help = "0 gives grey, and 1 changes nothing" }
*/

vec4 shade(vec4 c) {
  float grey = dot(c.rgb, (1.0 - amount) * vec3(0.3086, 0.6094, 0.0820));
  return vec4(grey + c.rgb * amount, c.a);
}
