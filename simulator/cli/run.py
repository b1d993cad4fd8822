"""`perceptron run` and `perceptron train`: one experiment, on our cards or the user's."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simulator.cli import common
from simulator.cli.common import INPUT, INPUT_FILE, OUTPUT_FILE, PLOT_FILE, note, progress
from simulator.wording import counted

if TYPE_CHECKING:
    from simulator.experiments.lesson import Lesson
    from simulator.experiments.record import Run


def experiment_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        common.seed_option,
        common.set_option,
        click.option(
            "--engine",
            type=click.Choice(["numpy", "704"], case_sensitive=False),
            default="numpy",
            show_default=True,
            help="Work on arrays, or on the emulated IBM 704. The numbers are the same.",
        ),
        click.option("--save", type=OUTPUT_FILE, help="Save the taught machine."),
        click.option("--plot", type=PLOT_FILE, help="Draw the run as PNG, SVG or PDF."),
        click.option("--deck", type=OUTPUT_FILE, help="Write the whole 704 job as a .cbn deck."),
        common.json_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("program")
@experiment_options
def run(program: str, seed: int = 0, changes: dict[str, str] | None = None, **outputs: Any) -> None:
    """Run one experiment, by name or from a TOML file.

    \b
    Example:
      perceptron run square-circle --set shift=1 --plot curve.png
    """
    from simulator.experiments.lesson import Lesson
    from simulator.experiments.program import load_program

    loaded = load_program(program, **changes or {})
    _refuse_overwriting([loaded.path], outputs)
    _carry_out(Lesson.generated(loaded.settings, seed), loaded.title, {}, **outputs)


@click.command()
@click.argument("data", type=INPUT)
@common.idx_options
@click.option("--test", type=INPUT, help="Pictures to test on; else a fifth is held out.")
@click.option("--test-labels", type=INPUT_FILE, help="The labels of an IDX file given as --test.")
@click.option(
    "--preset",
    type=click.Choice(["mark1", "unlimited"], case_sensitive=False),
    default="mark1",
    show_default=True,
    help="The Mark I, or 4,000 units with a value for every response and no end stops.",
)
@common.frame_option
@experiment_options
def train(
    data: Path,
    labels: Path | None,
    transpose: bool,
    test: Path | None,
    test_labels: Path | None,
    preset: str,
    frame: str | None,
    seed: int,
    changes: dict[str, str],
    **outputs: Any,
) -> None:
    """Teach a machine your own pictures.

    DATA is a folder with a subfolder for each class, or an IDX file with --labels.

    \b
    Example:
      perceptron train my-pictures --save mine.mark1
    """
    from simulator.experiments.advice import accuracy_if_unlimited
    from simulator.experiments.run import plan
    from simulator.settings import PRESETS, reject_unused
    from simulator.stimuli import Stimuli

    if test_labels and not test:
        raise click.UsageError("--test-labels needs --test.")
    if test and test.is_file() and not test_labels:
        raise click.UsageError(f"--test {test} is a file: give its labels with --test-labels.")
    _refuse_overwriting([data, labels, test, test_labels], outputs)
    settings = PRESETS[preset].but(**changes | ({"frame": frame} if frame else {}))
    reject_unused(changes, "pictures and a test set" if test else "pictures", settings)
    any_idx, blank = bool(labels or test_labels), []

    def read(path: Path, its_labels: Path | None) -> Stimuli:
        turned = transpose and not (any_idx and path.is_dir())  # then it is meant for the other
        cards, its_blank = common.read_pictures(path, settings, its_labels, turned)
        blank.extend(its_blank)
        return cards

    lesson = plan(settings, seed, read(data, labels), read(test, test_labels) if test else None)
    finished = _carry_out(lesson, str(data), {"blank": blank}, **outputs)
    advise = note if outputs["as_json"] else click.echo
    if lesson.left_out:
        repeats = counted(lesson.left_out, "test picture")
        advise(f"Left out:       {repeats} repeating a taught one of the same class")
    if better := accuracy_if_unlimited(finished):
        advise(
            f"\nThe Mark I's size is holding this back: it has {settings.a_units:,} values in all. "
            f"In a quick try a larger machine got {better:.0%}. Use --preset unlimited."
        )


def _refuse_overwriting(inputs: list[Path | None], outputs: dict[str, Any]) -> None:
    common.refuse_overwriting(inputs, map(outputs.get, ("save", "plot", "deck")))


def _carry_out(
    lesson: "Lesson",
    title: str,
    document: dict[str, object],
    engine: str = "numpy",
    save: Path | None = None,
    plot: Path | None = None,
    deck: Path | None = None,
    as_json: bool = False,
) -> "Run":
    from simulator.cli import summary
    from simulator.experiments import run as numpy_engine
    from simulator.experiments.saved import save_machine
    from simulator.files import writing

    if deck:
        from simulator.experiments.engine704 import job_deck

        with writing(deck) as file:
            file.write(job_deck(lesson))
    printout = ""
    with progress("Learning") as report:
        if engine == "704":
            from simulator.experiments.engine704 import train_on_704

            finished, job = train_on_704(lesson, report)
            document |= {
                "instructions": job.instructions,
                "cycles": job.cycles,
                "printed": job.printed,
            }
            printout = summary.printout(job.printed, job.instructions, job.seconds)
        else:
            finished = numpy_engine.train(lesson, progress=report)
    if save:
        save_machine(finished.machine, save)
    if plot:
        from simulator.experiments.plots.run import plot_run

        plot_run(finished, title, plot)
    if as_json:
        common.print_json(summary.as_document(finished) | document)
    else:
        click.echo(f"{printout}{title}\n{summary.as_text(finished)}")
    return finished
