"""Reading files within a limit, and writing them whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from simulator.errors import PerceptronError

MEGABYTE = 1_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise PerceptronError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise PerceptronError(f"{path} is larger than the limit of {limit / MEGABYTE:g} MB.")
    return content


def read_text(path: Path, limit: int, save_as: str = "UTF-8") -> str:
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise PerceptronError(f"{path} is not UTF-8 text. Save it as {save_as}.") from None


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path` and then take its place, so that a failure leaves the old file whole."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise PerceptronError(f"Cannot write {path}: it is not an ordinary file.")
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():  # a private file stays private
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise PerceptronError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode())
