import io
import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator import Perceptron, PerceptronError, Settings, load_machine, save_machine
from tests.machine.naive import small_settings


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("saved")


@pytest.fixture(scope="module")
def small(folder):
    machine = Perceptron(Settings(a_units=12), ["über", "=1+1"])
    machine.learn(np.eye(20), 1)
    save_machine(machine, folder / "small.mark1")
    return machine, folder / "small.mark1"


def with_header(source, target, **changes):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "machine.json":
                content = json.dumps(json.loads(content) | changes)
            new.writestr(name, content)
    return target


@given(small_settings(), st.integers(0, 999))
def test_a_loaded_machine_goes_on_exactly_as_the_saved_one(folder, chosen, seed):
    rng = np.random.default_rng(seed)
    stimuli, labels = rng.random((20, chosen.height, chosen.width)) < 0.5, rng.integers(3, size=20)
    machine = Perceptron(chosen, "abc", seed)
    machine.train(stimuli[:10], labels[:10])
    save_machine(machine, folder / "m.mark1")
    loaded = load_machine(folder / "m.mark1")
    assert (loaded.settings, loaded.classes) == (chosen, machine.classes)
    assert (loaded.train(stimuli, labels) == machine.train(stimuli, labels)).all()
    assert (loaded.values == machine.values).all()


def test_no_damaged_byte_changes_the_machine_in_silence(small, tmp_path):
    machine, path = small
    content, damaged = path.read_bytes(), tmp_path / "damaged.mark1"
    for place in range(0, len(content), 3):
        damaged.write_bytes(content[:place] + bytes([content[place] ^ 0x55]) + content[place + 1 :])
        try:
            loaded = load_machine(damaged)
        except PerceptronError as error:
            assert "damaged.mark1" in str(error)
        else:
            assert (loaded.settings, loaded.classes) == (machine.settings, machine.classes)
            assert (loaded.values == machine.values).all()
            assert (loaded.plugboard.excitatory == machine.plugboard.excitatory).all()


def test_a_newer_file_is_refused_by_name(small, tmp_path):
    with pytest.raises(PerceptronError, match=r"next\.mark1.*newer release"):
        load_machine(with_header(small[1], tmp_path / "next.mark1", version=2))


@pytest.mark.parametrize(
    "changes",
    [{"classes": "ab"}, {"settings": {"a_units": 10**9}}, {"settings": {}}, {"version": "1"}],
)
def test_a_header_that_does_not_fit_is_refused(small, tmp_path, changes):
    with pytest.raises(PerceptronError, match=r"odd\.mark1"):
        load_machine(with_header(small[1], tmp_path / "odd.mark1", **changes))


def test_numpy_reads_the_arrays_without_us(small):
    assert (np.load(small[1])["values"] == small[0].values).all()


def test_a_machine_saved_in_format_1_still_opens_and_answers_as_it_did():
    # Never save this file afresh: it stands for the machines that people have kept.
    machine = load_machine(Path(__file__).parent / "fixtures" / "version-1.mark1")
    assert machine.classes == ("E", "X", "O")
    assert (machine.settings.a_units, machine.settings.responses_per_unit) == (24, 2)
    assert machine.look(np.tri(8)).sums.tolist() == [284410, 608799, 915965]
    assert machine.respond([np.tri(8, k=k) for k in range(-4, 5)]).tolist() == [
        -1,
        2,
        2,
        2,
        2,
        2,
        2,
        2,
        2,
    ]


def test_the_same_machine_makes_the_same_bytes(small, tmp_path):
    save_machine(load_machine(small[1]), tmp_path / "again.mark1")
    assert (tmp_path / "again.mark1").read_bytes() == small[1].read_bytes()


def npy(array, **claims):
    file, array = io.BytesIO(), np.asarray(array)
    np.lib.format.write_array_header_1_0(
        file, np.lib.format.header_data_from_array_1_0(array) | claims
    )
    return file.getvalue() + array.tobytes()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("values.npy", npy([0] * 12, shape=(10**12,))),
        ("values.npy", npy([0] * 12, descr="|O")),
        ("values.npy", npy([0.5] * 12)),
        ("values.npy", npy([64 << 16] * 12)),
        ("values.npy", npy([0] * 100_000)),
        ("excitatory.npy", npy(np.full((12, 10), 400))),
        ("inhibitory.npy", npy(np.full((12, 10), -1))),
        ("machine.json", b"[" * 100_000),
        ("machine.json", b"[]"),
    ],
    ids=range(9),
)
def test_a_part_that_no_machine_could_have_is_refused(small, tmp_path, name, content):
    with ZipFile(small[1]) as old, ZipFile(tmp_path / "odd.mark1", "w") as new:
        for member in old.namelist():
            new.writestr(member, content if member == name else old.read(member))
    with pytest.raises(PerceptronError, match=r"odd\.mark1.*damaged"):
        load_machine(tmp_path / "odd.mark1")


@given(st.integers(0, 10**6))
def test_a_file_cut_short_is_refused(small, folder, length):
    content = small[1].read_bytes()
    (folder / "short.mark1").write_bytes(content[: length % len(content)])
    with pytest.raises(PerceptronError, match=r"short\.mark1"):
        load_machine(folder / "short.mark1")
