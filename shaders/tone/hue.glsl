/* postfx
summary = "Turns every colour around the colour wheel"
details = "HSV's saturation and value are kept."
adds = []

[params]
angle = { default = 30, help = "In degrees; 120 turns red into green" }

[let]
sixths = "mod(angle, 360) / 60"
*/

vec4 shade(vec4 c) {
  float most = max(c.r, max(c.g, c.b));
  float chroma = most - min(c.r, min(c.g, c.b));
  vec3 d = (c.gbr - c.brg) / max(chroma, 1e-20);
  float wheel = most == c.r ? d.r : most == c.g ? d.g + 2.0 : d.b + 4.0;
  vec3 k = mod(vec3(5.0, 3.0, 1.0) + wheel + sixths, 6.0);
  return vec4(most - chroma * clamp(min(k, 4.0 - k), 0.0, 1.0), c.a);
}
