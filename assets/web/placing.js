// Each kind of mark as a rectangle of pixels, and a way to draw it there.
// A frame says where the marks' own measurements fall: a pixel is left + scale * x.

import { canvas, css } from "./sprites.js";

const LARGE = 300_000; // pixels, above which art is drawn straight from its file
const MANY = 400; // numbers, above which lines are drawn once and kept
const BLUR = 4; // a blurred line is drawn this many times too small, and enlarged
const STRIP = 3; // pixels across each strip of a tapering picture
const LEAD = { start: 0, centre: 0.5, end: 1 };

export function place(mark, frame, sprites) {
  const placed = KINDS[mark.kind](mark, frame, sprites);
  const rect = placed && common(placed.rect, frame.bounds);
  return rect ? { ...placed, rect, opacity: mark.opacity ?? 1 } : null;
}

export function draw(pen, placed) {
  pen.globalAlpha = placed.opacity;
  placed.draw(pen);
}

// Edges are rounded, and not sizes, so that boxes that touch leave no gap.
export function pixels({ left, top, scale }, [x, y, width, height]) {
  const [x0, y0] = [Math.round(left + x * scale), Math.round(top + y * scale)];
  const [x1, y1] = [Math.round(left + (x + width) * scale), Math.round(top + (y + height) * scale)];
  return [x0, y0, Math.max(1, x1 - x0), Math.max(1, y1 - y0)];
}

export function common([x, y, width, height], [u, v, across, down]) {
  const [left, top] = [Math.max(x, u), Math.max(y, v)];
  const [right, bottom] = [Math.min(x + width, u + across), Math.min(y + height, v + down)];
  return right > left && bottom > top ? [left, top, right - left, bottom - top] : null;
}

const KINDS = {
  Block({ box, colour, radius, outline, fade, opacity }, frame) {
    const rect = pixels(frame, box);
    const [x, y, width, height] = rect;
    const edge = outline && Math.max(1, Math.round(outline * frame.scale));
    const round = Math.min(radius * frame.scale, width / 2, height / 2);
    const draw = (pen) => {
      pen.fillStyle = pen.strokeStyle = fade ? gradient(pen, y, height, colour, fade) : css(colour);
      if (!round && !edge) return pen.fillRect(...rect);
      pen.beginPath();
      pen.roundRect(x + edge / 2, y + edge / 2, width - edge, height - edge, Math.max(0, round - edge / 2));
      pen.lineWidth = edge;
      edge ? pen.stroke() : pen.fill();
    };
    return { rect, draw, opaque: !round && !edge && opacity === 1 };
  },

  Art({ box, image }, frame, sprites) {
    const rect = pixels(frame, box);
    if (!common(rect, frame.bounds)) return null;
    const sprite = rect[2] * rect[3] > LARGE ? image : sprites.get(image, rect[2], rect[3]);
    return { rect, draw: (pen) => pen.drawImage(sprite, ...rect) };
  },

  Stamps({ centres, size, angles, image }, frame, sprites) {
    const [width, height] = size.map((side) => Math.max(1, Math.round(side * frame.scale)));
    const spots = inPixels(frame, centres);
    const [turns, turned, stamps] = [angles && numbers(angles), new Map(), []];
    const [left, top, across, down] = frame.bounds;
    for (let n = 0; n < spots.length; n += 2) {
      const [x, y] = [Math.round(spots[n] - width / 2), Math.round(spots[n + 1] - height / 2)];
      if (x + width < left || x > left + across || y + height < top || y > top + down) continue;
      const degrees = turns ? turns[n / 2] : 0;
      if (!turned.has(degrees)) turned.set(degrees, sprites.get(image, width, height, degrees));
      stamps.push([turned.get(degrees), x, y]);
    }
    const draw = (pen) => stamps.forEach(([sprite, x, y]) => pen.drawImage(sprite, x, y));
    return stamps.length ? { rect: around(spots, Math.max(width, height) / 2 + 1), draw } : null;
  },

  Lines({ spots, colour, width, blurred, fleeting }, frame) {
    const [points, thickness] = [inPixels(frame, spots), width * frame.scale];
    const path = pathThrough(points, spots.shape[1]);
    const draw = (pen) => {
      Object.assign(pen, { strokeStyle: css(colour), lineWidth: thickness });
      pen.lineCap = pen.lineJoin = "round";
      pen.stroke(path);
    };
    const rect = points.length && common(around(points, thickness / 2 + 2 + BLUR), frame.bounds);
    if (!rect) return null;
    if (blurred) return kept(rect, kept(rect, draw, BLUR).draw);
    return points.length > MANY && !fleeting ? kept(rect, draw) : { rect, draw };
  },

  Polygon({ corners, colour }, frame) {
    const points = inPixels(frame, corners);
    const path = pathThrough(points, corners.shape[0]);
    const draw = (pen) => {
      pen.fillStyle = css(colour);
      pen.fill(path);
    };
    return { rect: around(points, 2), draw };
  },

  Cells({ box, lit, colour, taper }, frame) {
    const [rect, [rows, columns]] = [pixels(frame, box), lit.shape];
    const [small, smallPen] = canvas(columns, rows);
    const picture = smallPen.createImageData(columns, rows);
    const [words, ink] = [new Uint32Array(picture.data.buffer), new Uint8Array([...colour, 255])];
    const word = new Uint32Array(ink.buffer)[0];
    numbers(lit).forEach((on, cell) => (words[cell] = on ? word : 0));
    smallPen.putImageData(picture, 0, 0);
    const [x, y, width, height] = rect;
    const strip = taper ? STRIP : width;
    const draw = (pen) => {
      pen.imageSmoothingEnabled = width < 3 * columns;
      for (let from = 0; from < width; from += strip) {
        const [part, lost] = [Math.min(strip, width - from), Math.round((height * taper * from) / width / 2)];
        const source = [(from / width) * columns, 0, (part / width) * columns, rows];
        pen.drawImage(small, ...source, x + from, y + lost, part, height - 2 * lost);
      }
      pen.imageSmoothingEnabled = true;
    };
    return { rect, draw };
  },

  Text({ box, lines, size, widest, fonts, colour, align, backward }, frame) {
    const [x, y, width] = pixels(frame, box);
    const lead = backward ? 1 - LEAD[align] : LEAD[align];
    const [tall, own] = [size * frame.scale, Math.min(width, widest * frame.scale)];
    const baselines = lines.map(([, baseline]) => Math.round(y + baseline * frame.scale));
    const draw = (pen) => {
      Object.assign(pen, { font: `${tall}px ${fonts}`, fillStyle: css(colour) });
      pen.direction = backward ? "rtl" : "ltr";
      pen.textAlign = ["left", "center", "right"][2 * lead];
      lines.forEach(([line], n) => pen.fillText(line, x + lead * width, baselines[n], own + 1));
    };
    const left = x + lead * (width - own);
    const corners = [left, baselines[0] - tall, left + own, baselines.at(-1) + tall * 0.2];
    return { rect: around(corners, tall * 0.3 + 2), draw };
  },

  Photo({ box, image }, frame) {
    const [x, y, width, height] = pixels(frame, box);
    const scale = Math.min(width / image.width, height / image.height);
    const [across, down] = [image.width * scale, image.height * scale];
    const draw = (pen) => {
      pen.imageSmoothingQuality = "high";
      pen.drawImage(image, x + (width - across) / 2, y + (height - down) / 2, across, down);
    };
    const rect = common([x, y, width, height], frame.bounds);
    return rect && kept(rect, draw);
  },

  Backdrop({ marks, box }, frame, sprites) {
    const bounds = box ? common(pixels(frame, box), frame.bounds) : frame.bounds;
    const drawAll = (pen) => {
      for (const mark of marks) {
        const placed = place(mark, { ...frame, bounds }, sprites);
        if (placed) draw(pen, placed);
      }
    };
    return bounds && { ...kept(bounds, drawAll), opaque: true };
  },
};

