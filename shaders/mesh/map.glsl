/* postfx
summary = "Wraps the picture around a mesh"
space = "mix"

[params]
light = { default = 0, range = [0, 1], help = "How much a lamp at the upper left shades the surface" }

[placement]
mesh = "sphere"

[[stage]]
name = "paint"
kind = "mesh"
*/

#include "mesh/surface.glsl"

#ifdef FRAGMENT
vec4 paint(Vertex v) { return lit_picture(v, light); }
#endif
