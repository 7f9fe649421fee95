// Sobel's edge strength at the current pixel, |Gx| + |Gy| of the colour's length. Needs a reach of 1.

float edge_height(int x, int y) { return length(tap(x, y).rgb); }

float edge_strength() {
  float falling = edge_height(1, 1) - edge_height(-1, -1);
  float rising = edge_height(1, -1) - edge_height(-1, 1);
  float across = falling + rising + 2.0 * (edge_height(1, 0) - edge_height(-1, 0));
  float down = falling - rising + 2.0 * (edge_height(0, 1) - edge_height(0, -1));
  return abs(across) + abs(down);
}
