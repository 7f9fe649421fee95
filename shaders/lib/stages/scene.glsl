// The scene that lib/import/stages draws, and the fixed-function state that old shaders read it as.

uniform mat4 pf_model;
uniform mat4 pf_view;
uniform mat4 pf_projection;
uniform vec4 pf_light;  // in the world
uniform vec4 pf_tint = vec4(1.0);
uniform mat4 pf_texture_matrix[8] = mat4[8](mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0));

#define gl_TextureMatrix pf_texture_matrix
#define gl_ModelViewMatrix (pf_view * pf_model)
#define gl_ModelViewMatrixInverse inverse(gl_ModelViewMatrix)
#define gl_ModelViewMatrixTranspose transpose(gl_ModelViewMatrix)
#define gl_ModelViewMatrixInverseTranspose transpose(gl_ModelViewMatrixInverse)
#define gl_ProjectionMatrix pf_projection
#define gl_ProjectionMatrixInverse inverse(gl_ProjectionMatrix)
#define gl_ProjectionMatrixTranspose transpose(gl_ProjectionMatrix)
#define gl_ProjectionMatrixInverseTranspose transpose(gl_ProjectionMatrixInverse)
#define gl_ModelViewProjectionMatrix (pf_projection * pf_view * pf_model)
#define gl_ModelViewProjectionMatrixInverse inverse(gl_ModelViewProjectionMatrix)
#define gl_ModelViewProjectionMatrixTranspose transpose(gl_ModelViewProjectionMatrix)
#define gl_ModelViewProjectionMatrixInverseTranspose transpose(gl_ModelViewProjectionMatrixInverse)
#define gl_NormalMatrix pf_normal_matrix()

// Meshes are scaled alike on every axis, so this is the rotation.
mat3 pf_normal_matrix() { return mat3(gl_ModelViewMatrix) / length(pf_model[0].xyz); }

#ifdef PF_VERTEX_STAGE
in vec4 pf_vertex;
in vec3 pf_normal;
in vec4 pf_uv;
in vec4 pf_color;

uniform float pf_step = 1.0;  // to a neighbour's texture coordinate

#define gl_Vertex pf_vertex
#define gl_Normal pf_normal
#define gl_Color (pf_color * pf_tint)
#define gl_MultiTexCoord0 pf_uv
#define gl_MultiTexCoord1 pf_uv
#define gl_MultiTexCoord2 pf_uv
#define gl_MultiTexCoord3 pf_uv
#define gl_MultiTexCoord4 pf_uv
#define gl_MultiTexCoord5 pf_uv
#define gl_MultiTexCoord6 pf_uv
#define gl_MultiTexCoord7 pf_uv
#define ftransform() (gl_ModelViewProjectionMatrix * pf_vertex)

vec4 pf_coordinate(int unit) { return pf_texture_matrix[unit] * pf_uv; }

vec4 pf_dimensions(int unit) { return abs(vec4(pf_texture_matrix[unit][0][0], pf_texture_matrix[unit][1][1], 0.0, 0.0)); }

vec3 pf_world_normal() { return normalize(mat3(pf_model) * pf_normal); }
#endif
