// What TouchDesigner declares for a GLSL TOP or MAT, in a scene with one camera, no instances and
// no fog. The importer defines TD_NUM_2D_INPUTS and TD_NUM_LIGHTS.

#if defined(PF_VERTEX_STAGE)
#define TD_VERTEX_SHADER
#elif defined(PF_GEOMETRY_STAGE)
#define TD_GEOMETRY_SHADER
#else
#define TD_PIXEL_SHADER
#endif

#define TD_NUM_3D_INPUTS 0
#define TD_NUM_2D_ARRAY_INPUTS 0
#define TD_NUM_CUBE_INPUTS 0
#define TD_NUM_COLOR_BUFFERS 1
#define TD_NUM_CAMERAS 1
#define TD_NUM_ENV_LIGHTS 0
#define nonuniformEXT(index) (index)

struct TDTexInfo {
  vec4 res, depth;
};

struct TDMatrix {
  mat4 world, worldInverse, worldCam, worldCamInverse, cam, camInverse, camProj, camProjInverse;
  mat4 proj, projInverse, worldCamProj, worldCamProjInverse;
  mat3 worldForNormals, camForNormals, worldCamForNormals;
};

struct TDGeneral {
  vec4 ambientColor, viewport;
};

struct TDCameraInfo {
  vec4 nearFar, fog, fogColor;
  int renderTOPCameraIndex;
};

struct TDLight {
  vec4 position;
  vec3 direction, diffuse;
};

struct TDPhongResult {
  vec3 diffuse, specular, specular2;
  float shadowStrength;
};

struct TDPBRResult {
  vec3 diffuse, specular;
  float shadowStrength;
};

uniform sampler2D sTD2DInputs[TD_NUM_2D_INPUTS];
uniform sampler2D sTDNoiseMap;
uniform sampler1D sTDSineLookup;
uniform TDTexInfo uTD2DInfos[TD_NUM_2D_INPUTS];
uniform TDTexInfo uTDOutputInfo;
uniform int uTDPass;
uniform int uTDCurrentDepth;
uniform TDMatrix uTDMats[1];
uniform TDGeneral uTDGeneral;
uniform TDCameraInfo uTDCamInfos[1];
uniform TDLight uTDLights[1];

vec4 TDOutputSwizzle(vec4 color) { return color; }
vec4 TDDither(vec4 color) { return color; }

vec3 TDHSVToRGB(vec3 hsv) {
  vec3 sector = mod(vec3(5.0, 3.0, 1.0) + 6.0 * hsv.x, 6.0);
  return hsv.z * (1.0 - hsv.y * clamp(min(sector, 4.0 - sector), 0.0, 1.0));
}

vec3 TDRGBToHSV(vec3 rgb) {
  float value = max(rgb.r, max(rgb.g, rgb.b));
  float chroma = value - min(rgb.r, min(rgb.g, rgb.b));
  if (chroma <= 0.0) return vec3(0.0, 0.0, value);
  vec3 sectors = (rgb.gbr - rgb.brg) / chroma + vec3(0.0, 2.0, 4.0);
  float hue = value == rgb.r ? sectors.r : value == rgb.g ? sectors.g : sectors.b;
  return vec3(fract(hue / 6.0), chroma / value, value);
}

// TouchDesigner's noise is not published. These have its range and scale, but not its pattern.
vec4 pf_gradient(ivec4 cell) {
  uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u ^ uint(cell.z) * 0xC2B2AE3Du ^ uint(cell.w) * 0x27D4EB2Fu;
  bits = (bits ^ bits >> 16 ^ 0x5BD1E995u) * 0x7FEB352Du;
  bits = (bits ^ bits >> 15) * 0x846CA68Bu;
  return unpackSnorm4x8(bits ^ bits >> 16);
}

