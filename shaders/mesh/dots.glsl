/* postfx
summary = "Keeps one pixel in each step, and makes the others transparent"
space = "mix"

[params]
step = { type = "vec2", default = [2, 4], range = [1, 10000], help = "Pixels from one dot to the next, across and down" }

[placement]
detail = 64

[[stage]]
name = "paint"
kind = "mesh"
*/

#ifdef FRAGMENT
vec4 paint(Vertex v) {
  vec4 c = picture(v.uv);
  // A pixel is kept when a multiple of the step lies in it.
  vec2 corner = floor(gl_FragCoord.xy);
  return all(lessThan(ceil((corner - 0.01) / step) * step, corner + 0.99)) ? c : vec4(0.0);
}
#endif
