/* postfx
summary = "Draws a mesh with four copies around it"
space = "mix"

[params]
offset = { type = "vec2", default = "0.3 * width, 0.27 * height", help = "How far each copy lies across and down, in pixels" }
light = { default = 0, range = [0, 1], help = "How much a lamp at the upper left shades the surface" }

[placement]
mesh = "sphere"
distance = 6

[[stage]]
name = "paint"
kind = "mesh"
geometry = "copy"
vertices = 15
*/

#include "mesh/surface.glsl"

#ifdef GEOMETRY
void copy(Vertex corners[3]) {
  const vec2 places[5] = vec2[](vec2(0, 0), vec2(-1, 1), vec2(1, 1), vec2(-1, -1), vec2(1, -1));
  for (int place = 0; place < 5; ++place) {
    for (int i = 0; i < 3; ++i) {
      Vertex v = corners[i];
      v.position = shifted(v.position, places[place] * offset);
      emit(v);
    }
    end_strip();
  }
}
#endif

#ifdef FRAGMENT
vec4 paint(Vertex v) { return lit_picture(v, light); }
#endif
