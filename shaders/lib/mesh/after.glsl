// Calls the functions that a mesh stage names.

#ifdef VERTEX
in vec3 pf_position;
in vec3 pf_normal;
in vec2 pf_uv;
in vec4 pf_color;

void main() {
  pf_put(PF_VERTEX(Vertex((mesh_matrix * vec4(pf_position, 1.0)).xyz, normalize(mat3(mesh_matrix) * pf_normal),
                          vec2(pf_uv.x, 1.0 - pf_uv.y), pf_color)));
  pf_check_loops();
}
#endif

#ifdef GEOMETRY
in PfVertex {
  PF_SAMPLE vec3 position;
  PF_SAMPLE vec3 normal;
  PF_SAMPLE vec2 uv;
  PF_SAMPLE vec4 color;
} pf_in[];

void main() {
  Vertex pf_corners[PF_CORNERS];
  for (int i = 0; i < PF_CORNERS; ++i) pf_corners[i] = Vertex(pf_in[i].position, pf_in[i].normal, pf_in[i].uv, pf_in[i].color);
  PF_GEOMETRY(pf_corners);
  pf_check_loops();
}
#endif

#ifdef FRAGMENT
in PfVertex {
  PF_SAMPLE vec3 position;
  PF_SAMPLE vec3 normal;
  PF_SAMPLE vec2 uv;
  PF_SAMPLE vec4 color;
} pf_in;

out vec4 pf_result;

void main() {
  pf_result = PF_FRAGMENT(Vertex(pf_in.position, normalize(pf_in.normal), pf_in.uv, pf_in.color));
  pf_check_loops();
  if (PF_DATA) return;
  if (PF_STRAIGHT) pf_result.rgb *= pf_result.a;
  if (pf_result == vec4(0.0)) discard;  // so that it hides nothing
}
#endif
