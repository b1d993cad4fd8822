"""A visitor draws two shapes and says which is which, led one sentence at a time."""

from functools import partial

from simulator.arrays import Bools
from simulator.exhibit.camera import Camera
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.panels.response import Legend
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Sentence
from simulator.exhibit.scenes.teach.album import COLOURS, READY_MADE, Album, ready_made
from simulator.exhibit.scenes.teach.practice import Practice
from simulator.exhibit.words import Words
from simulator.experiments.training import Training

TURNING, SHOWING, REHEARSING = 2.6, 1.8, 0.25  # seconds for a card taught, dealt and practised
SMALLEST = 8  # lit photocells: fewer are a stray tap, and no shape


class TeachScene(MarkIScene):
    cues = ("by itself", "blank")

    def __init__(self, seed: int, camera: Camera | None) -> None:
        super().__init__(Training(ready_made(seed)))
        self.camera = camera
        self.album = Album(self.training)
        self._practice: Practice | None = None
        self._undoable = 0
        self._wipe_when_still = False

    @property
    def moving(self) -> bool:
        return super().moving or self._practising or self._watching

    @property
    def inviting(self) -> bool:
        return self._situation().startswith("draw_")

    @property
    def patient(self) -> bool:
        return self.album.known < 2

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.camera and self.camera.running:
            card = self.camera.picture(seconds)
            if card is not None or self.camera.failed:
                self.replay.settle(self.machine.look(self.blank if card is None else card))
        elif self.replay.moving:
            return
        elif self._practice and not self._practice.over:
            self._rehearse(self._practice)
        elif self.playing:
            self._teach(*self.album.deal(), SHOWING)
            self.playing = self.album.dealt < len(self.album.pack)
        elif self._wipe_when_still:
            self.wipe()

    def pause(self) -> None:
        super().pause()
        self._practice, self._wipe_when_still = None, False
        if self.camera:
            self.camera.stop()

    def trial(self) -> None:
        self.pause()
        self._teach(*self.album.deal(), TRIAL_SECONDS)

    def cue(self, name: str) -> None:
        self.playing = name == "by itself"

    def name(self, label: int) -> None:
        """The visitor says which shape is before the retina."""
        self.pause()
        self._teach(self.replay.trial.stimulus, label, TURNING)
        self.replay.skip_to_motors()
        self._wipe_when_still = True

    def wipe(self) -> None:
        self.show(self.blank)

    def deal(self) -> None:
        self.show(self.album.deal()[0])

    def practise(self) -> None:
        self.pause()
        self._practice = Practice(self.album.cards)

    def back(self) -> None:
        self.album.take_back()
        self._undoable -= 1
        super().back()

    def forget(self) -> None:
        super().forget()
        self.album, self._undoable = Album(self.training), 0

    def legends(self, words: Words) -> list[Legend]:
        drawings: list[Legend] = [card.picture for card in self.album.cards[:2]]
        return [*drawings, "?", "?"][:2]

    def sentence(self, words: Words) -> Sentence:
        trial, album = self.replay.trial, self.album
        letters = [READY_MADE.shapes[shape] for shape in album.letters]
        names = letters or [words(f"name.{colour}") for colour in COLOURS]
        return self._situation(), {
            "fired": int(trial.active.sum()),
            "sum": words.steps(float(trial.sums[0]) / self.machine.settings.step),
            "answer": "" if trial.response is None else names[trial.response],
            "truth": "" if trial.label is None else names[trial.label],
            "corrections": self._practice.corrections if self._practice else 0,
        }

    def chart(self, words: Words) -> Chart | None:
        return self.album.chart(words)

    def buttons(self, words: Words) -> list[Button]:
        both = self.album.known == 2
        undoable = bool(self._undoable and self.latest)
        camera = Button("camera", words("button.camera"), self._watch, chosen=self._watching)
        return [
            *(self._naming_button(words, label) for label in (0, 1)),
            Button("wipe", words("button.wipe"), self.wipe, self.card is not None),
            Button(
                "card",
                words("button.card"),
                self.deal,
                not both or bool(self.album.letters),
                width=1.3,
            ),
            *([camera] if self.camera else []),
            Button("practise", words("button.practise"), self.practise, both),
            Button("back", words("button.undo"), self.back, undoable),
            Button("forget", words("button.forget"), self.forget),
        ]

    def _naming_button(self, words: Words, label: int) -> Button:
        legend = self.legends(words)[label]
        drawing = None if isinstance(legend, str) else legend
        # Until both shapes are known only one button works, so a visitor cannot lose the way.
        in_turn = self.album.known in (label, 2)
        return Button(
            COLOURS[label],
            words(f"button.call_{COLOURS[label]}" if drawing is None else "button.this_is"),
            partial(self.name, label),
            enabled=in_turn and self._is_a_shape and not self._practising,
            label_of=label,
            icon=drawing,
            width=1.75,
        )

    def _situation(self) -> str:
        trial, known = self.replay.trial, self.album.known
        if practice := self._practice:
            return "practised" if practice.perfect else "muddled" if practice.over else "practising"
        if trial.label is not None:
            return "taught" if self.replay.answered else "dealt"
        if self.card is None and self.camera and (self._watching or self.camera.failed):
            return "hold_up" if self._watching else "no_camera"
        if self.card is None:
            return ("draw_first", "draw_second", "draw_again")[known]
        if not self._is_a_shape:
            return "too_small"
        if known == 2:
            return "shown_silent" if trial.response is None else "says"
        return "name_second" if known else "name_first"

    @property
    def _is_a_shape(self) -> bool:
        return self.card is not None and int(self.card.sum()) >= SMALLEST

    @property
    def _practising(self) -> bool:
        return self._practice is not None and not self._practice.over

    @property
    def _watching(self) -> bool:
        return self.camera is not None and self.camera.running

    def _watch(self) -> None:
        was_watching = self._watching
        self.wipe()
        if self.camera and not was_watching:
            self.camera.start(self.machine.settings)

    def _teach(self, picture: Bools, label: int, seconds: float) -> None:
        self.watch(self.training.teach(picture, label), seconds)
        self.album.add(self.replay.trial, label)
        self._undoable += 1

    def _rehearse(self, practice: Practice) -> None:
        self.replay.show(practice.rehearse(self.training), REHEARSING)
        if practice.corrections:  # the lessons before one can no longer be taken back singly
            self._undoable = 0
        if practice.over:
            self.replay.settle(self.machine.look(self.blank))
