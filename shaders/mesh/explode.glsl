/* postfx
summary = "Sends a mesh's triangles flying along their normals"
space = "mix"

[params]
size = { default = "min(width, height) / 16", range = [-100000, 100000], help = "How far they move, in pixels at the depth of the mesh's centre" }
normals = { choices = ["face", "vertex"], default = "face", help = "With the vertices' normals, the mesh inflates instead" }
keep = { default = false, help = "Draws the original too" }
light = { default = 0, range = [0, 1], help = "How much a lamp at the upper left shades the surface" }

[placement]
mesh = "sphere"

[[stage]]
name = "paint"
kind = "mesh"
geometry = "fly"
vertices = 6
*/

#include "mesh/surface.glsl"

#ifdef GEOMETRY
void fly(Vertex corners[3]) {
  vec3 face = cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
  face /= max(length(face), 1e-30);
  for (int i = 0; i < 3; ++i) {
    Vertex v = corners[i];
    v.position += size * pixel_length(vec3(0.0)) * (normals == normals_face ? face : v.normal);
    emit(v);
  }
  end_strip();
  for (int i = 0; keep && i < 3; ++i) emit(corners[i]);
}
#endif

#ifdef FRAGMENT
vec4 paint(Vertex v) { return lit_picture(v, light); }
#endif
