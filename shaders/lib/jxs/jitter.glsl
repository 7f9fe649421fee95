// What Max defines for every program. Each unit holds a rectangle texture, unless its <texture>
// says otherwise; the importer defines samplerJit0 to samplerJit7.

#define textureJit texture
#define textureJit0 texture
#define textureJit1 texture
#define textureJit2 texture
#define textureJit3 texture
#define textureJit4 texture
#define textureJit5 texture
#define textureJit6 texture
#define textureJit7 texture