float pf_noise(vec4 at, int corners) {
  vec4 inside = fract(at);
  vec4 share = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
  float sum = 0.0;
  for (int i = 0; i < corners; ++i) {
    ivec4 corner = (ivec4(i) >> ivec4(0, 1, 2, 3)) & 1;
    vec4 weights = mix(1.0 - share, share, vec4(corner));
    sum += weights.x * weights.y * weights.z * weights.w * dot(pf_gradient(ivec4(floor(at)) + corner), inside - vec4(corner));
  }
  return clamp(1.4 * sum, -1.0, 1.0);
}

float TDPerlinNoise(vec2 at) { return pf_noise(vec4(at, 0.0, 0.0), 4); }
float TDPerlinNoise(vec3 at) { return pf_noise(vec4(at, 0.0), 8); }
float TDPerlinNoise(vec4 at) { return pf_noise(at, 16); }
float TDSimplexNoise(vec2 at) { return TDPerlinNoise(1.4 * at + 17.3); }
float TDSimplexNoise(vec3 at) { return TDPerlinNoise(1.4 * at + 17.3); }
float TDSimplexNoise(vec4 at) { return TDPerlinNoise(1.4 * at + 17.3); }

mat4 TDTranslate(float x, float y, float z) { return mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1); }
mat3 TDScale(float x, float y, float z) { return mat3(x, 0, 0, 0, y, 0, 0, 0, z); }

