/* postfx
summary = "Pushes the picture away from a point"
details = "A vertex at distance d from the centre moves out by strength * (1 - (d / radius)^2)."
space = "mix"

[params]
center = { type = "vec2", default = [0.5, 0.5], help = "The point, from 0,0 at the top left to 1,1" }
radius = { default = 300, range = [0, 100000], help = "How far the push reaches, in pixels" }
strength = { default = 90, range = [-100000, 100000], help = "The push at the centre, in pixels; below 0 it pulls" }

[placement]
detail = 256

[[stage]]
name = "paint"
kind = "mesh"
vertex = "push"
*/

#ifdef VERTEX
Vertex push(Vertex v) {
  vec2 away = to_pixels(v.position) - center * frame_size;
  float d = length(away);
  // A vertex on the centre has no direction but that of its rounding errors.
  if (d > 0.01 && d < radius) {
    float push = strength * (1.0 - d * d / (radius * radius));
    v.position = shifted(v.position, away / d * max(push, -d));
  }
  return v;
}
#endif

#ifdef FRAGMENT
vec4 paint(Vertex v) { return picture(v.uv); }
#endif
