"""A run's learning curve and confusion table, drawn properly."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from simulator.experiments.figures import BLUE, GREY, INK, ORANGE, save_figure, styled_figure
from simulator.experiments.run import Run

MOST_NAMED_CLASSES = 30


def plot_run(run: Run, title: str, path: Path) -> None:
    with styled_figure(11, 4.8) as figure:
        curve, table = figure.subplots(1, 2, width_ratios=(5, 4))
        figure.suptitle(f"{title}, seed {run.lesson.seed}", x=0.01, ha="left", weight="bold")
        _learning_curve(curve, run)
        _confusion(table, run)
        save_figure(figure, path)


def _learning_curve(axes: Axes, run: Run) -> None:
    training, unseen = run.training_curve, run.unseen_curve
    axes.plot(
        list(training),
        list(training.values()),
        ".-",
        color=ORANGE,
        lw=1,
        label="Trials since the last point",
    )
    if unseen:
        axes.plot(list(unseen), list(unseen.values()), color=BLUE, lw=2.5, label="Unseen cards")
    axes.axhline(1 / len(run.machine.classes), color=GREY, ls=":", label="Guessing")
    axes.set(title="Learning curve", xlabel="Trials", ylabel="Answered rightly")
    axes.set(xlim=(0, None), ylim=(-0.02, 1.02))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, nbins=6))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right", frameon=True, edgecolor="none")


def _confusion(axes: Axes, run: Run) -> None:
    table = run.confusion
    shares = table / np.maximum(table.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    cards = "unseen" if run.lesson.unseen else "training"
    axes.set(title=f"Answers to {table.sum():,} {cards} cards", xlabel="Answered", ylabel="Shown")
    axes.grid(False)
    if len(table) > MOST_NAMED_CLASSES:
        return
    names = [name if len(name) <= 16 else f"{name[:15]}…" for name in run.machine.classes]
    size = 10 if len(table) <= 12 else 7
    slant = 90 if sum(map(len, names)) > 40 else 0
    axes.set_xticks(
        range(len(names) + 1), [*names, "none" if size == 10 else "–"], rotation=slant, size=size
    )
    axes.set_yticks(range(len(names)), names, size=size)
    for row, column in np.argwhere(table):
        colour = "white" if shares[row, column] > 0.5 else INK
        axes.text(
            column, row, table[row, column], ha="center", va="center", color=colour, size=size - 1
        )
