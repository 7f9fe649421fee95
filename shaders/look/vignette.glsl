/* postfx
summary = "Darkens the picture toward its corners"
adds = []

[params]
amount = { default = 0.5, range = [-2, 2], help = "How much the corners lose; below 0 they brighten" }
*/

vec4 shade(vec4 c) {
  vec2 from_centre = uv - 0.5;
  return vec4(c.rgb * (1.0 - 2.0 * amount * dot(from_centre, from_centre)), c.a);
}
