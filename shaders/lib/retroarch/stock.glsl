// Stretches a picture over a share of the target, from its first corner.

#ifdef VERTEX
uniform vec2 share;
in vec2 corner;
in vec2 uv;
out vec2 place;

void main() {
  place = uv;
  gl_Position = vec4(2.0 * corner * share - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D picture;
in vec2 place;
out vec4 colour;

void main() { colour = textureLod(picture, place, 0.0); }
#endif
