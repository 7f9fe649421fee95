/* postfx
summary = "A ray-marched still life at sunset, for examples and tests"
details = "It ignores its input. Give --size instead of one."
space = "linear"
adds = ["color"]

[params]
sun = { default = 0.1, range = [0, 1], help = "How high the sun stands" }
*/

const vec3 to_sun = normalize(vec3(-0.31, sun, 1.0));
const vec3 to_lamp = normalize(vec3(-0.7, 0.75, -0.45));
const float horizon = 60.0;

vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }

// The distance to the nearest object, and its number.
vec2 objects(vec3 p) {
  vec3 q = p - vec3(1.75, 0.92, 0.9);
  q.xz = mat2(0.82, 0.57, -0.57, 0.82) * q.xz;
  float ring = length(vec2(length(q.xy) - 0.68, q.z)) - 0.24;
  q = p - vec3(-1.75, 0.45, -0.3);
  q.xz = mat2(0.82, 0.57, -0.57, 0.82) * q.xz;
  float cube = length(max(abs(q) - 0.35, 0.0)) - 0.1;
  vec2 balls = nearer(vec2(length(p - vec3(-0.1, 0.9, 0.5)) - 0.9, 0.0),
                      vec2(length(p - vec3(0.85, 0.33, -0.9)) - 0.33, 1.0));
  return nearer(balls, nearer(vec2(ring, 2.0), vec2(cube, 3.0)));
}

vec3 normal_at(vec3 p) {
  const vec2 k = vec2(0.002, -0.002);
  return normalize(k.xyy * objects(p + k.xyy).x + k.yyx * objects(p + k.yyx).x +
                   k.yxy * objects(p + k.yxy).x + k.xxx * objects(p + k.xxx).x);
}

// How far the ray runs before it meets an object, or `limit`.
float march(vec3 from, vec3 ray, float limit) {
  float t = 0.0;
  for (int i = 0; i < 64 && t < min(limit, 12.0); ++i) {
    float gap = objects(from + t * ray).x;
    if (gap < 0.001) return t;
    t += gap;
  }
  return limit;
}

float soft_shadow(vec3 p) {
  float light = 1.0;
  for (float t = 0.1; t < 3.0; t *= 1.4) light = min(light, 5.0 * objects(p + t * to_lamp).x / t);
  return smoothstep(-0.6, 1.0, light);
}

vec3 sky(vec3 ray) {
  float up = max(ray.y, 0.0);
  float off = 1.0 - dot(ray, to_sun);
  vec3 c = mix(vec3(0.02, 0.06, 0.3), vec3(0.55, 0.12, 0.3), exp(-6.0 * up));
  c = mix(c, vec3(1.0, 0.42, 0.1), exp(-16.0 * up));
  c += vec3(1.0, 0.4, 0.1) * 0.6 * exp(-35.0 * off) + vec3(4.0, 2.8, 1.3) * (1.0 - smoothstep(0.0009, 0.0011, off));
  return c + 6.0 * smoothstep(0.975, 0.99, dot(ray, to_lamp));
}

// Tiles that fade to their mean before they are fine enough to shimmer.
vec3 floor_paint(vec3 p) {
  vec2 wave = sin(3.14159 * p.xz);
  vec2 side = clamp(wave * 500.0 / (1.0 + dot(p.xz, p.xz) * 4.0), -1.0, 1.0);
  return mix(vec3(0.02, 0.025, 0.05), vec3(0.3, 0.3, 0.36), 0.5 + 0.5 * side.x * side.y);
}

vec3 trace(vec3 from, vec3 ray) {
  const vec3 paints[4] = {{0.75, 0.02, 0.03}, {0.9, 0.6, 0.03}, {0.02, 0.55, 0.5}, {0.08, 0.16, 0.85}};
  vec3 seen = vec3(0.0);
  float share = 1.0;
  for (int bounce = 0; bounce < 3; ++bounce) {
    float to_floor = ray.y < 0.0 ? min(-from.y / ray.y, horizon) : horizon;
    float t = march(from, ray, to_floor);
    if (t >= horizon) return seen + share * sky(ray);
    vec3 p = from + t * ray;
    vec3 n = t < to_floor ? normal_at(p) : vec3(0.0, 1.0, 0.0);
    vec3 paint = t < to_floor ? paints[int(objects(p).y)] : floor_paint(p);
    float openness = clamp(0.25 + objects(p + 0.3 * n).x * 2.5, 0.0, 1.0);
    vec3 light = vec3(1.0, 0.9, 0.8) * max(dot(n, to_lamp), 0.0) * soft_shadow(p + 0.02 * n) +
                 vec3(0.2, 0.17, 0.3) * openness;
    float mirror = 0.07 + 0.93 * pow(clamp(1.0 + dot(n, ray), 0.001, 1.0), 5.0);
    seen += share * (1.0 - mirror) * paint * light;
    share *= mirror;
    from = p + 0.01 * n;
    ray = reflect(ray, n);
  }
  return seen;
}

vec4 shade(vec4 ignored) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec2 within = vec2(i, (2 * i + 1) % 5 % 4) / 4.0 - 0.375;
    vec2 film = (pixel + within - 0.5 * size) / size.y;
    sum += trace(vec3(0.0, 1.35, -4.6), normalize(vec3(film.x, -film.y - 0.13, 1.3)));
  }
  return vec4(sum / 4.0, 1.0);
}
