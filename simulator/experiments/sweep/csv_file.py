"""A sweep's CSV file, which is also how it remembers its finished runs.

Every row carries all its settings, so a file can be told from another sweep's by reading it.
Rows are added as runs finish, and put in order at the end.
"""

import csv
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from simulator.errors import PerceptronError
from simulator.experiments.record import versions
from simulator.experiments.sweep.grid import Grid, Task, spelt
from simulator.experiments.sweep.results import Outcome
from simulator.experiments.tables import csv_line, write_csv
from simulator.files import MEGABYTE, read_text

LIMIT = 200 * MEGABYTE
OWN = {"data_checksum": "pictures", "rule": "a rule", "wiring": "a wiring"}  # by their columns


class SweepFile:
    def __init__(self, path: Path, grid: Grid) -> None:
        self.path, self.grid = path, grid
        self.versions = versions()
        """Ours; or, once it has been read, those of another release that wrote the file."""
        self._cells = [
            {key: spelt(v) for key, v in point} | grid.provenance(place)
            for place, point in enumerate(grid.points)
        ]
        self._common = [*(key for key in self._cells[0] if key not in grid.varied), *self.versions]
        self._columns = [*grid.varied, "seed", *Outcome.model_fields, *self._common]
        self._points = {self._varied(cells): place for place, cells in enumerate(self._cells)}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The file itself is replaced as it is written, so the lock is one beside it."""
        target = self.path.resolve()
        lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise PerceptronError(
                f"Another sweep is writing {self.path}. Wait for it, or name another file."
            ) from None
        except OSError as error:
            raise PerceptronError(f"Cannot write {self.path}: {error.strerror}.") from None
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses, but removes it on release
                Path(lock.lock_file).unlink()
            lock.release()

    def read(self) -> dict[Task, Outcome]:
        """The runs already in the file, unless it holds anything that writing would lose."""
        if not self.path.is_file() or not self.path.stat().st_size:
            return {}
        try:
            return self._parse(read_text(self.path, LIMIT))
        except (PerceptronError, csv.Error) as error:
            raise PerceptronError(
                f"{self.path} is not this sweep's, and is left as it is: "
                f"{str(error).removesuffix('.')}. Name another file, or delete this one."
            ) from None

    def write(self, outcomes: Mapping[Task, Outcome]) -> None:
        rows = (self._row(task, outcomes[task]) for task in sorted(outcomes))
        write_csv(self.path, self._columns, rows)

    def add(self, task: Task, outcome: Outcome) -> None:
        row = self._row(task, outcome)
        unwritten = csv_line(row[column] for column in self._columns).encode()
        try:
            with self.path.open("ab", buffering=0) as file:
                end = file.tell()
                try:
                    while unwritten:
                        unwritten = unwritten[file.write(unwritten) :]
                except OSError:
                    file.truncate(end)  # a full disk leaves no half row
                    raise
        except OSError as error:
            raise PerceptronError(f"Cannot write {self.path}: {error.strerror}.") from None

    def _row(self, task: Task, outcome: Outcome) -> dict[str, object]:
        return {**self._cells[task.point], "seed": task.seed, **dict(outcome), **self.versions}

    def _varied(self, cells: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(cells[key] for key in self.grid.varied)

    def _parse(self, text: str) -> dict[Task, Outcome]:
        lines = text.splitlines()
        reader = csv.reader(lines)
        header = next(reader, [])
        optional = {key for key, field in Outcome.model_fields.items() if not field.is_required()}
        for key, what in OWN.items():
            if (key in header) != (key in self._columns) and "seed" in header:
                raise PerceptronError(
                    f"it was made with{'out' * (key not in header)} {what} of your own"
                )
        if sorted([*header, *optional - {*header}]) != sorted(self._columns):
            raise PerceptronError("its first line does not name a sweep's columns, with commas")
        outcomes: dict[Task, Outcome] = {}
        for cells in filter(any, reader):
            try:
                if len(cells) != len(header):
                    raise PerceptronError(f"has {len(cells)} cells, not {len(header)}")
                row = dict(zip(header, cells, strict=True))
                if not outcomes and row["version"] != self.versions["version"]:
                    self.versions = {key: row[key] for key in self.versions}
                outcomes[self._task(row)] = _outcome(row)
            except PerceptronError as error:
                last = reader.line_num == len(lines) and not text.endswith(("\r", "\n"))
                if not (last and self._cut_short(cells, header)):
                    raise PerceptronError(f"line {reader.line_num} {error}") from None
        return outcomes

    def _cut_short(self, cells: list[str], header: list[str]) -> bool:
        """A power cut can leave half a row, whose run is simply done again."""
        ending = self.versions.get(header[-1], "")
        return len(cells) < len(header) or (ending != cells[-1] and ending.startswith(cells[-1]))

    def _task(self, row: Mapping[str, str]) -> Task:
        point = self._points.get(self._varied(row))
        if point is None:
            found = ", ".join(f"{key}={row[key]:.40}" for key in self.grid.varied)
            raise PerceptronError(f"has {found}, which this sweep leaves out")
        for key in self._common:
            wanted = self.versions.get(key) or self._cells[point][key]
            if key in OWN and row[key] != wanted:
                raise PerceptronError(f"was made with {OWN[key]} that you have changed since")
            if row[key] != wanted and key != "data":  # the pictures may have been moved
                raise PerceptronError(f"has {key}={row[key]:.40}, where this sweep has {wanted}")
        try:
            return Task(point, self.grid.seeds[self.grid.seeds.index(int(row["seed"]))])
        except ValueError:
            raise PerceptronError(
                f"has seed {row['seed']:.40}, which this sweep leaves out"
            ) from None


def _outcome(row: Mapping[str, str]) -> Outcome:
    cells: dict[str, Any] = {key: row.get(key) or None for key in Outcome.model_fields}
    try:
        return Outcome(**cells)
    except PerceptronError as error:
        raise PerceptronError(f"has a damaged {error}") from None
