"""The `perceptron` command. Each command imports what it needs as it runs, so --help is quick."""

from typing import Any

import click

from simulator.cli import ibm704, pictures, reproduce, run, sweep, unit
from simulator.errors import PerceptronError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PerceptronError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Rosenblatt's perceptron, alive again."""


main.add_command(run.run)
main.add_command(run.train)
main.add_command(pictures.classify)
main.add_command(pictures.see)
main.add_command(unit.unit)
main.add_command(ibm704.ibm704)
main.add_command(sweep.sweep)
main.add_command(reproduce.reproduce)
