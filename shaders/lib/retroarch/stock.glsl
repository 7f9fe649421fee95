// Stretches the last pass's result over the viewport.

#ifdef VERTEX
in vec2 VertexCoord;
in vec2 TexCoord;
out vec2 place;

void main() {
  place = TexCoord;
  gl_Position = vec4(2.0 * VertexCoord - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D Texture;
in vec2 place;
out vec4 colour;

void main() { colour = textureLod(Texture, place, 0.0); }
#endif
