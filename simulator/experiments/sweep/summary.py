"""A finished sweep, as a table for the terminal or as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from simulator.experiments.sweep.grid import spelt
from simulator.experiments.sweep.results import SCORES, Results


def as_document(results: Results) -> dict[str, object]:
    grid = results.grid
    means = {key: results.means(key) for key in SCORES}
    return {
        "settings": grid.points[0].model_dump(exclude=set(grid.varied)),
        "varied": {key: grid.values(key) for key in grid.varied},
        "runs": list(results.rows()),
        "means": [
            grid.at(point)
            | {key: (mean := means[key][point]) and asdict(mean) for key in SCORES}
            | {key: results.average(point, key) for key in ("unseen_cards", "baseline")}
            | {"learned": learned}
            | grid.provenance(point)
            for point, learned in enumerate(results.learned())
        ],
        "version": results.release,
        "numpy_version": results.numpy_release,
    }


def as_table(results: Results) -> Iterator[str]:
    rows = cells(results)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from (*heading(results), "")
    yield from ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def heading(results: Results) -> Iterator[str]:
    seeds = results.grid.seeds
    if len(seeds) == 1:
        yield f"One run each, with seed {seeds[0]}"
    else:
        yield f"Means over seeds {seeds[0]} to {seeds[-1]}, with 95% intervals"
    for part, identity in results.grid.provenance(0).items():
        if part in ("rule", "wiring"):
            yield f"With your {part} {identity.split()[0]}"
    yield results.caveat or "The baseline is what always answering the commonest class gets"
    if any(not outcome.unseen_cards for outcome in results.outcomes.values()):
        yield "Where there are no unseen cards, the score is on taught figures"


def cells(results: Results) -> list[list[str]]:
    """The headings, and then a row for each combination."""
    grid = results.grid
    shown = [key for key in SCORES if key != "retest_accuracy" or any(results.means(key))]
    columns = [[SCORES[key][0].capitalize(), *_cells(results, key)] for key in shown]
    columns.insert(1, ["Runs that learned all", *(f"{share:4.0%}" for share in results.learned())])
    rows = [[*grid.varied], *([*map(spelt, grid.at(p).values())] for p in range(len(grid.points)))]
    for row, *more in zip(rows, *columns, ["Baseline", *_baselines(results)], strict=True):
        row += more
    return rows


def _cells(results: Results, key: str) -> Iterator[str]:
    runs = len(results.grid.seeds)
    for point, mean in enumerate(results.means(key)):
        if mean is None:
            yield "  none"
            continue
        interval = "" if mean.low is None else f" ({mean.low:.1%} to {mean.high:.1%})"
        cards = sum(results.column(point, SCORES[key][1])) / mean.runs
        some = f" in {mean.runs} of {runs} runs" * (mean.runs < runs)
        figures = sum(results.column(point, "unseen_figures")) / mean.runs
        few = f" ({figures:,.0f} figures)" * (key == "test_accuracy" and 0 < figures < cards)
        yield f"{mean.mean:6.1%}{interval} of {cards:,.0f}{few}{some}"


def _baselines(results: Results) -> Iterator[str]:
    for point in range(len(results.grid.points)):
        baseline = results.average(point, "baseline")
        best = results.average(point, "accuracy") or 0
        yield "" if baseline is None else f"{baseline:6.1%}" + ", no better" * (best <= baseline)
