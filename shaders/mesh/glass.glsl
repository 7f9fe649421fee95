/* postfx
summary = "Stands a glass mesh in front of the picture"
details = """
Each ray bends on its way in, crosses the glass, and bends again or is reflected inside. The glass
is taken to fill the space between the mesh's nearest and farthest faces."""
space = "mix"

[params]
ior = { default = 1.45, range = [1, 3], help = "The index of refraction for green; water has 1.33, diamond 2.42" }
dispersion = { default = 0.07, range = [0, 1], help = "How much more blue bends than red, as a share of ior - 1" }
absorption = { default = 0.25, range = [0, 100], help = "How strongly thick glass takes on the tint" }
tint = { type = "color", default = "#c4e6e0", help = "What an absorption of 1 leaves of white, over the mesh's radius" }
reflection = { default = 1, range = [0, 10], help = "Scales the Fresnel reflection" }
light = { default = 1, range = [0, 100], help = "The brightness of the lamps that the glass mirrors" }
shininess = { default = 400, range = [1, 100000], help = "The larger, the smaller the Phong highlight" }
fog = { default = 0, range = [0, 100], help = "The density of a fog that hides the glass with distance" }
fog_color = { type = "color", default = "#c8d0d8", help = "The fog's colour" }
depth = { default = 12, range = [0, 1000], help = "How far the picture stands behind the mesh's centre, in radii" }
supersample = { default = false, help = "Traces four rays a pixel, for smoother edges within the glass" }

[placement]
mesh = "torus"
rotate = [-35, 25, 0]
detail = 160

[let]
softness = "min(input_width, input_height) / 400"

[[stage]]
name = "front_faces"
kind = "mesh"
function = "surface"
role = "data"

# Where one part hides another, pixel steps in these maps would show as grain in the glass.
[[stage]]
name = "front"
kind = "gaussian"
sigma = "softness"
role = "data"

[[stage]]
name = "back_faces"
kind = "mesh"
inputs = ["input"]
function = "surface"
shows = "farthest"
role = "data"

[[stage]]
name = "back"
kind = "gaussian"
sigma = "softness"
role = "data"

[[stage]]
name = "glass"
kind = "mesh"
inputs = ["input"]
lookups = ["front", "back"]
supersample = "supersample"

[[stage]]
name = "over"
inputs = ["glass", "input"]
*/

#include "mesh/surface.glsl"

vec4 over(vec4 top, vec4 below) { return top + (1.0 - top.a) * below; }

#ifdef FRAGMENT
const int kBounces = 3;
const int kColours = 6;

float radius() { return length(mesh_matrix[0].xyz); }

// The normal's part across the line of sight, the depth, and the coverage: all safe to average.
vec4 surface(Vertex v) {
  vec3 view = normalize(v.position - eye);
  return vec4((v.normal - dot(v.normal, view) * view).xy, eye.z - v.position.z, 1.0);
}

// `side` is -1 for a face toward the camera and 1 for one away from it.
vec3 normal_of(vec4 mapped, vec3 view, float side) {
  vec2 xy = mapped.xy / max(mapped.w, 1e-6);
  vec3 across = vec3(xy, -dot(xy, view.xy) / view.z);
  return across + side * view * sqrt(max(1.0 - dot(across, across), 0.0));
}

// Reads the maps at a point, and says how far it lies behind the front and before the back.
vec2 margins(vec3 point, out vec4 front, out vec4 back) {
  vec2 at = to_pixels(point) / frame_size;
  front = textureLod(front_map, at, 0.0);
  back = textureLod(back_map, at, 0.0);
  float away = (eye.z - point.z) * front.w;
  return vec2(away - front.z, back.z - away);
}

bool is_inside(vec3 point) {
  vec4 front, back;
  return all(greaterThan(margins(point, front, back), vec2(0.0))) && front.w > 0.5;
}

// Moves a point within the glass to where its ray meets a face, and gives that face's normal.
vec3 cross_glass(inout vec3 point, vec3 ray) {
  float near = 0.0;
  float far = 0.02 * radius();
  for (int i = 0; i < 16 && is_inside(point + far * ray); ++i) {
    near = far;
    far += min(far, 0.2 * radius());
  }
  for (int i = 0; i < 9; ++i) {
    float middle = 0.5 * (near + far);
    if (is_inside(point + middle * ray)) near = middle;
    else far = middle;
  }
  point += near * ray;
  vec4 front, back;
  vec2 room = max(margins(point, front, back), 1e-6);
  vec3 view = normalize(point - eye);
  // A ray that leaves by the outline does so between the two faces. In a sheet with no thickness,
  // it leaves by the back.
  vec3 normal = mix(normal_of(back, view, 1.0), normal_of(front, view, -1.0), room.y / (room.x + room.y + 1e-3 * radius()));
  // Where the mesh folds, the face may be one that the ray cannot leave by.
  return normalize(normal + ray * max(1e-3 - 2.0 * dot(normal, ray), 0.0));
}

