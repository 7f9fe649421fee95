// The lamp and the surface that the built-in mesh effects share.

#ifdef FRAGMENT
const vec3 to_lamp = normalize(vec3(-0.5, 0.7, 0.6));

// Phong's highlight.
float highlight(vec3 normal, vec3 to_eye, float shininess) {
  return pow(max(dot(reflect(-to_lamp, normal), to_eye), 0.0), shininess);
}

// The picture on a surface, from unlit (0) to lit by the lamp (1).
vec4 lit_picture(Vertex v, float amount) {
  vec4 c = picture(v.uv);
  vec3 normal = is_front() ? v.normal : -v.normal;
  vec3 lit = c.rgb * (0.15 + max(dot(normal, to_lamp), 0.0)) + 0.3 * c.a * highlight(normal, normalize(eye - v.position), 40.0);
  return vec4(mix(c.rgb, lit, amount), c.a);
}
#endif
