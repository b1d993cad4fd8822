"""A program is a TOML file of settings, with a line of description."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simulator.errors import PerceptronError, suggest
from simulator.settings import Settings
from simulator.shipped import shipped
from simulator.validation import read_toml


@dataclass(frozen=True)
class Program:
    name: str
    description: str
    settings: Settings


def program_names() -> list[str]:
    return sorted(path.stem for path in shipped("programs").glob("*.toml"))


def load_program(program: str | Path, /, **changes: Any) -> Program:
    """A shipped program by name, or a TOML file by path, with any settings changed."""
    path = _find(str(program))
    keys = read_toml(path)
    description = str(keys.pop("description", ""))
    try:
        return Program(path.stem, description, Settings(**keys | changes))
    except PerceptronError as error:
        source = f"{program}, with {', '.join(changes)} changed" if changes else program
        raise PerceptronError(f"{source}: {error}") from None


def _find(program: str) -> Path:
    if program.lower() in program_names():
        return shipped("programs") / f"{program.lower()}.toml"
    if Path(program).suffix or Path(program).is_file():
        return Path(program)
    raise PerceptronError(f"There is no program {program}. {suggest(program, program_names())}")
