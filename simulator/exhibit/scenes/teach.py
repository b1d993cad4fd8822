"""A visitor draws two shapes and says which is which, led one sentence at a time."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from simulator.arrays import Bools
from simulator.chance import stream
from simulator.exhibit.camera import Camera
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.panels.response import Legend
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Sentence
from simulator.exhibit.words import Words, printable
from simulator.experiments import score
from simulator.machine import Perceptron
from simulator.settings import Settings
from simulator.stimuli import Stimuli, generate

# Under α one lesson shifts every answer the same way, and the machine seems to forget.
SETTINGS = Settings(teacher="forced", gain="gamma")
READY_MADE = Settings(
    shapes=("O", "X"), size=0.7, size_range=0.15, shift=2, rotation=12, excitatory=1, inhibitory=0
)
COLOURS = ("orange", "blue")
TURNING, SHOWING = 2.6, 1.8  # seconds for a lesson's motors, and for a card that it deals itself
REHEARSING, MOST_REHEARSALS = 0.25, 60


@dataclass(frozen=True, eq=False)
class Card:
    picture: Bools
    label: int
    ready_made: int | None
    """Which of the two ready-made shapes it is, if it is one."""
    guessed: bool | None
    """Whether it was answered rightly before the telling, if both shapes were known by then."""


class TeachScene(MarkIScene):
    cues = ("by itself", "blank")

    _practised: int | None
    """The corrections that a practice took, if one has just ended."""

    def __init__(self, seed: int, camera: Camera | None, machine: Perceptron | None = None) -> None:
        super().__init__(machine or Perceptron(SETTINGS, COLOURS, seed), seed)
        self.camera = camera
        self._trained = machine is not None
        self._pack, self._unseen = _ready_made(*self.blank.shape, seed)
        self._start()

    @property
    def moving(self) -> bool:
        return super().moving or bool(self._rehearsal) or self._watching

    @property
    def inviting(self) -> bool:
        return self._situation().startswith("draw_")

    def advance(self, seconds: float) -> None:
        was_moving = self.replay.moving
        self.replay.advance(seconds)
        if self.camera and self.camera.running:
            card = self.camera.picture(seconds)
            if card is not None or self.camera.failed:
                self.replay.settle(self.machine.look(self.blank if card is None else card))
        elif self.replay.moving:
            return
        elif self._rehearsal:
            self._rehearse()
        elif self.playing:
            self._teach_ready_made(SHOWING)
            self.playing = self._dealt < len(self._pack)
        elif was_moving and self._wipe_when_still:
            self.show(self.blank)

    def pause(self) -> None:
        super().pause()
        self._rehearsal.clear()
        self._wipe_when_still, self._practised = False, None
        if self.camera:
            self.camera.stop()

    def trial(self) -> None:
        self.pause()
        self._teach_ready_made(TRIAL_SECONDS)

    def cue(self, name: str) -> None:
        self.playing = name == "by itself"

    def name(self, label: int) -> None:
        """The visitor says which shape is before the retina."""
        if (card := self.card) is not None:
            self.pause()
            self._teach(card, label, TURNING)
            self.replay.skip_to_motors()
            self._wipe_when_still = True

    def deal(self) -> None:
        self.show(self._next_ready_made())

    def practise(self) -> None:
        self.pause()
        self._rehearsal.extend(self.cards[-MOST_REHEARSALS:])
        self._rehearsed = self._corrections = self._clean = 0

    def back(self) -> None:
        self.cards.pop()
        self._measured.pop()
        super().back()

    def forget(self) -> None:
        self._trained = False
        super().forget()
        self._start()

    def legends(self, words: Words) -> list[Legend]:
        if self._trained:
            return [printable(name[:30]) for name in self.machine.classes]
        return ["?" if card is None else card.picture for card in self._firsts]

    def sentence(self, words: Words) -> Sentence:
        trial, names = self.replay.trial, self._names(words)
        return self._situation(), {
            "fired": int(trial.active.sum()),
            "sum": words.steps(float(trial.sums[0]) / self.machine.rack.step),
            "answer": "" if trial.response is None else names[trial.response],
            "truth": "" if trial.label is None else names[trial.label],
            "corrections": self._practised or 0,
        }

    def chart(self, words: Words) -> Chart | None:
        rules = {share: words.percent(share) for share in (0, 0.5, 1)}
        if self._ready_made_pair:
            curve = [(n, s) for n, s in enumerate(self._measured, 1) if s is not None]
            return Chart(words("chart.unseen", score=words.percent(curve[-1][1])), curve, rules, 10)
        # Every new drawing is a card that it has never seen.
        rights = list(accumulate(int(c.guessed) for c in self.cards if c.guessed is not None))
        if not rights:
            return None
        title = words("chart.guesses", right=rights[-1], cards=len(rights))
        return Chart(title, [(n, right / n) for n, right in enumerate(rights, 1)], rules, 10)

    def buttons(self, words: Words) -> list[Button]:
        card = self.card is not None
        buttons = [
            *(self._naming_button(words, label) for label in (0, 1)),
            Button("wipe", words("button.wipe"), lambda: self.show(self.blank), card, width=0.7),
            Button("card", words("button.card"), self.deal),
            Button(
                "practise", words("button.practise"), self.practise, all(self._firsts), width=0.85
            ),
            Button("back", words("button.undo"), self.back, bool(self.history), width=0.8),
            Button("forget", words("button.forget"), self.forget, width=0.8),
        ]
        if self.camera:
            buttons.insert(
                4,
                Button(
                    "camera", words("button.camera"), self._watch, chosen=self._watching, width=0.8
                ),
            )
        return buttons

    def _naming_button(self, words: Words, label: int) -> Button:
        first, legend = self._firsts[label], self.legends(words)[label]
        # Until both shapes are known only one button works, so a visitor cannot lose the way.
        in_turn = self._known in (label, 2)
        if self._trained:
            text = words("button.this_is_named", name=str(legend))
        else:
            text = words("button.this_is" if first else f"button.call_{COLOURS[label]}")
        return Button(
            COLOURS[label],
            text,
            lambda: self.name(label),
            enabled=self.card is not None and in_turn and not self._rehearsal,
            label_of=label,
            icon=None if isinstance(legend, str) else legend,
            width=1.35,
        )

    def _situation(self) -> str:
        trial, known = self.replay.trial, self._known
        if self._rehearsal:
            return "practising"
        if self._practised is not None:
            return "practised" if self._clean >= len(self.cards[-MOST_REHEARSALS:]) else "muddled"
        if trial.label is not None:
            return "taught" if self.replay.answered else "dealt"
        if self.card is None and self.camera and (self._watching or self.camera.failed):
            return "hold_up" if self._watching else "no_camera"
        if self.card is None:
            return ("draw_first", "draw_second", "draw_again")[known]
        if known == 2:
            return "shown_silent" if trial.response is None else "says"
        return "name_second" if known else "name_first"

    def _names(self, words: Words) -> list[str]:
        if self._trained:
            return [str(legend) for legend in self.legends(words)]
        if pair := self._ready_made_pair:
            return [self._pack.classes[shape] for shape in pair]
        return [words(f"name.{colour}") for colour in COLOURS]

    @property
    def _known(self) -> int:
        return 2 if self._trained else sum(map(bool, self._firsts))

    @property
    def _firsts(self) -> list[Card | None]:
        """The first card of each class, which stands for it on the buttons and lamps."""
        return [next((c for c in self.cards if c.label == label), None) for label in (0, 1)]

    @property
    def _ready_made_pair(self) -> list[int]:
        shapes = [c.ready_made for c in self._firsts if c and c.ready_made is not None]
        return shapes if sorted(shapes) == [0, 1] else []

    @property
    def _watching(self) -> bool:
        return self.camera is not None and self.camera.running

    def _watch(self) -> None:
        was_watching = self._watching
        self.show(self.blank)
        if self.camera and not was_watching:
            self.camera.start(self.machine.settings)

    def _start(self) -> None:
        self.cards: list[Card] = []
        self._measured: list[float | None] = []
        self._dealt = 0
        self._rehearsal: deque[Card] = deque()
        self._wipe_when_still = False
        self._practised = None

    def _next_ready_made(self) -> Bools:
        self._dealt += 1
        card: Bools = self._pack.pictures[(self._dealt - 1) % len(self._pack)]
        return card

    def _teach_ready_made(self, seconds: float) -> None:
        self._teach(self._next_ready_made(), (self._dealt - 1) % 2, seconds)

    def _teach(self, picture: Bools, label: int, seconds: float) -> None:
        both_known = self._known == 2
        self.take(picture, label, seconds)
        guessed = self.replay.trial.response == label if both_known else None
        matches = self._pack.labels[(self._pack.pictures == picture).all(axis=(1, 2))].tolist()
        self.cards.append(Card(picture, label, matches[0] if matches else None, guessed))
        pair, unseen = self._ready_made_pair, self._unseen
        answers = self.machine.respond(unseen.pictures) if pair else None
        self._measured.append(
            None if answers is None else score.accuracy(np.take(pair, unseen.labels), answers)
        )

    def _rehearse(self) -> None:
        """One of their cards, by error correction, until a whole round passes with no mistake."""
        card, count = self._rehearsal[0], len(self._rehearsal)
        self._rehearsal.rotate(-1)
        trial = self.machine.look(card.picture)
        if trial.response == card.label:
            self._clean += 1
        else:
            trial = self.machine.learn(card.picture, card.label)
            self._clean, self._corrections = 0, self._corrections + 1
            self.history.clear()  # the lessons before it can no longer be taken back one by one
        self.replay.show(trial, REHEARSING)
        self._rehearsed += 1
        if self._clean >= count or self._rehearsed >= 10 * count:
            self.show(self.blank)
            self._practised = self._corrections


@lru_cache(maxsize=2)
def _ready_made(height: int, width: int, seed: int) -> tuple[Stimuli, Stimuli]:
    """Os and Xs by turns: a pack to deal from, and others to measure it on."""
    settings = READY_MADE.but(height=height, width=width)
    pack = generate(settings, 20, stream(seed, "stimuli"))
    return pack, generate(settings, 50, stream(seed, "unseen")).without(pack)
