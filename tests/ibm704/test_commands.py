import pytest

from simulator.ibm704.cards import deck_of, read_deck, write_deck

ADDING = "\tORG 64\nGO\tCLA A\n\tADD A\n\tSTO B\n\tHTR GO\nA\tDEC -2\nB\tBSS 1\n\tEND GO\n"


@pytest.fixture
def source(tmp_path):
    def saved(text):
        (tmp_path / "my.sap").write_text(text)
        return tmp_path / "my.sap"

    return saved


def test_assemble_gives_octal_words(perceptron, source):
    document = perceptron.json("704", "assemble", source(ADDING))
    assert document["start"] == "00100"
    assert document["words"]["00104"] == "400000000002"
    assert "00105" not in document["words"]


def test_run_counts_and_shows_core(perceptron, source):
    document = perceptron.json("704", "run", source(ADDING), "--trace")
    assert (document["instructions"], document["cycles"], document["printed"]) == (4, 8, [])
    assert (len(document["core"]), document["core"]["00105"]) == (6, "400000000004")


def test_the_trace_shows_the_source_and_the_accumulator(perceptron, source):
    line = perceptron("704", "run", source(ADDING), "--trace").splitlines()[2]
    assert line.split()[:4] == ["00101", "ADD", "A", "-0000000000004"]


def test_a_deck_prints_what_its_source_does(perceptron, tmp_path):
    deck, listing = tmp_path / "hello.cbn", tmp_path / "hello.lst"
    perceptron("704", "assemble", "hello", "--deck", deck, "--listing", listing)
    assert (
        perceptron("704", "run", deck) == perceptron("704", "run", "hello") == "HELLO FROM 1958\n"
    )
    assert listing.read_text() == perceptron("704", "assemble", "hello")


def test_the_example_finds_the_root_of_two(perceptron):
    root = int(perceptron.json("704", "run", "root")["core"]["00114"], 8)
    assert root >> 27 == 129
    assert root % 2**27 / 2**26 == pytest.approx(2**0.5, abs=2**-25)


def test_a_source_reads_the_decks_behind_it_and_punches(perceptron, source, tmp_path):
    write_deck(tmp_path / "in.cbn", deck_of([5]))
    copying = source("\tRCD\n\tCPY 50\n\tWPU\n\tCPY 50\n\tHPR\n\tEND 0")
    perceptron("704", "run", copying, tmp_path / "in.cbn", "--punch", tmp_path / "out.cbn")
    assert read_deck([tmp_path / "out.cbn"]).tolist() == deck_of([5]).tolist()


def test_a_sense_switch_can_be_put_down(perceptron, source):
    waiting = source("\tSWT 2\n\tTRA 0\n\tHPR\n\tEND 0")
    assert perceptron.json("704", "run", waiting, "--switch", 2)["instructions"] == 2


def test_a_runaway_stops_at_the_limit_and_names_its_line(perceptron, source):
    message = perceptron.refusal("704", "run", source("\n\tTRA *\n\tEND 0"), "--limit", 1000)
    assert "my.sap, line 2" in message
    assert "--limit" in message


def test_a_failed_run_leaves_an_earlier_punch_file_alone(perceptron, source, tmp_path):
    write_deck(tmp_path / "out.cbn", deck_of([5]))
    perceptron.refusal("704", "run", source("\tRTB 1\n\tEND 0"), "--punch", tmp_path / "out.cbn")
    assert len(read_deck([tmp_path / "out.cbn"])) == 1


def test_a_listing_never_overwrites_its_source(perceptron, source):
    path = source(ADDING)
    assert "also uses" in perceptron.refusal("704", "assemble", path, "--listing", path)
    assert path.read_text() == ADDING


def test_an_empty_deck_is_refused_by_name(perceptron, tmp_path):
    (tmp_path / "none.cbn").touch()
    assert "none.cbn" in perceptron.refusal("704", "run", tmp_path / "none.cbn")
