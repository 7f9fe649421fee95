/* postfx
summary = "The glowing phosphors of a colour television"
details = """
The picture is averaged into cells, and each cell lights a red, a green and a blue dot. The size is
kept. With zoom=Z, each pixel is a cell and the picture grows Z times, which suits pixel art.
The look is after the Shadertoy piece "Cathode"."""
alpha = "premultiplied"
adds = ["color"]

[params]
cell = { type = "int", range = [1, 128], help = "Pixels of the input across a cell: 4, or 1 with zoom" }
zoom = { type = "int", range = [1, 128], help = "Pixels of the result across a cell: the same as cell" }
spread = { default = 0.25, range = [0, 1], help = "How far the green and blue dots lie from the centre, in cells" }
shape = { type = "vec2", default = [1, 2], range = [0.25, 16], help = "How fast a dot fades across and down" }
exponent = { default = 1.18, range = [0.1, 10], help = "The response of the phosphors" }
gain = { default = 1.08, range = [0, 100], help = "Their brightness" }

[[stage]]
name = "cells"
kind = "reduce"
factor = "has_cell ? cell : has_zoom ? 1 : 4"
anchor = "bottom-left"

[[stage]]
name = "excite"

[[stage]]
name = "glow"
kind = "spread"
zoom = "has_zoom ? zoom : has_cell ? cell : 4"
reach = 2
*/

const float pitch = float(has_zoom ? zoom : has_cell ? cell : 4);

vec4 excite(vec4 c) {
  float cover = c.a > 0.0 ? c.a : 1.0;  // colour with no alpha is pure light
  return vec4(gain * pow(max(c.rgb / cover, 1e-30), vec3(exponent)) * cover, c.a);
}

// Where a pixel looks, in cells from the bottom left of its own, with y upward. Neighbouring
// columns look a little higher or lower, which roughens the scan lines.
vec2 gaze(vec2 inside) {
  int column = int(pixel.x);
  float jitter = ((column & 1) == 0 ? 0.03 : -0.03) + ((column & 2) == 0 ? 0.02 : -0.02);
  return vec2(inside.x, pitch - inside.y) / pitch - 0.25 + vec2(0.0, jitter);
}

// The nudge settles a pixel that looks exactly at a cell's border the same way on every driver.
ivec2 glow_centre(vec2 inside) { return ivec2(floor(gaze(inside) + 1e-4)) * ivec2(1, -1); }

// The light of a dot at an offset: a narrow core, and a halo that fades slowly.
float dot_light(vec2 offset) {
  vec2 v = abs(offset) * shape;
  float d = 0.7 * max(v.x, v.y) + 0.3 * length(v);
  return 0.99 * (0.35 * exp2(-2.5 * d * d - 0.3) + 0.65 * 0.05 / (0.45 * d * d * d + 0.055));
}

vec4 glow(vec2 inside, ivec2 from) {
  vec2 offset = vec2(from.x, -from.y) + 0.5 - gaze(inside);
  return vec4(dot_light(offset - vec2(0.0, 0.2)), dot_light(offset - vec2(spread, 0.0)),
              dot_light(offset + vec2(spread, 0.0)), float(from == ivec2(0)));
}
