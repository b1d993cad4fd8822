"""Mock cameras. They are in a module of their own, so that the camera's process can import them."""

import os
import time

from PIL import Image, ImageDraw


def holding_a_cross():
    frame = Image.new("RGB", (320, 240), (205, 200, 190))
    ImageDraw.Draw(frame).line((110, 60, 210, 160), (30, 30, 30), 12)
    ImageDraw.Draw(frame).line((110, 160, 210, 60), (30, 30, 30), 12)
    while True:
        yield frame
        time.sleep(0.05)


def absent():
    raise OSError("No such device")


def blocking():
    time.sleep(600)


def dying():
    yield next(holding_a_cross())
    os._exit(1)
