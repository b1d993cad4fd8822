import re
import subprocess
from shutil import which

import pytest

from simulator import PerceptronError
from simulator.exhibit.config import Config, load_config
from simulator.exhibit.lettering import FONTS
from tests.exhibit.visitor import Visitor


@pytest.fixture
def starter(perceptron, tmp_path):
    perceptron("exhibit", "--starter", tmp_path / "our 100% $hall")
    return tmp_path / "our 100% $hall"


def test_the_commented_file_shows_the_usual_values(starter):
    usual = Config(language_folder=starter / "languages")
    assert load_config(starter / "exhibit.toml") == usual
    keys = (starter / "exhibit.toml").read_text().partition("[keys]")[2]
    (starter / "keys.toml").write_text("[keys]" + re.sub(r"(?m)^# (\w+ = )", r"\1", keys))
    assert load_config(starter / "keys.toml").actions == usual.actions
    assert len(load_config(starter / "keys.toml").keys) == len(set(usual.actions.values()))


def test_the_starter_replaces_nothing(perceptron, starter):
    (starter / "languages/en.toml").write_text("title = 'Ours'")
    assert "is there already" in perceptron.refusal("exhibit", "--starter", starter)
    assert (starter / "languages/en.toml").read_text() == "title = 'Ours'"


def test_the_service_names_the_config_as_one_word(starter):
    service = (starter / "mark1-perceptron.service").read_text()
    assert f'--config "{starter.parent}/our 100%% $$hall/exhibit.toml"\n' in service


@pytest.mark.skipif(not which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_service(starter, tmp_path):
    unit = tmp_path / "mark1-perceptron.service"
    unit.write_text((starter / unit.name).read_text())
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verdict.returncode, verdict.stderr) == (0, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[timing]\nidel = 5", "timing: Unknown key idel. Did you mean idle?"),
        ("[timing]\nidle = -5", "timing.idle: should be greater"),
        ("[timing]\nidle = 'soon'", "timing.idle: should be a valid number"),
        ("timing = 5", "timing: should be"),
        ("scenes = ['teech']", "scenes: There is no scene teech. Did you mean teach?"),
        ("scenes = []", "scenes:"),
        ("scenes = ['unit']\nfirst_scene = 'teach'", "first_scene: teach is not one of scenes"),
        ("[display]\nsize = 'big'", "display.size: A size is written like"),
        ("[display]\ntheme = 'blue'", "display.theme: should be 'dark' or 'light'"),
        ("[display]\nfont = 'exhibit.toml'", "display.font: "),
        ("language_folder = 'nowhere'", "language_folder: "),
        ("languages = ['en', 'xx']", "languages: There is no language xx"),
        ("[keys]\nplya = 'p'", "keys: Unknown key plya. Did you mean play?"),
        ("[keys]\nplay = 'spcae'", "keys.play: No key is called spcae. Did you mean space?"),
        ("[keys]\nplay = 'z'\nwipe = 'Z'", "keys.wipe: z is taken by keys.play"),
    ],
)
def test_a_mistake_is_named_by_its_key(tmp_path, text, message):
    (path := tmp_path / "exhibit.toml").write_text(text)
    with pytest.raises(PerceptronError, match=re.escape(f"{path}: {message}")):
        load_config(path)


def test_names_are_read_as_people_type_them():
    typed = Config(scenes=["Teach ", 704], languages="DE", display={"theme": "Light"})
    assert typed == Config(scenes=["teach", "704"], languages=["de"], display={"theme": "light"})


def test_the_curators_font_is_used():
    assert Visitor(display={"font": FONTS["mono"]}).pixels() != Visitor().pixels()
