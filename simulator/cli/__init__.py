"""The `perceptron` command. Each command imports what it needs as it runs, so --help is quick."""

import io
import signal
import sys
from typing import Any

import click

from simulator import __version__
from simulator.cli import (
    common,
    exhibit,
    ibm704,
    listing,
    pictures,
    reproduce,
    run,
    sweep,
    unit,
    web,
)
from simulator.errors import NoDisplayError, PerceptronError


class Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):  # a pipe on Windows would have no θ or █
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # As an exception, so that a file that is half written is taken away.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PerceptronError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException(
                "This computer has too little memory for that. Use fewer A-units or pictures."
            ) from None


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="mark1-perceptron %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Rosenblatt's perceptron, alive again. With no command, it opens the window.

    \b
    Example:
      perceptron run left-right
    """
    if context.invoked_subcommand is None:
        try:
            context.invoke(exhibit.exhibit)
        except NoDisplayError as error:
            common.note(f"{error} Running left-right in the terminal instead.\n")
            context.invoke(run.run, program="left-right")


main.add_command(exhibit.exhibit)
main.add_command(web.web)
main.add_command(listing.listing)
main.add_command(run.run)
main.add_command(run.train)
main.add_command(pictures.classify)
main.add_command(pictures.see)
main.add_command(unit.unit)
main.add_command(ibm704.ibm704)
main.add_command(sweep.sweep)
main.add_command(reproduce.reproduce)
