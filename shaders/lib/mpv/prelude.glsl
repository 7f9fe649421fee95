// What every hook is given. The first row is the picture's top.

uniform int frame;
uniform float random;
uniform vec2 input_size;
uniform vec2 target_size;
const vec2 tex_offset = vec2(0.0);

uniform vec2 pf_pixel_size;  // of the result, from 0 to 1

#ifdef PF_COMPUTE
writeonly uniform image2D out_image;
void hook();
ivec2 pf_pixel() { return ivec2(gl_GlobalInvocationID.xy); }
#else
out vec4 pf_colour;
vec4 hook();
ivec2 pf_pixel() { return ivec2(gl_FragCoord.xy); }
#endif

#define tex1D texture
#define tex3D texture
#define LUT_POS(x, length) mix(0.5 / (length), 1.0 - 0.5 / (length), (x))
