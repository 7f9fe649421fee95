// sin(pi x) from -1 to 1. Drivers' own sines may be coarse enough to show in 16 bits.
float half_wave(float x) {
  float s = x * x;
  return x * (1.0 - s) * (3.14159186 + s * (-2.02608145 + s * (0.52373383 + s * (-0.07434246 + s * 0.00589532))));
}

// Lanczos 3, for x from 0 up. It is not normalised.
float lanczos(float x) {
  x = max(x, 1e-5);
  return x < 3.0 ? half_wave(x > 1.0 ? x - 2.0 : x) * half_wave(x * (1.0 / 3.0)) / (x * x) : 0.0;
}
