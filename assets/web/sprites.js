// Art, photographs and fonts, from Python's files, and the small pictures that are made of them.

const MOST_KEPT = 4_000_000; // pixels
const RULER = 100; // the size at which type is measured

export function canvas(width, height) {
  const made = Object.assign(document.createElement("canvas"), { width, height });
  return [made, made.getContext("2d")];
}

export const css = (colour) => `rgb(${colour})`;

export class Sprites {
  constructor(files) {
    Object.assign(this, { files, images: new Map(), kept: new Map(), room: MOST_KEPT });
    const [, ruler] = canvas(1, 1);
    this.measure = (fonts, text) => {
      ruler.font = `${RULER}px ${fonts}`;
      return ruler.measureText(text).width / RULER;
    };
  }

  loadFonts(paths) {
    const load = async ([name, path]) => {
      document.fonts.add(await new FontFace(name, this.files.readFile(path)).load());
    };
    return Promise.all(Object.entries(paths).map(load));
  }

  // Gives a mark the image that it needs. Returns a promise if that has yet to be decoded.
  prepare(mark) {
    if (mark.marks) return mark.marks.flatMap((inner) => this.prepare(inner));
    if (!mark.path) return [];
    const key = `${mark.path} ${mark.ink}`;
    if (this.images.has(key)) {
      mark.image = this.images.get(key);
      return [];
    }
    const image = (mark.image = new Image());
    const address = (image.src = URL.createObjectURL(this.read(mark)));
    this.images.set(key, image);
    return [image.decode().then(() => URL.revokeObjectURL(address))];
  }

  read({ path, ink }) {
    if (!path.endsWith(".svg")) return new Blob([this.files.readFile(path)]);
    const svg = this.files
      .readFile(path, { encoding: "utf8" })
      .replace("<svg", '<svg preserveAspectRatio="none"')
      .replaceAll("currentColor", css(ink ?? [0, 0, 0]));
    return new Blob([svg], { type: "image/svg+xml" });
  }

  get(image, width, height, degrees = 0) {
    const key = `${image.src} ${width} ${height} ${degrees}`;
    let sprite = this.kept.get(key);
    if (!this.kept.delete(key)) {
      const [made, pen] = canvas(width, height);
      pen.translate(width / 2, height / 2);
      pen.rotate((degrees * Math.PI) / 180);
      pen.drawImage(image, -width / 2, -height / 2, width, height);
      sprite = made;
      this.room -= bulk(made);
    }
    this.kept.set(key, sprite);
    for (const [oldest, old] of this.room < 0 ? this.kept : []) {
      this.kept.delete(oldest);
      if ((this.room += bulk(old)) >= 0) break;
    }
    return sprite;
  }
}

const bulk = ({ width, height }) => width * height + 1000;
