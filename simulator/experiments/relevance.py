"""Which settings can take effect. One that is given and cannot is refused, never ignored."""

from collections.abc import Iterable, Sequence
from typing import Literal

from simulator.errors import PerceptronError
from simulator.settings import Settings
from simulator.stimuli.shapes import SOLIDS

Use = Literal["cards", "pictures", "pictures and a test set", "seeing"]

OF_SHAPES = {"size", "size_range", "shift", "rotation", "outline"}
OF_CARDS = {"shapes", "cards", "test_cards", "lit", *OF_SHAPES}
OF_PICTURES = {"frame", "held_out"}
OF_SEEING = {"width", "height", "frame"}


def reject_unused(given: Iterable[str], use: Use, *among: Settings) -> None:
    """Refuse the first of the given keys that has no effect under any of these settings."""
    for key in given:
        if all(_why_unused(key, use, settings) for settings in among):
            raise PerceptronError(f"{key} has no effect {_why_unused(key, use, among[0])}.")


def _why_unused(key: str, use: Use, settings: Settings) -> str | None:
    shapes = {shape.lower() for shape in settings.shapes}
    reasons: Sequence[tuple[str, bool]] = (
        (
            "on seeing, which takes width, height and frame",
            use == "seeing" and key not in OF_SEEING,
        ),
        ("on your own pictures, only on generated cards", use != "cards" and key in OF_CARDS),
        ("on generated cards, only on your own pictures", use == "cards" and key in OF_PICTURES),
        ("when a test set is given", key == "held_out" and use == "pictures and a test set"),
        ("unless one of the shapes is dots", key == "lit" and "dots" not in shapes),
        ("on dots", key in OF_SHAPES and shapes == {"dots"}),
        ("on letters or dots", key == "outline" and shapes.isdisjoint(SOLIDS)),
        ("unless gain is beta", key == "feed" and settings.gain != "beta"),
        ("while trials is set", key == "passes" and settings.trials is not None),
        ("when teacher is none", key == "teacher_error" and settings.teacher == "none"),
    )
    return next((reason for reason, applies in reasons if applies), None)
