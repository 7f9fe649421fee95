/* postfx
summary = "Gaussian blur"
space = "mix"
adds = []

[params]
sigma = { default = 4, range = [0, 500], help = "The standard deviation, in pixels" }

[[stage]]
name = "blurred"
kind = "gaussian"
sigma = "sigma"
*/
