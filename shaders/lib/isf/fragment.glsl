// What an ISF host gives the fragment stage.

in vec2 isf_FragNormCoord;
