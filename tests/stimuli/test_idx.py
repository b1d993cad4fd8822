import gzip
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator import PerceptronError, Settings, read_stimuli
from tests.stimuli.scenes import ell, idx_header, write_idx

RETINAS = np.array([ell(), ell().T, ell()[::-1]])
PICTURES = idx_header(3, 20, 20) + (255 * RETINAS).astype(np.uint8).tobytes()
LABELS = idx_header(3) + bytes([10, 2, 10])


def read(folder, pictures=PICTURES, labels=LABELS, **options):
    (folder / "pictures.gz").write_bytes(pictures)
    (folder / "labels.gz").write_bytes(labels)
    return read_stimuli(folder / "pictures.gz", Settings(), folder / "labels.gz", **options)


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_idx_is_read_gzipped_or_not_whatever_its_name(tmp_path, packed):
    stimuli = read(tmp_path, packed(PICTURES), packed(LABELS))
    assert (stimuli.classes, stimuli.labels.tolist()) == (("2", "10"), [1, 0, 1])
    assert (stimuli.pictures == RETINAS).all()


@pytest.mark.parametrize(("dark", "bright"), [(0, 1), (0, 16), (100, 110)])
def test_idx_is_read_by_its_own_range(tmp_path, dark, bright):
    pixels = np.where(RETINAS, bright, dark).astype(np.uint8).tobytes()
    assert (read(tmp_path, idx_header(3, 20, 20) + pixels).pictures == RETINAS).all()


def test_transposing_sets_emnist_upright(tmp_path):
    assert (read(tmp_path, transpose=True).pictures == RETINAS.swapaxes(1, 2)).all()


def test_labels_may_be_wider_than_a_byte(tmp_path):
    labels = idx_header(3, kind=0x0C) + np.array([300, -1, 300], ">i4").tobytes()
    assert read(tmp_path, labels=labels).classes == ("-1", "300")


def test_pictures_without_labels_are_refused(tmp_path):
    with pytest.raises(PerceptronError, match="needs its labels"):
        read_stimuli(write_idx(tmp_path / "pictures", RETINAS), Settings())


FAULTS = {
    "pictures.gz is a web page": (b"\n<!DOCTYPE html>", LABELS),
    "labels.gz is a web page": (PICTURES, gzip.compress(b"<html>")),
    "pictures.gz is neither": (b"", LABELS),
    "swapped": (LABELS, PICTURES),
    "labels.gz does not hold labels": (PICTURES, PICTURES),
    "pictures.gz is cut short": (PICTURES[:-1], LABELS),
    "pictures.gz is damaged or cut short": (gzip.compress(PICTURES)[:-9], LABELS),
    "labels.gz is damaged or cut short": (PICTURES, gzip.compress(LABELS)[:-8] + bytes(8)),
    "labels.gz is damaged: it holds more": (PICTURES, LABELS + b"\0"),
    "has 2 labels, but .* 3 pictures": (PICTURES, idx_header(2) + bytes(2)),
    "one byte a pixel": (idx_header(3, 20, 20, kind=0x0D), LABELS),
    "no pictures": (idx_header(0, 20, 20), LABELS),
    "claims 1,000,000,000 pictures": (idx_header(10**9, 28, 28), LABELS),
    "claims 3 pictures of 40000×40000": (idx_header(3, 40_000, 40_000), LABELS),
    "2,000 classes; the limit": (
        idx_header(2000, 1, 1),
        idx_header(2000, kind=0x0B) + np.arange(2000).astype(">i2").tobytes(),
    ),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named(tmp_path, message):
    with pytest.raises(PerceptronError, match=message):
        read(tmp_path, *FAULTS[message])


def test_a_gzip_bomb_is_never_unpacked(tmp_path):
    read(tmp_path)  # so that imports are not counted
    bomb = gzip.compress(PICTURES) + gzip.compress(bytes(1_000_000)) * 1000
    tracemalloc.start()
    try:
        with pytest.raises(PerceptronError, match="more than its header says"):
            read(tmp_path, bomb)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@st.composite
def damaged(draw, content):
    content = bytearray(draw(st.sampled_from([content, gzip.compress(content, mtime=0)])))
    for place, byte in draw(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 255)))):
        content[place % len(content)] = byte
    return bytes(content[: draw(st.none() | st.integers(0, 40))])


@settings(max_examples=200)
@given(
    st.tuples(damaged(PICTURES), st.just(LABELS)) | st.tuples(st.just(PICTURES), damaged(LABELS))
)
def test_damage_brings_only_our_own_errors(tmp_path_factory, files):
    try:
        assert read(tmp_path_factory.getbasetemp(), *files).pictures.shape == (3, 20, 20)
    except PerceptronError as error:
        assert ".gz" in str(error)
