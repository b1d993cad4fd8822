import json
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
