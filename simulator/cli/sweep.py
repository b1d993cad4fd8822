"""`perceptron sweep`: one program, with settings varied, over many seeds."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from simulator.cli import common
from simulator.cli.common import OUTPUT_FILE, PLOT_FILE, note
from simulator.errors import PerceptronError
from simulator.wording import counted

if TYPE_CHECKING:
    from simulator.experiments.sweep import Grid


@click.command()
@click.argument("program")
@click.option(
    "--vary",
    metavar="KEY=A,B,C",
    multiple=True,
    help="A setting and its values; repeatable. Every combination is run.",
)
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    default=10,
    help="Seeds for each combination, counted up from --seed. [default: 10]",
)
@common.seed_option
@common.set_option
@click.option("--out", type=OUTPUT_FILE, help="A CSV file of the runs, to write or to go on from.")
@click.option("--plot", type=PLOT_FILE, help="Draw the means as PNG, SVG or PDF.")
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. [default: one a core]")
@click.option("--cluster", metavar="ADDRESS", help="Send the runs to this Dask scheduler.")
@common.json_option
def sweep(
    program: str,
    vary: tuple[str, ...],
    runs: int,
    seed: int,
    changes: dict[str, str],
    out: Path | None,
    plot: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Vary a program's settings, over many seeds.

    If a sweep is interrupted, the same command goes on from its finished runs.

    \b
    Example:
      perceptron sweep e-x --vary a_units=32,128,512 --vary gain=alpha,gamma --plot e-x.png
    """
    from simulator.experiments.program import load_program
    from simulator.experiments.sweep import Grid, summary
    from simulator.experiments.sweep import sweep as carry_out

    loaded = load_program(program)
    common.refuse_overwriting([loaded.path], [out, plot])
    grid = Grid(loaded.settings, _values(vary), runs, seed, changes)
    if plot:
        from simulator.experiments.sweep.plot import plot_sweep, refuse_undrawable

        refuse_undrawable(grid)
    kept = out or _stopgap(grid)
    try:
        with common.progress(counted(len(grid), "run")) as report:
            results = carry_out(grid, kept, jobs, cluster, report)
    except (KeyboardInterrupt, PerceptronError) as stop:
        if not out:
            _leave_stopgap(kept)
        elif isinstance(stop, KeyboardInterrupt):
            _say_kept(kept)
        raise
    if results.resumed:
        note(f"{kept} already had {results.resumed:,} of {counted(len(grid), 'run')}.")
    if plot:
        plot_sweep(results, loaded.title, plot)
    if as_json:
        common.print_json(summary.as_document(results))
    else:
        click.echo("\n".join([loaded.title, *summary.as_table(results)]))
    if not out:
        kept.unlink(missing_ok=True)


def _values(vary: tuple[str, ...]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for key, listed in map(common.split_pair, vary):
        values.setdefault(key, []).extend(filter(None, map(str.strip, listed.split(","))))
    return values


def _stopgap(grid: "Grid") -> Path:
    """Where a sweep with no --out keeps its runs until it ends. The name is its own."""
    from hashlib import sha256

    from simulator.experiments.record import versions

    digest = sha256(repr((grid.points, grid.seeds, versions())).encode()).hexdigest()
    return Path(f"unfinished-sweep-{digest[:8]}.csv")


def _leave_stopgap(path: Path) -> None:
    with suppress(OSError):
        if path.read_bytes().count(b"\n") > 1:
            _say_kept(path)
        else:
            path.unlink()


def _say_kept(path: Path) -> None:
    note(f"\nThe finished runs are kept in {path}, for the same command to go on from.")
