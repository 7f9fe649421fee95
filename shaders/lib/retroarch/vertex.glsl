// Runs a .glsl shader's vertex stage, and keeps what it draws to the corner of a padded texture.

uniform vec2 pf_share;

void pf0umain();

void main() {
  pf0umain();
  gl_Position.xy = (gl_Position.xy + gl_Position.w) * pf_share - gl_Position.w;
}
