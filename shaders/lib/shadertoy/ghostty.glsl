// What the Ghostty terminal adds. The importer makes a parameter of each that a shader uses.

uniform vec4 iCurrentCursor;
uniform vec4 iPreviousCursor;
uniform vec4 iCurrentCursorColor;
uniform vec4 iPreviousCursorColor;
uniform int iCurrentCursorStyle;
uniform int iPreviousCursorStyle;
uniform int iCurrentCursorVisible;
uniform int iPreviousCursorVisible;
uniform float iTimeCursorChange;

const int CURSORSTYLE_BLOCK = 0;
const int CURSORSTYLE_BLOCK_HOLLOW = 1;
const int CURSORSTYLE_BAR = 2;
const int CURSORSTYLE_UNDERLINE = 3;
const int CURSORSTYLE_LOCK = 4;
