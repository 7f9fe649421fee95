/* postfx
summary = "The mean of a square of pixels"
details = "With the default radius, spacing=N gives nine taps that lie N pixels apart."
space = "mix"
adds = []

[params]
radius = { type = "int", default = 1, range = [0, 16384], help = "Taps on each side of the centre" }
spacing = { type = "int", default = 1, range = [1, 4096], help = "Pixels from one tap to the next" }

[[stage]]
name = "blurred"
kind = "box"
radius = "radius"
spacing = "spacing"
*/
