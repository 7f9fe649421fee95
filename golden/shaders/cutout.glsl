/* postfx
summary = "Fades a picture to a soft oval, and hides green under the rest"
adds = ["alpha"]
*/

vec4 shade(vec4 c) {
  float alpha = 1.0 - smoothstep(0.3, 0.42, length(uv - 0.5));
  return alpha > 0.0 ? vec4(c.rgb, alpha) : vec4(0.0, 1.0, 0.0, 0.0);
}
