// What an ISF host gives both stages, besides PASSINDEX and the file's own inputs.

uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform int FRAMEINDEX;
uniform vec4 DATE;

vec2 IMG_SIZE(sampler2D pf_image) { return vec2(textureSize(pf_image, 0)); }

vec4 IMG_NORM_PIXEL(sampler2D pf_image, vec2 pf_at) { return textureLod(pf_image, pf_at, 0.0); }
vec4 IMG_PIXEL(sampler2D pf_image, vec2 pf_at) { return IMG_NORM_PIXEL(pf_image, pf_at / IMG_SIZE(pf_image)); }

// Pictures have no mipmaps, so a bias changes nothing.
vec4 IMG_NORM_PIXEL(sampler2D pf_image, vec2 pf_at, float pf_bias) { return IMG_NORM_PIXEL(pf_image, pf_at); }
vec4 IMG_PIXEL(sampler2D pf_image, vec2 pf_at, float pf_bias) { return IMG_PIXEL(pf_image, pf_at); }

#define IMG_THIS_NORM_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define IMG_THIS_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
