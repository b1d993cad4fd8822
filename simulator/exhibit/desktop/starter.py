"""A curator's own copies of the files that they may want to edit."""

import re
import sys
from pathlib import Path

from simulator.errors import PerceptronError
from simulator.files import write_text
from simulator.shipped import shipped


def write_starter(folder: Path) -> list[Path]:
    """Nothing that is there already is replaced."""
    assets = shipped("assets")
    tops = [*sorted((assets / "kiosk").iterdir()), assets / "talk.toml"]
    copies = {folder / path.name: path for path in tops} | {
        folder / "languages" / path.name: path for path in sorted(assets.glob("languages/*.toml"))
    }
    if taken := [copy for copy in copies if copy.exists()]:
        raise PerceptronError(f"{taken[0]} is there already. Choose a new folder.")
    try:
        (folder / "languages").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PerceptronError(f"Cannot write {folder}: {error.strerror}.") from None
    blanks = {"@PYTHON@": sys.executable, "@CONFIG@": str(folder.resolve() / "exhibit.toml")}
    for copy, original in copies.items():
        text = original.read_text(encoding="utf-8")
        if original.parent.name == "languages":
            # As comments, so that a line which the curator leaves alone follows each new release.
            text = re.sub(r"(?m)^(?=[\w.-]+ = )", "# ", text)
        for blank, path in blanks.items():
            text = text.replace(blank, _for_systemd(path))
        write_text(copy, text)
    return list(copies)


def _for_systemd(path: str) -> str:
    """One word of a unit's command line, whatever is in it."""
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$", "\n": "\\n"}
    return f'"{path.translate(str.maketrans(escapes))}"'
