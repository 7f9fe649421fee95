/* postfx
summary = "Puts a small copy of the picture on each vertex of a mesh, facing the camera"
space = "mix"

[params]
size = { default = "min(width, height) / 20", range = [0, 100000], help = "A copy's longer side, in pixels at the depth of the mesh's centre" }

[placement]
mesh = "sphere"
detail = 24

[[stage]]
name = "paint"
kind = "mesh"
geometry = "unfold"
takes = "points"
vertices = 4
*/

#ifdef GEOMETRY
void unfold(Vertex point[1]) {
  vec2 sides = size * pixel_length(vec3(0.0)) * frame_size / max(frame_size.x, frame_size.y);
  for (int i = 0; i < 4; ++i) {
    Vertex v = point[0];
    v.uv = vec2(i / 2, i % 2);
    v.position.xy += (v.uv - 0.5) * vec2(sides.x, -sides.y);
    emit(v);
  }
}
#endif

#ifdef FRAGMENT
vec4 paint(Vertex v) { return picture(v.uv); }
#endif