// The share of unpolarised light that a face reflects; `eta` is as for refract().
float fresnel(float cosine, float eta) {
  float squared = 1.0 - eta * eta * (1.0 - cosine * cosine);
  if (squared <= 0.0) return 1.0;
  float other = sqrt(squared);
  vec2 amplitudes = vec2(eta * cosine - other, cosine - eta * other) / vec2(eta * cosine + other, cosine + eta * other);
  return 0.5 * dot(amplitudes, amplitudes);
}

// What a ray meets: the picture, mirrored on past its borders. One that runs sideways or toward
// the camera meets it too, as if it lined the room.
vec4 backdrop(vec3 point, vec3 ray) {
  float wall = min(-depth * radius(), point.z);
  float least = 0.4 * abs(normalize(point - eye).z);
  vec2 met = point.xy + ray.xy * (point.z - wall) / max(abs(ray.z), least);
  return picture(1.0 - abs(1.0 - mod(to_pixels(vec3(met, wall)) / frame_size, 2.0)));
}

float panel(vec3 ray, vec3 toward, vec2 half_sides) {
  vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), toward));
  vec2 across = abs(vec2(dot(ray, right), dot(ray, cross(toward, right)))) / max(dot(ray, toward), 1e-3);
  vec2 within = 1.0 - smoothstep(0.8 * half_sides, half_sides, across);
  return within.x * within.y;
}

// A studio's soft lamps: a broad one at the upper left, and a strip behind on the right.
float lamps(vec3 ray) {
  return light * (14.0 * panel(ray, to_lamp, vec2(0.4, 0.28)) * (0.4 + ray.y) +
                  6.0 * panel(ray, normalize(vec3(1.0, 0.25, -0.1)), vec2(0.12, 0.7)));
}

// How much red, green and blue see of a colour, from -1 at the red end to 1 at the blue.
vec3 response(float colour) { return max(1.0 - abs(colour - vec3(-0.8, 0.0, 0.8)) / 0.8, 0.0); }

vec4 glass(Vertex v) {
  vec3 view = normalize(v.position - eye);
  vec3 entry = is_front() ? v.normal : -v.normal;
  // Near the outline, a smoothed normal may face away.
  entry = normalize(entry - view * max(dot(entry, view) + 0.02, 0.0));

  // Green finds the way, and the other colours meet the same faces at their own angles.
  vec3 point = v.position;
  vec3 ray = refract(view, entry, 1.0 / ior);
  mat3 turns = mat3(1.0);
  vec3 exit;
  float thickness = 0.0;
  vec4 result = vec4(0.0);
  float left = 1.0;
  for (int bounce = 0; bounce < kBounces; ++bounce) {
    if (left > 0.02) {
      vec3 from = point;
      exit = cross_glass(point, ray);
      thickness += distance(from, point);
    }
    float kept = fresnel(dot(ray, exit), ior);
    kept = bounce == kBounces - 1 ? 0.0 : kept < 1.0 ? min(kept * reflection, 1.0) : 1.0;
    if (left * kept <= 0.02) kept = 0.0;
    vec4 seen = vec4(0.0);
    vec3 weights = vec3(0.0);
    for (int i = 0; i < kColours; ++i) {
      float colour = mix(-1.0, 1.0, float(i) / float(kColours - 1));
      float index = ior + 0.5 * dispersion * (ior - 1.0) * colour;
      vec3 within = turns * refract(view, entry, 1.0 / index);
      // As refract(), but a ray that is trapped leaves along the face.
      vec3 along = index * (within - dot(within, exit) * exit);
      vec3 leaving = normalize(along + sqrt(max(1.0 - dot(along, along), 0.0)) * exit);
      vec4 met = backdrop(point, leaving);
      seen += vec4((met.rgb + 0.12 * lamps(leaving)) * response(colour), met.a / float(kColours));
      weights += response(colour);
    }
    vec3 passed = pow(max(tint, 1e-4), vec3(absorption * thickness / radius()));
    result += left * (1.0 - kept) * vec4(seen.rgb / weights * passed, mix(1.0, seen.a, passed.g));
    left *= kept;
    if (left + fwidth(left) == 0.0) break;
    turns -= 2.0 * outerProduct(exit, exit) * turns;
    ray = reflect(ray, exit);
  }

  vec3 mirrored = reflect(view, entry);
  float share = min(reflection * fresnel(-dot(view, entry), 1.0 / ior), 1.0);
  result = mix(result, vec4(backdrop(v.position, mirrored).rgb + lamps(mirrored), 1.0), share);
  float gleam = light * highlight(entry, -view, shininess);
  result = vec4(result.rgb + gleam, min(result.a + gleam, 1.0));
  return mix(vec4(fog_color, 1.0), result, exp(-fog * distance(eye, v.position)));
}
#endif
