"use strict";

/** Turns one failure's embedded PNGs into whole pictures: expected, actual and difference. */
async function composePictures(data) {
  const decode = async (exhibit) => {
    if (!exhibit) return null;
    const image = new Image();
    image.src = `data:image/png;base64,${exhibit.png}`;
    await image.decode();
    return { image, x: exhibit.x, y: exhibit.y };
  };
  const paint = (size, draw) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: size.width, height: size.height });
    draw(canvas.getContext("2d", { willReadFrequently: true }));
    return canvas;
  };
  const whole = (part) => part && paint(part.image, (pen) => pen.drawImage(part.image, 0, 0));

  const [expected, actual, marks] = await Promise.all([data.expected, data.actual, data.marks].map(decode));
  if (!data.patch) return { expected: whole(expected), actual: whole(actual), difference: null };
  return {
    expected: whole(expected),
    actual: paint(expected.image, (pen) => {
      pen.drawImage(expected.image, 0, 0);
      if (!actual) return;
      pen.clearRect(actual.x, actual.y, actual.image.width, actual.image.height);
      pen.drawImage(actual.image, actual.x, actual.y);
    }),
    difference: paint(expected.image, (pen) => {
      pen.fillStyle = "#fff";
      pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
      pen.filter = "grayscale(1) opacity(0.2)";
      pen.drawImage(expected.image, 0, 0);
      pen.filter = "none";
      if (marks) pen.drawImage(marks.image, marks.x, marks.y);
    }),
  };
}

/**
 * Panes that show pictures at one shared place and zoom. From 100% up, the zoom is a whole number
 * of device pixels to a picture's pixel, so nothing is ever smoothed.
 */
class Viewer {
  static BLINK_MS = 450;
  static MOST_ZOOM = 128;

  pictures = {};
  mode = "all";
  wipe = 0.5;
  scale = 1;
  centre = { x: 0, y: 0 };
  fitted = true;
  blinked = false;

  /** `onZoom(scale)` hears of each redraw, and `onHover(x, y)` of the pixel under the pointer. */
  constructor(container, onZoom, onHover) {
    Object.assign(this, { container, onZoom, onHover });
    new ResizeObserver(() => this.draw()).observe(container);
    setInterval(() => {
      this.blinked = !this.blinked;
      if (this.mode === "blink") this.draw();
    }, Viewer.BLINK_MS);
  }

  show(pictures) {
    this.pictures = pictures;
    this.fitted = true;
    this.setMode(this.mode);
  }

  setMode(mode) {
    this.mode = mode;
    const present = ["expected", "actual", "difference"].filter((kind) => this.pictures[kind]);
    const possible = mode === "difference" ? present.includes(mode) : mode !== "all" && present.length > 1;
    this.container.replaceChildren(...(possible ? [mode] : present).map((kind) => this.makePane(kind)));
    this.draw();
  }

  setWipe(share) {
    this.wipe = share;
    this.draw();
  }

  fit() {
    this.fitted = true;
    this.draw();
  }

  /** Zooms in (1) or out (-1) to the next power of two, keeping the point `anchor` still. */
  zoom(direction, anchor = this.centre) {
    const power = (direction > 0 ? Math.floor : Math.ceil)(Math.log2(this.scale)) + direction;
    const scale = Math.min(Math.max(2 ** power, 1 / 64), Viewer.MOST_ZOOM);
    const toward = (axis) => anchor[axis] + ((this.centre[axis] - anchor[axis]) * this.scale) / scale;
    this.look({ x: toward("x"), y: toward("y") }, scale);
  }

  look(centre, scale = this.scale) {
    Object.assign(this, { centre, scale, fitted: false });
    this.draw();
  }

