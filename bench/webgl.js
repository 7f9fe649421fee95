// Small WebGL 2 hosts for Shadertoy, ISF and GL Transitions, which share nothing with postfx's
// importers. webgl.py calls `render`. Pictures come and go as RGBA in base64, top row first.
"use strict";

const gl = document.createElement("canvas").getContext("webgl2");
if (!gl) throw Error("this Chromium has no WebGL 2");
gl.getExtension("EXT_color_buffer_float");
gl.getExtension("OES_texture_float_linear");
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]), gl.STATIC_DRAW);
gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
gl.enableVertexAttribArray(0);
gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());

const FPS = 30;
const PRECISION = "precision highp float; precision highp int; precision highp sampler2D;\n";
const cleanups = [];

function texture(width, height, { float = false, pixels = null, flip = false } = {}) {
  const name = gl.createTexture();
  cleanups.push(() => gl.deleteTexture(name));
  gl.bindTexture(gl.TEXTURE_2D, name);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flip);
  const [format, type] = float ? [gl.RGBA32F, gl.FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
  gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, type, pixels);
  return { name, width, height };
}

function upload({ width, height, data }, flip = true) {
  return texture(width, height, { pixels: Uint8Array.from(atob(data), (c) => c.charCodeAt(0)), flip });
}

function painted(width, height, colourOfRow) {
  const pixels = new Uint8Array(width * height * 4).map((_, i) => colourOfRow(Math.floor(i / 4 / width))[i % 4]);
  return texture(width, height, { pixels });
}

function link(vertex, fragment) {
  const program = gl.createProgram();
  cleanups.push(() => gl.deleteProgram(program));
  for (const [kind, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.bindAttribLocation(program, 0, "corner_");
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw Error(gl.getProgramInfoLog(program));
  return program;
}

function bind(unit, { name, filter = "linear", wrap = "clamp" }) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, name);
  const set = (key, value) => gl.texParameteri(gl.TEXTURE_2D, key, value);
  const least = { linear: gl.LINEAR, mipmap: gl.LINEAR_MIPMAP_LINEAR }[filter] ?? gl.NEAREST;
  set(gl.TEXTURE_MIN_FILTER, least);
  set(gl.TEXTURE_MAG_FILTER, least === gl.NEAREST ? gl.NEAREST : gl.LINEAR);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) set(axis, wrap === "repeat" ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  if (filter === "mipmap") gl.generateMipmap(gl.TEXTURE_2D);
}

function draw(program, values, target) {
  const setters = {
    [gl.FLOAT]: "1fv", [gl.FLOAT_VEC2]: "2fv", [gl.FLOAT_VEC3]: "3fv", [gl.FLOAT_VEC4]: "4fv",
    [gl.BOOL]: "1iv", [gl.INT]: "1iv", [gl.INT_VEC2]: "2iv", [gl.INT_VEC3]: "3iv", [gl.INT_VEC4]: "4iv",
  };
  gl.useProgram(program);
  for (let i = 0, unit = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); ++i) {
    const { name, type } = gl.getActiveUniform(program, i);
    const [place, value] = [gl.getUniformLocation(program, name), values[name.replace("[0]", "")]];
    if (type === gl.SAMPLER_2D) {
      bind(unit, value ?? painted(1, 1, () => [0, 0, 0, 255]));
      gl.uniform1i(place, unit++);
    } else if (value !== undefined) {
      gl["uniform" + setters[type]](place, [value].flat(2).map(Number));
    }
  }
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.name, 0);
  gl.viewport(0, 0, target.width, target.height);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  return target;
}

