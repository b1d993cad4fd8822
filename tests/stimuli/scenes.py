"""Pictures as people make them, and IDX files."""

import gzip
import struct

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

ELL = [(0.225, 0.125), (0.225, 0.825), (0.725, 0.825)]
"""An L through the middles of photocells, so that there is one right way to see it."""


def ell():
    retina = np.zeros((20, 20), bool)
    retina[2:17, 4] = retina[16, 4:15] = True
    return retina


def page(strokes=(ELL,), side=400, pen=4, ink="black", paper="white", mode="RGB"):
    image = Image.new(mode, (side, side), paper)
    for stroke in strokes:
        ImageDraw.Draw(image).line([(x * side, y * side) for x, y in stroke], ink, pen)
    return image


def enlarged(retina, times=20):
    """Black on white."""
    return Image.fromarray(np.kron(~retina, np.full((times, times), 255, np.uint8)))


LAMPS = {
    "even": lambda x, y: 0.8 + 0 * x,
    "from one side": lambda x, y: 0.95 - 0.7 * x,
    "from a corner": lambda x, y: 0.95 - 0.35 * (x + y),
    "spotlight": lambda x, y: 0.95 - 1.3 * ((x - 0.5) ** 2 + (y - 0.5) ** 2),
    "a hand's shadow": lambda x, y: 0.9 - 0.45 * np.exp(-((x - 0.7) ** 2 + (y - 0.6) ** 2) / 0.05),
    "half in shade": lambda x, y: 0.68 + 0.24 * np.tanh((x + 0.3 * y - 0.7) / 0.07),
    "overexposed": lambda x, y: 1.5 - x,
}


def photographed(image, lamp, grain=4, seed=0):
    """A little blurred, yellow and grainy, with ink that is not quite black."""
    tones = np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(1))) * 0.85 + 38
    y, x = np.indices(tones.shape[:2]) / np.array(tones.shape[:2])[:, None, None]
    tones = tones * LAMPS[lamp](x, y)[:, :, None] * (1, 0.95, 0.8)
    tones += np.random.default_rng(seed).normal(0, grain, tones.shape)
    return Image.fromarray(tones.clip(0, 255).astype(np.uint8))


def shaded(image, corners, light=0.55):
    """With a sharp shadow, such as the phone's own."""
    shadow = Image.new("L", image.size, 255)
    outline = [(x * image.width, y * image.height) for x, y in corners]
    ImageDraw.Draw(shadow).polygon(outline, round(255 * light))
    return ImageChops.multiply(image, shadow.filter(ImageFilter.GaussianBlur(2)).convert("RGB"))


def held_up(card):
    """A webcam's view of someone holding a card of 240 pixels, by a door."""
    frame = Image.new("RGB", (640, 480), "#ccb")
    paint = ImageDraw.Draw(frame)
    paint.rectangle((540, 0, 640, 300), "#543")
    paint.rectangle((150, 170, 500, 480), "#235")
    paint.ellipse((260, 10, 390, 170), "#b87")
    for eye in (290, 340):
        paint.ellipse((eye, 70, eye + 22, 84), "#111")
    frame.paste(card, (200, 150))
    for thumb in (160, 415):
        paint.ellipse((thumb, 250, thumb + 65, 285), "#c98")
    return photographed(frame, "even")


def write_folder(folder, pictures, names):
    """A subfolder for each name, with the grey pictures that have it."""
    for number, (picture, name) in enumerate(zip(pictures, names, strict=True)):
        (folder / str(name)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.asarray(picture, np.uint8)).save(folder / str(name) / f"{number}.png")
    return folder


def idx_header(*sizes, kind=0x08):
    return struct.pack(f">HBB{len(sizes)}I", 0, kind, len(sizes), *sizes)


def write_idx(path, array):
    content = idx_header(*np.shape(array)) + np.asarray(array, np.uint8).tobytes()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path
