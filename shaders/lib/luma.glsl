// The grey level of a colour, by the weights of Rec. 709.
float luma(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }
