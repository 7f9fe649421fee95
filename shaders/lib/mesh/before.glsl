// What the code of a mesh stage may use. One of VERTEX, GEOMETRY and FRAGMENT is defined.

// In the world: x runs right and y up, and the camera looks along -z. uv starts at the top left.
struct Vertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec4 color;
};

uniform vec3 eye;
uniform vec2 frame_size;
uniform mat4 mesh_matrix;  // from the mesh's own space to the world
uniform float pf_focal;
uniform mat4 pf_to_clip;

// The length in the world that spans one pixel at this point.
float pixel_length(vec3 point) { return (eye.z - point.z) / pf_focal; }

// Where a point appears, in pixels from the top left.
vec2 to_pixels(vec3 point) { return 0.5 * frame_size + vec2(point.x, -point.y) / pixel_length(point); }

// The point at the same depth that appears so many pixels to the right and down.
vec3 shifted(vec3 point, vec2 pixels) { return point + vec3(pixels.x, -pixels.y, 0.0) * pixel_length(point); }

#ifndef FRAGMENT
out PfVertex {
  PF_SAMPLE vec3 position;
  PF_SAMPLE vec3 normal;
  PF_SAMPLE vec2 uv;
  PF_SAMPLE vec4 color;
} pf_out;

void pf_put(Vertex v) {
  gl_Position = pf_to_clip * vec4(v.position, 1.0);
  pf_out.position = v.position;
  pf_out.normal = v.normal;
  pf_out.uv = v.uv;
  pf_out.color = v.color;
}
#endif

#ifdef GEOMETRY
layout(PF_TAKES) in;
layout(PF_EMITS, max_vertices = PF_MOST) out;

void emit(Vertex v) {
  pf_put(v);
  EmitVertex();
}

void end_strip() { EndPrimitive(); }
#endif

#ifdef FRAGMENT
// The bias keeps a picture at its own size clear of its first mipmap.
vec4 picture(vec2 uv) { return texture(input_map, uv, -0.3); }

// The first row is the top, so GL sees each triangle from its other side.
bool is_front() { return !gl_FrontFacing; }
#endif
