"""The look of every plot, and saving one. Nothing here needs a display."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
from cycler import cycler
from matplotlib.figure import Figure

from simulator.errors import PerceptronError
from simulator.files import writing

FORMATS = ("png", "svg", "pdf")
INK, GREY, BLUE, ORANGE = "#1d1f20", "#6b7275", "#1f6fb5", "#d9730d"
COLOURS = (BLUE, ORANGE, "#1b8a6b", "#a8325e", "#6a52a3", "#8a6d1f", "#2aa3c2", GREY)

_STYLE = {
    "figure.constrained_layout.use": True,
    "savefig.dpi": 150,
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a class named $x$ stays text
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e2",
    "legend.frameon": False,
    "svg.hashsalt": "mark1",  # the same figure gives the same file
}


@contextmanager
def styled_figure(width: float, height: float) -> Iterator[Figure]:
    """A figure of this many inches. Draw and save it inside the block, where the style holds."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield Figure(figsize=(width, height))


def save_figure(figure: Figure, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise PerceptronError(f"Cannot draw {path}: end its name in .png, .svg or .pdf.")
    with writing(path) as file:
        figure.savefig(file, format=kind)
