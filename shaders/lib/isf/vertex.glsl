// What an ISF host gives the vertex stage.

in vec2 pf_position;
out vec2 isf_FragNormCoord;

void isf_vertShaderInit() {
  gl_Position = vec4(pf_position, 0.0, 1.0);
  isf_FragNormCoord = pf_position * 0.5 + 0.5;
}
