/* postfx
summary = "Makes the picture ripple like a flag, moving with time"
details = "Where the border moves inward, the frame is left transparent."
space = "mix"

[params]
amount = { type = "vec2", default = [20, 10], range = [0, 10000], help = "The furthest that a vertex moves across and down, in pixels" }
size = { default = 100, range = [1, 100000], help = "The distance between ripples, in pixels" }
speed = { default = 1, range = [-1000, 1000], help = "How fast they move" }
blue = { default = 0, range = [0, 1], help = "How much noise is added to blue" }

[placement]
detail = 192

[[stage]]
name = "paint"
kind = "mesh"
vertex = "ripple"
*/

#ifdef VERTEX
// From -1 to 1.
float lattice(ivec2 cell, int layer) {
  uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u ^ uint(layer + 3 * seed) * 0xC2B2AE3Du;
  bits = (bits ^ bits >> 16) * 0x7FEB352Du;
  bits = (bits ^ bits >> 15) * 0x846CA68Bu;
  return float(bits >> 8) / 8388607.5 - 1.0;
}

float value_noise(vec2 at, int layer) {
  ivec2 cell = ivec2(floor(at));
  vec2 share = smoothstep(0.0, 1.0, fract(at));
  return mix(mix(lattice(cell, layer), lattice(cell + ivec2(1, 0), layer), share.x),
             mix(lattice(cell + ivec2(0, 1), layer), lattice(cell + 1, layer), share.x), share.y);
}

Vertex ripple(Vertex v) {
  vec2 at = to_pixels(v.position) / size;
  float phase = time * speed;
  v.position = shifted(v.position, amount * vec2(value_noise(at - vec2(phase, 0.0), 0),
                                                 value_noise(at - vec2(0.0, 1.8 * phase), 1)));
  v.color.b = value_noise(0.5 * at + 0.45 * phase, 2);
  return v;
}
#endif

#ifdef FRAGMENT
vec4 paint(Vertex v) {
  vec4 c = picture(v.uv);
  c.b += max(blue * v.color.b * c.a, -max(c.b, 0.0));
  return c;
}
#endif
