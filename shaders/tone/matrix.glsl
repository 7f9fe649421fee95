/* postfx
summary = "Multiplies the colour by a matrix"
details = """
The numbers run row by row, one row for each channel of the result. Nine (3x3) act on red, green and
blue. Twelve (3x4) end each row with a constant to add. Sixteen (4x4) act on alpha too."""

[params]
values = { counts = [9, 12, 16], default = [1, 0, 0, 0, 1, 0, 0, 0, 1], help = "The rows, one after another" }
*/

const int count = values.length();
const int columns = count == 9 ? 3 : 4;

float entry(int row, int column) {
  return column < columns ? values[min(row * columns + column, count - 1)] : 0.0;
}

float channel(int row, vec4 c) {
  return dot(vec4(entry(row, 0), entry(row, 1), entry(row, 2), entry(row, 3)), c);
}

vec4 shade(vec4 c) {
  vec4 operand = vec4(c.rgb, count == 16 ? c.a : 1.0);
  return vec4(channel(0, operand), channel(1, operand), channel(2, operand),
              count == 16 ? channel(3, operand) : c.a);
}
