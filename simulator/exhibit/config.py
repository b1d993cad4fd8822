"""The curator's settings. `assets/exhibit.toml` is the commented file that explains each."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from simulator.errors import PerceptronError, suggest
from simulator.exhibit.keys import DEFAULT_KEYS, STAFF_KEYS, key_names
from simulator.exhibit.lettering import font
from simulator.exhibit.names import SCENES, parse_size
from simulator.exhibit.words import load_words
from simulator.validation import Checked, read_toml


def _lower(given: Any) -> Any:
    return given.strip().lower() if isinstance(given, str) else given


def _listed(given: Any) -> Any:
    """One name needs no brackets, and the scene 704 no quotes."""
    names = given if isinstance(given, list | tuple) else [given]
    return [_lower(str(name) if isinstance(name, int) else name) for name in names]


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Seconds = Annotated[float, Field(ge=1, le=86_400)]


class Timing(Checked):
    idle: Seconds = 60
    countdown: Seconds = 10
    attract: Seconds = 25


class Display(Checked):
    screen: int = Field(default=0, ge=0)
    size: Annotated[tuple[int, int], BeforeValidator(parse_size)] | None = None
    full_screen: bool = False
    theme: Annotated[Literal["dark", "light"], BeforeValidator(_lower)] = "dark"
    font: Path | None = None


class Audio(Checked):
    on: bool = True
    volume: float = Field(default=0.5, ge=0, le=1)


class Webcam(Checked):
    on: bool = False
    device: str = ""


class Config(Checked):
    scenes: Names = Field(default=tuple(SCENES), min_length=1)
    first_scene: Annotated[str, BeforeValidator(lambda name: _lower(str(name)))] | None = None
    languages: Names = Field(default=("en", "de", "fr", "es"), min_length=1)
    language_folder: Path | None = None
    timing: Timing = Timing()
    display: Display = Display()
    sound: Audio = Audio()
    camera: Webcam = Webcam()
    keys: dict[str, Names] = Field(default_factory=dict)

    @field_validator("scenes", "languages")
    @classmethod
    def _once_each(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(names))

    @field_validator("scenes")
    @classmethod
    def _known_scenes(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if name not in SCENES:
                raise ValueError(f"There is no scene {name}. {suggest(name, SCENES)}")
        return names

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.first_scene not in (None, *self.scenes):
            raise ValueError(f"first_scene: {self.first_scene} is not one of scenes.")
        owners: dict[str, str] = {}
        for action, keys in self.keys.items():
            if action not in DEFAULT_KEYS:
                raise ValueError(f"keys: Unknown key {action}. {suggest(action, DEFAULT_KEYS)}")
            for key in keys:
                if len(key) != 1 and key not in key_names():
                    hint = suggest(key, sorted(name for name in key_names() if len(name) > 1))
                    raise ValueError(f"keys.{action}: No key is called {key}. {hint}")
                if owners.setdefault(key, action) != action:
                    raise ValueError(f"keys.{action}: {key} is taken by keys.{owners[key]}.")
        return self

    def overridden(self, language: str | None, **display: object) -> Self:
        """With what the command line gives. The language that it names comes first."""
        first = [language.strip().lower()] if language else []
        given = {key: value for key, value in display.items() if value}
        return self.model_copy(
            update={
                "languages": tuple(dict.fromkeys([*first, *self.languages])),
                "display": self.display.model_copy(update=given),
            }
        )

    @property
    def actions(self) -> dict[str, str]:
        """Each key's action. A key that the curator names is taken from its usual one."""
        usual = {action: keys for action, keys in DEFAULT_KEYS.items() if action not in self.keys}
        return {key: action for action, keys in (usual | self.keys).items() for key in keys}

    @property
    def staff_actions(self) -> dict[str, str]:
        """With the chord held. No config can take Q from the staff, or they would be locked in."""
        usual = {key: action for action, keys in STAFF_KEYS.items() for key in keys}
        own = {key: action for key, action in self.actions.items() if action in STAFF_KEYS}
        return self.actions | usual | own | {"q": "quit"}


def load_config(path: Path) -> Config:
    """The paths in the file start from its own folder."""
    keys = read_toml(path)
    if (path.parent / "languages").is_dir():
        keys.setdefault("language_folder", "languages")
    display = keys.get("display")
    for table, key in ((keys, "language_folder"), (display, "font")):
        if isinstance(table, dict) and isinstance(table.get(key), str):
            table[key] = path.parent / table[key]
    try:
        config = Config(**keys)
    except PerceptronError as error:
        raise PerceptronError(f"{path}: {error}") from None
    if config.language_folder and not config.language_folder.is_dir():
        raise PerceptronError(f"{path}: language_folder: {config.language_folder} is no folder.")
    for code in config.languages:
        try:
            load_words(code, config.language_folder)
        except PerceptronError as error:
            raise PerceptronError(f"{path}: languages: {error}") from None
    if config.display.font and not _is_font(config.display.font):
        raise PerceptronError(f"{path}: display.font: {config.display.font} is no font file.")
    return config


def _is_font(path: Path) -> bool:
    try:
        return path.is_file() and font(path, 20).size("Mark I")[0] > 0
    except (OSError, RuntimeError):
        return False
