// Declared for each picture that a hook binds, under a name of its own.

uniform sampler2D OWN;
uniform vec2 OWN_size;
uniform vec2 OWN_pt;
uniform vec2 OWN_off;

vec2 OWN_map(vec2 pixel) {
  vec2 position = (pixel + 0.5) * pf_pixel_size;
  return OWN_shifts ? position + OWN_off * OWN_pt : position;
}

// A whole number of pixels away, in a picture that lines up with the result, there is nothing to
// filter. The compiler settles that for constant offsets, and a fetch is far quicker on llvmpipe.
vec4 OWN_nearby(vec2 offset) {
  if (OWN_on_grid && offset == floor(offset))
    return texelFetch(OWN, clamp(pf_pixel() + ivec2(offset), ivec2(0), ivec2(OWN_size) - 1), 0);
  return textureLod(OWN, OWN_map(vec2(pf_pixel())) + OWN_pt * offset, 0.0);
}
