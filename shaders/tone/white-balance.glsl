/* postfx
summary = "Corrects for the colour of the light"
details = """
Name the light that the picture was taken in, and it becomes daylight: 3200 cools a picture lit by
lamps, 8000 warms one taken in shade, and 6500 changes nothing. The adaptation is Bradford's."""
space = "linear"
adds = ["color"]

[params]
temperature = { default = 7500, range = [2300, 25000], help = "Of the light, in kelvins" }
tint = { default = 0, range = [-1, 1], help = "Above 0 adds magenta, and below 0 green" }

# Kim's cubics for the chromaticity of a black body, then the light's three cone responses.
[let]
k = "1000 / temperature"
x = "k > 0.25 ? ((-0.2661239 * k - 0.2343589) * k + 0.8776956) * k + 0.17991 : ((-3.0258469 * k + 2.1070379) * k + 0.2226347) * k + 0.24039"
on_locus = "k > 0.25 ? ((-0.9549476 * x - 1.37418593) * x + 2.09137015) * x - 0.16748867 : ((3.081758 * x - 5.8733867) * x + 3.75112997) * x - 0.37001483"
y = "on_locus + 0.05 * tint"
long_cone = "(0.8951 * x + 0.2664 * y - 0.1614 * (1 - x - y)) / y"
middle_cone = "(-0.7502 * x + 1.7135 * y + 0.0367 * (1 - x - y)) / y"
short_cone = "max(0.0389 * x - 0.0685 * y + 1.0296 * (1 - x - y), 0.001) / y"
*/

const mat3 to_cones = mat3(0.422725, 0.055700, 0.021383, 0.491345, 0.961534, 0.087642, 0.027358, 0.023184, 0.980508);
const vec3 at_6500 = vec3(0.9524406, 1.0280116, 1.1234156);

vec4 shade(vec4 c) { return vec4(inverse(to_cones) * (at_6500 / vec3(long_cone, middle_cone, short_cone) * (to_cones * c.rgb)), c.a); }
