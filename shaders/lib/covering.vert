// The vertex stage of a draw that covers its target.

in vec2 pf_position;
out vec2 pf_uv;

void main() {
  pf_uv = pf_position * 0.5 + 0.5;
  gl_Position = vec4(pf_position, 0.0, 1.0);
}
