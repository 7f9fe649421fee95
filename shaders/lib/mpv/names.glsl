// Defined for each name of a bound picture. Shaders test for them with #ifdef.

#define NAME_raw OWN
#define NAME_size OWN_size
#define NAME_pt OWN_pt
#define NAME_off OWN_off
#define NAME_mul 1.0
#define NAME_rot mat2(1.0)
#define NAME_pos OWN_map(vec2(pf_pixel()))
#define NAME_map(pixel) OWN_map(vec2(pixel))
#define NAME_tex(position) textureLod(OWN, position, 0.0)
#define NAME_texOff(offset) OWN_nearby(vec2(offset))
#define NAME_gather(position, channel) textureGather(OWN, position, channel)
