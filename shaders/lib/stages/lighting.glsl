// Fixed-function lighting: OpenGL's initial material, and one white light where the scene has it.

struct PfLight {
  vec4 ambient, diffuse, specular, position, halfVector;
  vec3 spotDirection;
  float spotExponent, spotCutoff, spotCosCutoff, constantAttenuation, linearAttenuation, quadraticAttenuation;
};

struct PfMaterial {
  vec4 emission, ambient, diffuse, specular;
  float shininess;
};

struct PfLightProduct {
  vec4 ambient, diffuse, specular;
};

const vec4 pf_black = vec4(0.0, 0.0, 0.0, 1.0);
const PfMaterial pf_material = PfMaterial(pf_black, vec4(vec3(0.2), 1.0), vec4(vec3(0.8), 1.0), pf_black, 0.0);

PfLight[8] pf_lights() {
  vec4 position = pf_view * pf_light;
  vec4 halfway = vec4(normalize(normalize(position.xyz) + vec3(0.0, 0.0, 1.0)), 0.0);
  PfLight off = PfLight(pf_black, pf_black, pf_black, position, halfway, vec3(0.0, 0.0, -1.0), 0.0, 180.0, -1.0, 1.0, 0.0, 0.0);
  PfLight on = off;
  on.diffuse = on.specular = vec4(1.0);
  return PfLight[8](on, off, off, off, off, off, off, off);
}

PfLightProduct[8] pf_light_products() {
  PfLightProduct off = PfLightProduct(pf_black, pf_black, pf_black);
  return PfLightProduct[8](PfLightProduct(pf_black, pf_material.diffuse, pf_black), off, off, off, off, off, off, off);
}

// The light model's ambient and the scene's colour are left to GL, whose initial values fit.
#define gl_LightSourceParameters PfLight
#define gl_MaterialParameters PfMaterial
#define gl_LightSource pf_lights()
#define gl_FrontMaterial pf_material
#define gl_BackMaterial pf_material
#define gl_FrontLightProduct pf_light_products()
#define gl_BackLightProduct pf_light_products()
