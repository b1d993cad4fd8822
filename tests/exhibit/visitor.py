"""Someone at the exhibit, who has only fingers, a mouse, keys and time."""

from itertools import pairwise

import pygame
from pygame import Event, Surface, Vector2

from simulator.exhibit.config import Config
from simulator.exhibit.exhibit import Exhibit
from simulator.exhibit.offer import repertoire

STAFF = pygame.KMOD_LCTRL | pygame.KMOD_LALT | pygame.KMOD_LSHIFT
KEYS = {pygame.key.name(code): code for n, code in vars(pygame).items() if n.startswith("K_")}


def ring(x=0.5, y=0.5, radius=0.3):
    return [[Vector2(x, y) + Vector2(radius, 0).rotate(20 * n) for n in range(19)]]


def cross(x=0.5, y=0.5, arm=0.3):
    return [[(x - arm, y - side), (x + arm, y + side)] for side in (arm, -arm)]


class Visitor:
    def __init__(self, scene=None, kiosk=False, seed=0, size=(800, 450), scenes=None, **config):
        config = Config(**config)
        scenes = scenes or repertoire(config, seed, scene, kiosk)
        self.exhibit = Exhibit(config, scenes, Surface(size, 0, 32), kiosk)

    @property
    def scene(self):
        return self.exhibit.scene

    @property
    def sentence(self):
        return self.scene.sentence(self.exhibit.canvas.words)[0]

    @property
    def targets(self):
        self.exhibit.draw()
        return {target.name: target.rect for target in self.exhibit.canvas.targets}

    def pixels(self):
        self.exhibit.draw()
        return pygame.image.tobytes(self.exhibit.canvas.surface, "RGB")

    def send(self, kind, **details):
        self.exhibit.handle(Event(kind, **details))

    def touch(self, kind, at, finger=1):
        """As SDL tells it: a finger, and then for the first finger a mouse as well."""
        width, height = self.exhibit.canvas.rect.size
        self.send(kind, x=at[0] / width, y=at[1] / height, finger_id=finger, touch_id=7)
        echo = {
            pygame.FINGERDOWN: pygame.MOUSEBUTTONDOWN,
            pygame.FINGERMOTION: pygame.MOUSEMOTION,
            pygame.FINGERUP: pygame.MOUSEBUTTONUP,
        }[kind]
        if finger == 1:
            self.send(echo, pos=at, button=1, touch=True)

    def drag(self, points, mouse=False):
        if mouse:
            self.send(pygame.MOUSEBUTTONDOWN, pos=points[0], button=1, touch=False)
            for point in points[1:]:
                self.send(pygame.MOUSEMOTION, pos=point, touch=False)
            self.send(pygame.MOUSEBUTTONUP, pos=points[-1], button=1, touch=False)
            return
        self.touch(pygame.FINGERDOWN, points[0])
        for _, point in pairwise(points):
            self.touch(pygame.FINGERMOTION, point)
        self.touch(pygame.FINGERUP, points[-1])

    def within(self, name, *shares):
        rect = self.targets[name]
        return [(rect.x + x * rect.width, rect.y + y * rect.height) for x, y in shares]

    def tap(self, name, at=(0.5, 0.5)):
        self.drag(self.within(name, at))

    def draw(self, strokes, mouse=False):
        for stroke in strokes:
            self.drag(self.within("retina", *stroke), mouse)

    def press(self, *keys, modifiers=0):
        for key in keys:
            self.send(pygame.KEYDOWN, key=KEYS[key], mod=modifiers)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.exhibit.advance(0.1)

    def teach(self, strokes, button):
        self.draw(strokes)
        self.tap(button)
        self.wait(1.5)