function kept(rect, draw, shrinking = 1) {
  const [x, y, width, height] = rect;
  const [picture, pen] = canvas(Math.ceil(width / shrinking), Math.ceil(height / shrinking));
  pen.scale(picture.width / width, picture.height / height);
  pen.translate(-x, -y);
  draw(pen);
  pen.getImageData(0, 0, 1, 1); // or the browser may keep the strokes, and repeat them at each use
  return { rect, draw: (screen) => screen.drawImage(picture, ...rect) };
}

function numbers({ base64 }) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return new Float32Array(bytes.buffer);
}

function inPixels({ left, top, scale }, packed) {
  return numbers(packed).map((length, n) => (n % 2 ? top : left) + length * scale);
}

// A line of no length gets a little, or its round ends would not be drawn.
function pathThrough(points, each) {
  const path = new Path2D();
  for (let n = 0; n < points.length; n += 2) {
    if ((n / 2) % each === 0) path.moveTo(points[n] - 0.02, points[n + 1]);
    path.lineTo(points[n], points[n + 1]);
  }
  return path;
}

function around(points, margin) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let n = 0; n < points.length; n += 2) {
    [left, right] = [Math.min(left, points[n]), Math.max(right, points[n])];
    [top, bottom] = [Math.min(top, points[n + 1]), Math.max(bottom, points[n + 1])];
  }
  const [x, y] = [Math.floor(left - margin), Math.floor(top - margin)];
  return [x, y, Math.ceil(right + margin) - x, Math.ceil(bottom + margin) - y];
}

function gradient(pen, y, height, from, to) {
  const shades = pen.createLinearGradient(0, y, 0, y + height);
  shades.addColorStop(0, css(from));
  shades.addColorStop(1, css(to));
  return shades;
}
