"""A saved machine: a zip of one JSON header and a few NumPy arrays. See docs/formats.md."""

import json
import zlib
from collections.abc import Iterable
from math import prod
from pathlib import Path
from tokenize import TokenError
from typing import NoReturn, Self
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from simulator import fixed
from simulator.arrays import Bools, Ints
from simulator.errors import PerceptronError
from simulator.files import MEGABYTE, writing
from simulator.machine import Perceptron
from simulator.machine.plugboard import Plugboard
from simulator.machine.reinforcement import Rule
from simulator.settings import Settings

FORMAT, VERSION = "mark1-perceptron machine", 2
HEADER = "machine.json"
ANSWERING = "look", "respond", "activity", "answer", "signals"
LEARNING = "learn", "train", "train_on_activity", "reinforce", "tally"
HEADER_LIMIT = 10 * MEGABYTE
NPY_HEADER_LIMIT = 10_000
UNPACKED_LIMIT = 1500 * MEGABYTE  # above the largest machine that the settings allow

# What zipfile, json and NumPy raise between them, on bytes that are not what they expect.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, TokenError, SyntaxError),
    *(KeyError, TypeError, ValueError, OverflowError, MemoryError),
)


class AbsentRule(Rule):
    """Stands for the rule that a saved machine learned by, so that no other takes its place."""

    @classmethod
    def named(cls, name: str) -> Self:
        def refuse(*_: object) -> NoReturn:
            raise PerceptronError(
                f"This machine learned by a rule of your own, {name!r:.80}, which its file cannot "
                "hold. To teach it more, give that with --rule, or load_machine(path, rule)."
            )

        refuse.__name__ = name
        return cls(refuse, refuse)

    @property
    def name(self) -> str:
        return self.whom.__name__


def save_machine(machine: Perceptron, path: Path | str) -> None:
    if _replaced(machine, ANSWERING):
        raise PerceptronError(
            f"A saved machine holds no code, and {type(machine).__name__} answers in its own way."
        )
    own = type(machine).__name__ if _replaced(machine, LEARNING) else None
    header = {
        "format": FORMAT,
        "version": VERSION,
        "settings": machine.settings.model_dump(),
        "rule": own or (machine.own_rule and machine.own_rule.name),
        "classes": machine.classes,
        "pairing": None if machine.pairing is None else machine.pairing.tolist(),
        "units_removed": machine.plugboard.removed is not None,
        "wires_cut": machine.plugboard.cut is not None,
    }
    arrays = {
        "excitatory": machine.plugboard.excitatory,
        "inhibitory": machine.plugboard.inhibitory,
        "values": machine.values,
        "feeds": machine.rack.feeds,
        "removed": machine.plugboard.removed,
        "cut": machine.plugboard.cut,
    }
    with writing(Path(path)) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(ZipInfo(HEADER), json.dumps(header, indent=1))
        for name, array in arrays.items():
            if array is not None:
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, array.astype("<i8", copy=False), allow_pickle=False)


def load_machine(path: Path | str, rule: Rule | None = None) -> Perceptron:
    """One that learned by a rule of the user's own answers, but learns only if given a rule."""
    try:
        with ZipFile(path) as archive:
            return _unpack(archive, rule)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise PerceptronError(f"Cannot read {path}: {error.strerror}.") from None
    except PerceptronError as error:
        raise PerceptronError(f"Cannot load {path}: {error}") from None
    except _DAMAGE:
        raise PerceptronError(f"{path} is damaged, or is not a saved machine.") from None


def _unpack(archive: ZipFile, rule: Rule | None) -> Perceptron:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > UNPACKED_LIMIT or archive.getinfo(HEADER).file_size > HEADER_LIMIT:
        raise PerceptronError("it unpacks to more than any machine needs.")
    header = json.loads(archive.read(HEADER))
    _require(header["format"] == FORMAT and header["version"] >= 1, "header")
    if header["version"] > VERSION:
        raise PerceptronError(
            f"a newer release saved it (format {header['version']}; this one reads {VERSION}). "
            "Upgrade mark1-perceptron."
        )
    settings, classes = Settings(**header["settings"]), header["classes"]
    _require(isinstance(classes, list) and all(isinstance(c, str) for c in classes), "classes")

    def wires(name: str, each: int, ends: int) -> Ints:
        return _array(archive, name, (settings.a_units, each), 0, ends - 1)

    def damage(key: str, name: str, *each: int) -> Bools | None:
        shape = settings.a_units, *each
        return _array(archive, name, shape, 0, 1) > 0 if header.get(key) else None

    plugboard = Plugboard(
        wires("excitatory", settings.excitatory, settings.photocells),
        wires("inhibitory", settings.inhibitory, settings.photocells),
        settings.threshold,
        damage("units_removed", "removed"),
        damage("wires_cut", "cut", settings.excitatory + settings.inhibitory),
    )
    overlapping = settings.responses_per_unit > 1 or "feeds.npy" in archive.namelist()
    feeds = wires("feeds", settings.responses_per_unit, len(classes)) if overlapping else None
    if rule is None and (name := header.get("rule")):
        rule = AbsentRule.named(str(name))
    machine = Perceptron(settings, classes, plugboard=plugboard, feeds=feeds, rule=rule)
    if (pairing := header.get("pairing")) is not None:
        _require(sorted(pairing) == list(range(len(classes))), "pairing")
        machine.pairing = np.array(pairing, dtype=np.int64)
    furthest = min(settings.stop or fixed.LARGEST, fixed.LARGEST)
    machine.rack.values = _array(archive, "values", machine.values.shape, -furthest, furthest)
    return machine


def _replaced(machine: Perceptron, methods: Iterable[str]) -> bool:
    bound = ((getattr(machine, name), getattr(Perceptron, name)) for name in methods)
    return any(getattr(theirs, "__func__", None) is not ours for theirs, ours in bound)


def _array(archive: ZipFile, name: str, shape: tuple[int, ...], least: int, most: int) -> Ints:
    _require(archive.getinfo(f"{name}.npy").file_size <= 8 * prod(shape) + NPY_HEADER_LIMIT, name)
    with archive.open(f"{name}.npy") as member:
        array: Ints = np.lib.format.read_array(member, allow_pickle=False)
        _require(not member.read(1), name)  # reaching the end makes zipfile check the CRC
    _require(array.shape == shape and array.dtype == "<i8", name)
    _require(bool(((least <= array) & (array <= most)).all()), name)
    return array.astype(np.int64, copy=False)


def _require(sound: bool, part: str) -> None:
    if not sound:
        raise PerceptronError(f"it is damaged, in its {part}.")
