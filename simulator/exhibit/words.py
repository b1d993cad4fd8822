"""What visitors read: one TOML file a language, with `{names}` where the program fills in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from simulator.errors import PerceptronError, suggest
from simulator.shipped import shipped
from simulator.validation import read_toml

SHIPPED = shipped("assets") / "languages"
BLANK = re.compile(r"\{([^{}]*)\}")
LONGEST = 1000  # characters in one text


@dataclass(frozen=True, eq=False)
class Words:
    code: str
    texts: dict[str, str]
    """By dotted key. Whatever this language lacks is shown in English."""

    def __call__(self, key: str, /, **blanks: str | int) -> str:
        def fill(blank: re.Match[str]) -> str:
            given = blanks[blank[1]]
            return given if isinstance(given, str) else self.number(given)

        return BLANK.sub(fill, self.texts.get(key, english()[key]))

    @property
    def missing(self) -> list[str]:
        return [key for key in english() if key not in self.texts]

    def number(self, number: float, places: int = 0, sign: bool = False) -> str:
        return self.written(f"{number:{'+' if sign and number else ''},.{places}f}")

    def written(self, digits: str) -> str:
        """Python's way of writing numbers, put into this language's."""
        marks = {",": self("language.thousands"), ".": self("language.decimal"), "-": "−"}
        return "".join(marks.get(mark, mark) for mark in digits)

    def steps(self, steps: float) -> str:
        """A sum of values. A small one keeps a decimal, so that it does not pass for zero."""
        return self.number(steps, places=1 if 0 < abs(steps) < 10 else 0, sign=True)

    def percent(self, share: float) -> str:
        """Only a perfect score is rounded to 100."""
        return self("language.percent", number=min(round(100 * share), 99 + (share == 1)))


def printable(text: str) -> str:
    """A name from a user's file, made safe to set in type."""
    return "".join(mark if mark.isprintable() else " " for mark in text)


@cache
def english() -> dict[str, str]:
    return dict(_flatten(read_toml(SHIPPED / "en.toml")))


def load_words(code: str, folder: Path | None = None) -> Words:
    """A shipped language, reworded by the curator's file of the same name, or a new one."""
    files = [path for home in (SHIPPED, folder) if home for path in sorted(home.glob("*.toml"))]
    found = [path for path in files if path.stem.lower() == code]
    if not found:
        known = ", ".join(sorted({path.stem.lower() for path in files}))
        raise PerceptronError(f"There is no language {code}. Choose from: {known}.")
    return Words(code, {key: text for path in found for key, text in _read(path)})


def _read(path: Path) -> Iterator[tuple[str, str]]:
    for key, text in _flatten(read_toml(path)):
        if key not in english():
            raise PerceptronError(f"{path}: Unknown key {key}. {suggest(key, english())}")
        if not isinstance(text, str) or len(text) > LONGEST or "\0" in text:
            raise PerceptronError(f"{path}: {key} must be text of at most {LONGEST} characters.")
        allowed = BLANK.findall(english()[key])
        for blank in BLANK.findall(text):
            if blank not in allowed:
                offer = " ".join(f"{{{name}}}" for name in allowed) or "none"
                raise PerceptronError(f"{path}: {key} has no blank {{{blank}}}. It has {offer}.")
        yield key, text


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, entry in table.items():
        if isinstance(entry, dict) and prefix.count(".") < 3:
            yield from _flatten(entry, f"{prefix}{key.lower()}.")
        else:
            yield f"{prefix}{key.lower()}", entry