function transition(job) {
  const program = link(
    "attribute vec2 corner_; varying vec2 uv_; void main() { uv_ = corner_ * 0.5 + 0.5; gl_Position = vec4(corner_, 0, 1); }",
    `${PRECISION} varying vec2 uv_; uniform sampler2D from_, to_; uniform float progress, ratio;
     vec4 getFromColor(vec2 p) { return texture2D(from_, p); }
     vec4 getToColor(vec2 p) { return texture2D(to_, p); }
     ${job.text}
     void main() { gl_FragColor = transition(uv_); }`);
  const { width, height } = job.input;
  const values = { from_: upload(job.input), to_: upload(job.second), progress: job.progress, ratio: width / height };
  for (const [, name] of job.text.matchAll(/uniform\s+sampler2D\s+(\w+)/g)) values[name] = values.to_;
  for (const [, type, name, text] of job.text.matchAll(/uniform\s+(\w+)\s+(\w+)[ ;]*\/[/*] *= *([^;/*\n]+)/g)) {
    const numbers = text.replace(/^.*\(|\).*$/g, "").replace("true", "1").replace("false", "0").split(",").map(Number);
    values[name] = numbers.length > 1 ? numbers : Array(Number(type.at(-1)) || 1).fill(numbers[0]);
  }
  return draw(program, values, texture(width, height));
}

function isfProgram(job, declarations) {
  const common = `${PRECISION} uniform vec2 RENDERSIZE; uniform float TIME, TIMEDELTA; uniform vec4 DATE;
    uniform int PASSINDEX, FRAMEINDEX; varying vec2 isf_FragNormCoord;
    #define vv_FragNormCoord isf_FragNormCoord
    #define vv_vertShaderInit isf_vertShaderInit
    #define IMG_NORM_PIXEL(i, p) texture2D(i, p)
    #define IMG_THIS_PIXEL(i) texture2D(i, isf_FragNormCoord)
    #define IMG_THIS_NORM_PIXEL(i) texture2D(i, isf_FragNormCoord)
    vec4 pixel_(sampler2D i, vec2 size, vec2 p) { return texture2D(i, p / size); }
    ${declarations}\n`;
  const sized = (text) => text.replace(/IMG_SIZE\(\s*(\w+)\s*\)/g, "_$1_imgSize").replace(/IMG_PIXEL\(\s*(\w+)/g, "pixel_($1, _$1_imgSize");
  const vertex = `${common} attribute vec2 corner_;
    void isf_vertShaderInit() { isf_FragNormCoord = corner_ * 0.5 + 0.5; gl_Position = vec4(corner_, 0, 1); }
    ${sized(job.vertex ?? "void main() { isf_vertShaderInit(); }")}`;
  const fragment = common + sized(job.text);
  try {
    const newer = "#version 300 es\n#define texture2D texture\n";
    return link(`${newer}#define attribute in\n#define varying out\n${vertex}`,
                `${newer}#define varying in\nout highp vec4 result_;\n${fragment.replaceAll("gl_FragColor", "result_")}`);
  } catch {
    return link(vertex, fragment);
  }
}

function isfDefault({ TYPE, DEFAULT, MIN, MAX }) {
  if (TYPE === "bool") return Number(DEFAULT ?? 1) > 0;
  if (TYPE === "event") return false;
  if (TYPE !== "float") return DEFAULT;
  const value = DEFAULT ?? ((MIN ?? 0) + (MAX ?? 1)) / 2;
  return MIN < MAX ? Math.min(Math.max(value, MIN), MAX) : value;
}

function isf(job) {
  const header = JSON.parse(job.text.match(/\/\*([^]*?)\*\//)[1]);
  const passes = header.PASSES?.length ? header.PASSES : [{}];
  const types = { float: "float", long: "int", bool: "bool", event: "bool", point2D: "vec2", color: "vec4" };
  const [values, images] = [{}, {}];
  let declarations = "";
  for (const input of header.INPUTS ?? []) {
    const { NAME, TYPE } = input;
    if (TYPE in types) {
      declarations += `uniform ${types[TYPE]} ${NAME};\n`;
      values[NAME] = NAME === "progress" ? job.progress : isfDefault(input);
    } else {
      const level = TYPE === "audio" ? 128 : 0;
      images[NAME] = TYPE === "image" ? upload(NAME === "endImage" ? job.second : job.input)
                                      : painted(input.MAX ?? 512, 1, () => [level, level, level, 255]);
    }
  }
  for (const [name, picture] of Object.entries(job.imported)) images[name] = upload(picture);
  const { width, height } = job.input;
  const length = (text, whole) => {
    const known = { ...values, WIDTH: width, HEIGHT: height };
    const code = String(text ?? whole).replace(/\$(\w+)/g, (_, name) => `(${Number(known[name])})`);
    return Math.max(1, Math.trunc(Function(`const { floor, ceil, min, max } = Math; return ${code}`)()));
  };
  const fresh = (pass) => texture(length(pass.WIDTH, width), length(pass.HEIGHT, height), { float: Boolean(pass.FLOAT) });
  for (const pass of passes) if (pass.TARGET) images[pass.TARGET] = fresh(pass);
  for (const name in images) declarations += `uniform sampler2D ${name}; uniform vec2 _${name}_imgSize; uniform vec4 _${name}_imgRect;\n`;
  const program = isfProgram(job, declarations);
  let result;
  for (let frame = passes.some((pass) => pass.PERSISTENT) ? 0 : job.warmup; frame <= job.warmup; ++frame) {
    const TIME = job.time + frame / FPS;
    for (const pass of passes) if (pass.TARGET && !pass.PERSISTENT) images[pass.TARGET] = fresh(pass);
    passes.forEach((pass, PASSINDEX) => {
      const target = fresh(pass);
      for (const [name, image] of Object.entries(images)) {
        values[`_${name}_imgSize`] = [image.width, image.height];
        values[`_${name}_imgRect`] = [0, 0, image.width, image.height];
      }
      result = draw(program, { ...values, ...images, PASSINDEX, TIME, FRAMEINDEX: frame, TIMEDELTA: frame ? 1 / FPS : 0,
                               DATE: [2000, 1, 1, TIME], RENDERSIZE: [target.width, target.height] }, target);
      if (pass.TARGET) images[pass.TARGET] = result;
    });
  }
  return result;
}

function shadertoyProgram(code, isImage) {
  return link("#version 300 es\nin vec2 corner_; void main() { gl_Position = vec4(corner_, 0, 1); }",
    `#version 300 es\n${PRECISION}#define HW_PERFORMANCE 1
     uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame;
     uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
     uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
     out vec4 result_; void mainImage(out vec4 colour, in vec2 pixel);
     void main() { vec4 c = vec4(0, 0, 0, 1); mainImage(c, gl_FragCoord.xy); result_ = ${isImage ? "vec4(c.rgb, 1)" : "c"}; }
     ${code}`);
}

// Every picture channel gets the input, since the site's own textures are not at hand.
function shadertoy(job) {
  const passes = job.text.trim().startsWith("{")
    ? JSON.parse(job.text).renderpass
    : [{ type: "image", code: job.text, inputs: [{ channel: 0, type: "webcam", sampler: {} }] }];
  const { width, height } = job.input;
  const ofType = (type) => passes.filter((pass) => pass.type === type);
  const common = ofType("common").map((pass) => pass.code + "\n").join("");
  const pairs = {};
  const pair = (id) => (pairs[id] ??= [0, 1].map(() => texture(width, height, { float: true })));
  const source = ({ type, id, sampler }) => {
    if (type === "cubemap" || type === "volume") throw Error(`no ${type} to give it`);
    if (type === "buffer") return () => pair(id)[0];
    const fixed = type === "keyboard" ? painted(256, 3, () => [0, 0, 0, 255])
                : type === "mic" || type.startsWith("music") ? painted(512, 2, (row) => [128 * row, 0, 0, 255])
                : upload(job.input, sampler.vflip !== "false");
    return () => fixed;
  };
  const steps = [...ofType("buffer"), ...ofType("image")].map((pass) => ({
    pass, sources: pass.inputs.map(source), program: shadertoyProgram(common + pass.code, pass.type === "image") }));
  let result;
  for (let frame = steps.length > 1 ? 0 : job.warmup; frame <= job.warmup; ++frame) {
    const iTime = job.time + frame / FPS;
    for (const { pass, sources, program } of steps) {
      const values = { iResolution: [width, height, 1], iTime, iFrame: frame, iTimeDelta: 1 / FPS, iFrameRate: FPS, iSampleRate: 44100,
                       iDate: [2000, 0, 1, iTime], iChannelResolution: Array(4).fill([0, 0, 0]), iChannelTime: [0, 0, 0, 0] };
      pass.inputs.forEach(({ channel, type, sampler }, i) => {
        const held = sources[i]();
        values["iChannel" + channel] = { ...held, ...sampler };
        values.iChannelResolution[channel] = [held.width, held.height, 1];
        values.iChannelTime[channel] = type === "video" || type.startsWith("music") ? iTime : 0;
      });
      const own = pass.type === "buffer" ? pair(pass.outputs[0].id) : null;
      result = draw(program, values, own ? own[1] : painted(width, height, () => [0, 0, 0, 255]));
      own?.reverse();
    }
  }
  return result;
}

window.render = (job) => {
  try {
    const { name, width, height } = { shadertoy, isf, transition }[job.dialect](job);
    const copy = link("attribute vec2 corner_; varying vec2 at; void main() { at = corner_ * vec2(0.5, -0.5) + 0.5; gl_Position = vec4(corner_, 0, 1); }",
                      `${PRECISION} varying vec2 at; uniform sampler2D whole; void main() { gl_FragColor = texture2D(whole, at); }`);
    const same = width === job.input.width && height === job.input.height;
    const target = draw(copy, { whole: { name, filter: same ? "nearest" : "linear" } }, texture(job.input.width, job.input.height));
    const pixels = new Uint8Array(target.width * target.height * 4);
    gl.readPixels(0, 0, target.width, target.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const error = gl.getError();
    if (error) throw Error(`WebGL error ${error}`);
    return { data: btoa(Array.from(pixels, (level) => String.fromCharCode(level)).join("")) };
  } catch (error) {
    return { refusal: error.message };
  } finally {
    for (const cleanup of cleanups.splice(0)) cleanup();
  }
};

// Selenium runs this file as a function, and webgl.py prints what it returns.
return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