mat3 TDRotateOnAxis(float angle, vec3 axis) {
  mat3 across = mat3(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
  return mat3(cos(angle)) + sin(angle) * across + (1.0 - cos(angle)) * outerProduct(axis, axis);
}

mat3 TDRotateX(float angle) { return TDRotateOnAxis(angle, vec3(1, 0, 0)); }
mat3 TDRotateY(float angle) { return TDRotateOnAxis(angle, vec3(0, 1, 0)); }
mat3 TDRotateZ(float angle) { return TDRotateOnAxis(angle, vec3(0, 0, 1)); }

mat3 TDRotateToVector(vec3 forward, vec3 up) {
  vec3 z = normalize(forward);
  vec3 x = normalize(cross(up, z));
  return mat3(x, cross(z, x), z);
}

mat3 TDCreateRotMatrix(vec3 from, vec3 to) {
  vec3 axis = cross(from, to);
  if (length(axis) < 1e-6) axis = cross(from, abs(from.x) < 0.9 ? vec3(1, 0, 0) : vec3(0, 1, 0));
  return TDRotateOnAxis(acos(clamp(dot(from, to), -1.0, 1.0)), normalize(axis));
}

int TDInstanceID() { return 0; }
int TDCameraIndex() { return 0; }
mat4 TDInstanceMat() { return mat4(1.0); }
mat4 TDInstanceMat(int instance) { return mat4(1.0); }
vec3 TDInstanceTexCoord(vec3 coordinate) { return coordinate; }
vec3 TDInstanceTexCoord(int instance, vec3 coordinate) { return coordinate; }
vec4 TDInstanceColor(vec4 color) { return color; }
vec4 TDInstanceColor(int instance, vec4 color) { return color; }

vec4 TDDeform(vec4 position) { return pf_model * position; }
vec4 TDDeform(vec3 position) { return pf_model * vec4(position, 1.0); }
vec3 TDDeformVec(vec3 direction) { return mat3(pf_model) * direction; }
vec3 TDDeformNorm(vec3 normal) { return normalize(mat3(pf_model) * normal); }
vec4 TDWorldToProj(vec4 position) { return pf_projection * pf_view * position; }
vec4 TDWorldToProj(vec3 position) { return TDWorldToProj(vec4(position, 1.0)); }
vec4 TDWorldToProj(vec4 position, vec3 unwrapped) { return TDWorldToProj(position); }
vec4 TDWorldToProj(vec3 position, vec3 unwrapped) { return TDWorldToProj(position); }
vec4 TDWorldToProj(vec4 position, int camera) { return TDWorldToProj(position); }
vec4 TDWorldToProj(vec3 position, int camera) { return TDWorldToProj(position); }
vec4 TDWorldToProj(vec4 position, vec3 unwrapped, int camera) { return TDWorldToProj(position); }
vec4 TDWorldToProj(vec3 position, vec3 unwrapped, int camera) { return TDWorldToProj(position); }
vec4 TDSOPToProj(vec4 position) { return TDWorldToProj(TDDeform(position)); }

vec4 TDFog(vec4 color, vec3 position, int camera) { return color; }
vec4 TDPixelColor(vec4 color) { return color; }

TDPhongResult TDLighting(int light, vec3 position, vec3 normal, float shadow, vec3 shadowColor, vec3 toEye, float shininess, float shininess2) {
  vec3 toLight = normalize(pf_light.xyz - position);
  float facing = max(dot(normal, toLight), 0.0);
  float mirrored = facing > 0.0 ? max(dot(reflect(-toLight, normal), toEye), 1e-6) : 1e-6;
  return TDPhongResult(vec3(facing), vec3(pow(mirrored, shininess)), vec3(pow(mirrored, shininess2)), 0.0);
}

// The form of older releases.
void TDLighting(out vec3 diffuse, out vec3 specular, out vec3 specular2, int light, vec3 position, vec3 normal, float shadow, vec3 shadowColor, vec3 toEye, float shininess, float shininess2) {
  TDPhongResult lit = TDLighting(light, position, normal, shadow, shadowColor, toEye, shininess, shininess2);
  diffuse = lit.diffuse;
  specular = lit.specular;
  specular2 = lit.specular2;
}

void TDLighting(out vec3 diffuse, out vec3 specular, int light, vec3 position, vec3 normal, float shadow, vec3 shadowColor, vec3 toEye, float shininess) {
  vec3 unused;
  TDLighting(diffuse, specular, unused, light, position, normal, shadow, shadowColor, toEye, shininess, 1.0);
}

// Lambert's term, and a GGX highlight with Schlick's Fresnel and Kelemen's visibility.
TDPBRResult TDLightingPBR(int light, vec3 diffuseColor, vec3 specularColor, vec3 position, vec3 normal, float shadow, vec3 shadowColor, vec3 toEye, float roughness) {
  vec3 toLight = normalize(pf_light.xyz - position);
  vec3 halfway = normalize(toLight + toEye);
  float facing = max(dot(normal, toLight), 0.0);
  float grazing = max(dot(halfway, toEye), 1e-3);
  float width = max(pow(roughness, 4.0), 1e-6);
  float spread = dot(normal, halfway) * dot(normal, halfway) * (width - 1.0) + 1.0;
  vec3 fresnel = mix(specularColor, vec3(1.0), pow(max(1.0 - grazing, 0.0), 5.0));
  return TDPBRResult(facing * diffuseColor, facing * fresnel * width / (4.0 * spread * spread * grazing * grazing), 0.0);
}

// Called only in loops over the environment lights, of which there are none.
TDPBRResult TDEnvLightingPBR(int light, vec3 diffuseColor, vec3 specularColor, vec3 normal, vec3 toEye, float roughness, float occlusion) {
  return TDPBRResult(vec3(0.0), vec3(0.0), 0.0);
}

#ifdef TD_VERTEX_SHADER
vec3 TDPos() { return pf_vertex.xyz; }
vec3 TDNormal() { return pf_normal; }
vec3 TDTexCoord(uint layer) { return pf_uv.xyz; }
vec4 TDPointColor() { return pf_color; }
vec4 TDColor() { return pf_color; }
vec3 TDUVUnwrapCoord() { return pf_uv.xyz; }

// The older names are variables, not macros, since authors use them for their own locals too.
vec3 P = TDPos();
vec3 N = TDNormal();
vec3 uv[1] = vec3[1](TDTexCoord(0u));
vec4 Cd = TDPointColor();
#endif

#ifdef TD_PIXEL_SHADER
void TDCheckDiscard() {}
void TDAlphaTest(float alpha) {}
bool TDFrontFacing(vec3 position, vec3 normal) { return gl_FrontFacing; }
vec2 TDPointCoord() { return gl_PointCoord; }
#endif
