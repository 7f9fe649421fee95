/* postfx
summary = "Draws a mesh's edges as lines, in the picture's colours"
space = "mix"

[params]
thickness = { default = 1.5, range = [0, 1000], help = "Of the lines, in pixels" }
color = { type = "rgba", help = "One colour for all the lines instead" }

[placement]
mesh = "sphere"
detail = 32

[[stage]]
name = "paint"
kind = "mesh"
geometry = "widen"
takes = "lines"
vertices = 4
*/

#ifdef GEOMETRY
// GL's own lines are one pixel wide, and each driver draws them in its own way.
void widen(Vertex ends[2]) {
  vec2 along = to_pixels(ends[1].position) - to_pixels(ends[0].position);
  vec2 aside = 0.5 * thickness * vec2(-along.y, along.x) / max(length(along), 1e-6);
  for (int i = 0; i < 4; ++i) {
    Vertex v = ends[i / 2];
    v.position = shifted(v.position, i % 2 == 0 ? aside : -aside);
    emit(v);
  }
}
#endif

#ifdef FRAGMENT
vec4 paint(Vertex v) { return has_color ? color : picture(v.uv); }
#endif