  makePane(kind) {
    const pane = document.createElement("figure");
    pane.dataset.kind = kind;
    pane.innerHTML = "<figcaption></figcaption><div><canvas></canvas></div>";
    const canvas = pane.querySelector("canvas");
    const pointOf = (event) => {
      const corner = this.cornerIn(canvas);
      return {
        x: (event.offsetX * devicePixelRatio - corner.x) / this.scale,
        y: (event.offsetY * devicePixelRatio - corner.y) / this.scale,
      };
    };
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => {
      const step = devicePixelRatio / this.scale;
      if (event.buttons) {
        this.look({ x: this.centre.x - event.movementX * step, y: this.centre.y - event.movementY * step });
      }
      const { x, y } = pointOf(event);
      this.onHover(Math.floor(x), Math.floor(y));
    };
    let scrolled = 0; // a touchpad sends many small steps
    canvas.onwheel = (event) => {
      event.preventDefault();
      scrolled += event.deltaY;
      if (Math.abs(scrolled) < 50) return;
      this.zoom(-Math.sign(scrolled), pointOf(event));
      scrolled = 0;
    };
    return pane;
  }

  cornerIn(canvas) {
    return {
      x: Math.round(canvas.width / 2 - this.centre.x * this.scale),
      y: Math.round(canvas.height / 2 - this.centre.y * this.scale),
    };
  }

  draw() {
    for (const pane of this.container.children) {
      const canvas = pane.querySelector("canvas");
      const box = canvas.getBoundingClientRect();
      canvas.width = Math.round(box.width * devicePixelRatio);
      canvas.height = Math.round(box.height * devicePixelRatio);
      if (this.fitted && pane === this.container.firstChild) this.fitInto(canvas);
      pane.firstChild.textContent = this.drawPane(pane.dataset.kind, canvas);
    }
    this.onZoom(this.scale);
  }

  fitInto(canvas) {
    const longest = (side) => Math.max(...Object.values(this.pictures).map((picture) => picture?.[side] ?? 0));
    const room = Math.min(canvas.width / longest("width"), canvas.height / longest("height"));
    this.scale = room >= 1 ? Math.min(Math.floor(room), Viewer.MOST_ZOOM) : Math.max(room, 1e-4);
    this.centre = { x: longest("width") / 2, y: longest("height") / 2 };
  }

  /** Returns the pane's caption. */
  drawPane(kind, canvas) {
    if (kind !== "wipe") {
      const shown = kind !== "blink" ? kind : this.blinked ? "actual" : "expected";
      const { width, height } = this.pictures[shown];
      this.drawPicture(shown, canvas, 0, canvas.width);
      return `${shown[0].toUpperCase()}${shown.slice(1)}, ${width} \u00d7 ${height}`;
    }
    const split = Math.round(canvas.width * this.wipe);
    this.drawPicture("expected", canvas, 0, split);
    this.drawPicture("actual", canvas, split, canvas.width);
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#0b62d6";
    pen.fillRect(split - 1, 0, 2, canvas.height);
    return "Expected on the left, actual on the right";
  }

  drawPicture(kind, canvas, left, right) {
    const picture = this.pictures[kind];
    const { x, y } = this.cornerIn(canvas);
    const area = [x, y, picture.width * this.scale, picture.height * this.scale];
    const pen = canvas.getContext("2d");
    pen.save();
    pen.beginPath();
    pen.rect(left, 0, right - left, canvas.height);
    pen.clip();
    pen.fillStyle = pen.createPattern(Viewer.checkers, "repeat");
    pen.fillRect(...area);
    pen.imageSmoothingEnabled = this.scale < 1;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, ...area);
    pen.restore();
  }

  /** What shows through transparent pixels. */
  static checkers = (() => {
    const tile = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    const pen = tile.getContext("2d");
    pen.fillStyle = "#999";
    pen.fillRect(0, 0, 16, 16);
    pen.fillStyle = "#bbb";
    pen.fillRect(0, 0, 8, 8);
    pen.fillRect(8, 8, 8, 8);
    return tile;
  })();
}

