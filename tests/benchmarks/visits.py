"""`python -m tests.benchmarks.visits FILE --visitors N`: real people's drawings, as touches."""

import gzip
import json
import random
from collections import defaultdict
from pathlib import Path
from statistics import mean

import click

from tests.exhibit.visitor import Visitor

MORE = 3  # drawings of the first shape, while the second is neglected


def read_groups(path):
    """For each group, the drawings of each of its shapes."""
    groups = defaultdict(lambda: defaultdict(list))
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        for drawing in map(json.loads, filter(str.strip, file)):
            groups[drawing["group"]][drawing["shape"]].append(drawing["strokes"])
    return [list(shapes.values()) for shapes in groups.values()]


def guesses(visitor, strokes, label):
    """Whether it names a drawing rightly. The question is left unanswered, so it learns nothing."""
    visitor.hand_in(strokes)
    right = visitor.scene.visit.guess == label
    visitor.tap("wipe")
    return right


def visit(first, second):
    """The shares right: of a first guess at each shape, and of two at the neglected one."""
    visitor = Visitor("teach", size=(1920, 1080))
    visitor.hand_in(first.pop())
    visitor.hand_in(second.pop())
    at_first = [guesses(visitor, shape.pop(), label) for label, shape in enumerate((first, second))]
    for _ in range(MORE):
        visitor.teach(first.pop(), 0)
    return mean(at_first), mean(guesses(visitor, second.pop(), 1) for _ in range(2))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--visitors", default=300, type=click.IntRange(1), show_default=True)
@click.option(
    "--seed", default=0, show_default=True, help="Chooses the visitors and their drawings."
)
def main(file, visitors, seed):
    """Each visitor takes a group, two of its shapes, and different drawings of each.

    FILE, which may be gzipped, has a JSON line for each drawing: its group, its shape, and its
    strokes, each a list of [x, y] from 0 to 1 across and down the pad. A shape needs five drawings.
    """
    groups, rng, shares = read_groups(file), random.Random(seed), []
    for _ in range(visitors):
        shapes = rng.sample(rng.choice(groups), 2)
        shares.append(visit(*(rng.sample(drawings, MORE + 2) for drawings in shapes)))
    first_guess, neglected = map(mean, zip(*shares, strict=True))
    print(json.dumps({"visitors": visitors, "first_guess": first_guess, "neglected": neglected}))


if __name__ == "__main__":
    main()
