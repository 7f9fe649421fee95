// Noise from integer hashes, which every driver works out alike.

uint scramble(uint x) {
  x = (x ^ x >> 16) * 0x7FEB352Du;
  x = (x ^ x >> 15) * 0x846CA68Bu;
  return x ^ x >> 16;
}

// From 0 to 1, for a cell of a grid. Each stream is unrelated to the others.
float hash(ivec2 cell, int stream) {
  uint bits = scramble(uint(cell.x) + scramble(uint(cell.y) + scramble(uint(stream) + 0x9E3779B9u)));
  return float(int(bits >> 8)) * (1.0 / 16777216.0);
}

// The hashes at whole positions, joined smoothly.
float value_noise(vec2 at, int stream) {
  ivec2 cell = ivec2(floor(at));
  vec2 part = smoothstep(0.0, 1.0, fract(at));
  return mix(mix(hash(cell, stream), hash(cell + ivec2(1, 0), stream), part.x),
             mix(hash(cell + ivec2(0, 1), stream), hash(cell + 1, stream), part.x), part.y);
}
