"""`perceptron 704`: the computer and its assembler, for programs of your own."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simulator.cli.common import (
    INPUT_FILE,
    OUTPUT_FILE,
    json_option,
    note,
    print_json,
    refuse_overwriting,
)
from simulator.errors import PerceptronError, suggest
from simulator.shipped import shipped
from simulator.wording import counted, duration

if TYPE_CHECKING:
    from simulator.ibm704.computer import Computer
    from simulator.ibm704.sap import Assembly

DEFAULT_LIMIT = 100_000_000  # 42 minutes of a real 704


class SourceOrDeck(click.Path):
    """A file; or, if there is none of that name, a source that comes with the package."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        sources = {path.stem: path for path in sorted(shipped("programs").glob("*.sap"))}
        if not Path(value).is_file() and value.lower().removesuffix(".sap") in sources:
            return sources[value.lower().removesuffix(".sap")]
        if not Path(value).exists() and not Path(value).suffix:
            self.fail(f"There is no file or source {value}. {suggest(value, sources)}", param, ctx)
        return Path(str(INPUT_FILE.convert(value, param, ctx)))


@click.group("704")
def ibm704() -> None:
    """Assemble and run programs on an IBM 704.

    \b
    Example:
      perceptron 704 run hello
    """


@ibm704.command()
@click.argument("source", type=SourceOrDeck())
@click.option("--listing", type=OUTPUT_FILE, help="Write the listing here, not to the terminal.")
@click.option("--deck", type=OUTPUT_FILE, help="Punch a .cbn deck, with its loader in front.")
@json_option
def assemble(source: Path, listing: Path | None, deck: Path | None, as_json: bool) -> None:
    """Assemble a SAP source, and list it.

    SOURCE is a file, or one of ours by name: hello, root, loader or perceptron.

    \b
    Example:
      perceptron 704 assemble hello --deck hello.cbn
    """
    from simulator.files import write_text
    from simulator.ibm704.cards import write_deck
    from simulator.ibm704.loader import loadable_deck
    from simulator.ibm704.word import octal_words

    refuse_overwriting([source], [listing, deck])
    program = _assembled(source)
    if deck:
        write_deck(deck, loadable_deck(program))
    if listing:
        write_text(listing, program.listing)
    if as_json:
        print_json({"start": f"{program.start:05o}", "words": octal_words(program.words)})
    elif listing or deck:
        click.echo(f"{counted(len(program.words), 'word')}, starting at {program.start:05o}.")
    else:
        click.echo(program.listing, nl=False)


@ibm704.command()
@click.argument("files", metavar="FILE...", type=SourceOrDeck(), nargs=-1, required=True)
@click.option("--punch", type=OUTPUT_FILE, help="Keep the punched cards, as a .cbn deck.")
@click.option("--trace", is_flag=True, help="Show every instruction, and the registers after it.")
@click.option(
    "--switch",
    "switches",
    type=click.IntRange(1, 6),
    multiple=True,
    help="Put this sense switch down; repeatable.",
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=DEFAULT_LIMIT,
    help=f"Stop after this many instructions. [default: {DEFAULT_LIMIT:,}]",
)
@json_option
def run(
    files: tuple[Path, ...],
    punch: Path | None,
    trace: bool,
    switches: tuple[int, ...],
    limit: int,
    as_json: bool,
) -> None:
    """Run a .sap source, or press Load Cards on .cbn decks.

    Decks that follow a source wait in the reader as its data.

    \b
    Example:
      perceptron 704 run root --trace
    """
    from simulator.ibm704.cards import deck_of, read_deck, write_deck
    from simulator.ibm704.computer import Computer
    from simulator.ibm704.word import octal_words

    refuse_overwriting(files, [punch])
    program = _assembled(files[0]) if files[0].suffix.lower() == ".sap" else None
    computer = Computer(read_deck(files[1:] if program else files))
    computer.switches = [number in switches for number in range(1, 7)]
    if program:
        computer.deposit(program.words, program.start)
    elif computer.reader.ran_out:
        raise PerceptronError(f"{files[0]} is empty: there is no card to load.")
    else:
        computer.load_cards()
    try:
        _run_to_halt(computer, program, limit, trace, as_json)
    finally:
        for line in () if as_json else computer.printer.lines:
            click.echo(line)
    if punch:
        write_deck(punch, deck_of(computer.punch.cards))
    elif computer.punch.cards:
        note(f"Cards punched: {len(computer.punch.cards):,}. Keep them with --punch FILE.")
    if as_json:
        core = octal_words({address: word for address, word in enumerate(computer.core) if word})
        counts = {"instructions": computer.instructions, "cycles": computer.cycles}
        paper = {"seconds": computer.seconds, "printed": computer.printer.lines}
        print_json(counts | paper | {"core": core})
    else:
        work = counted(computer.instructions, "instruction"), counted(computer.cycles, "cycle")
        note(
            f"Halted at {computer.location:05o} after {' and '.join(work)}: "
            f"about {duration(computer.seconds)} on a real 704."
        )
    if mishap := _mishap(computer, program):
        note(mishap)


def _mishap(computer: "Computer", program: "Assembly | None") -> str | None:
    """Why the machine halted, if the programmer may not have meant it to."""
    from simulator.ibm704.instructions import identify

    instruction = identify(computer.instruction)
    line = program.line_at.get(computer.location) if program else None
    if instruction and instruction.mnemonic in ("DVH", "FDH"):
        return "The halt was a divide check: the divisor was zero, or too small for the dividend."
    if line and line.statement.operation in ("DEC", "OCT", "BCD"):
        return f"It ran into the data on line {line.number}, and took that for a halt."
    if computer.instruction or (line and line.statement.operation):
        return None
    return f"It ran into empty core{'' if program else ', or an HTR 0'}: a word of zeros halts."


def _assembled(source: Path) -> "Assembly":
    from simulator.ibm704.sap import assemble_file

    program = assemble_file(source)
    for warning in program.warnings:
        note(warning)
    return program


def _run_to_halt(
    computer: "Computer", program: "Assembly | None", limit: int, trace: bool, as_json: bool
) -> None:
    from simulator.ibm704.loader import check_loading
    from simulator.ibm704.trace import HEADING, trace_line

    lines = program.line_at if program else {}
    try:
        if trace:
            click.echo(HEADING, err=as_json)
        while not computer.halted and computer.instructions < limit:
            computer.run(1 if trace else limit)
            if trace:
                at = computer.location
                as_written = program and program.words.get(at) == computer.instruction
                source = lines[at].statement.code if as_written else None
                click.echo(trace_line(computer, at, source), err=as_json)
        if not computer.halted:
            raise PerceptronError(
                f"The 704 was still running, at {computer.location:05o}, after "
                f"{counted(limit, 'instruction')}. If it is meant to take longer, raise --limit."
            )
    except PerceptronError as error:
        if program and computer.location in lines:
            where = f"{program.name}, line {lines[computer.location].number}"
            raise PerceptronError(f"{where}: {error}") from None
        raise
    check_loading(computer)
