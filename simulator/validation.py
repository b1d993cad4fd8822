"""Checking what people type into TOML files and options, with messages that name the key."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from simulator.errors import PerceptronError, suggest
from simulator.files import MEGABYTE, read_text

TOML_LIMIT = MEGABYTE


class Checked(BaseModel):
    """A frozen set of keys, which answers any mistake with a PerceptronError."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    def __init__(self, /, **given: Any) -> None:
        try:
            super().__init__(**given)
        except ValidationError as error:
            problem = error.errors()[0]
            key = ".".join(part for part in problem["loc"] if isinstance(part, str))
            if problem["type"] == "value_error":
                message = str(problem["ctx"]["error"])
            elif problem["type"] == "missing":
                message = "this key is missing."
            else:
                message = f"{problem['msg'].removeprefix('Input ')}, not {problem['input']!r:.60}."
            raise PerceptronError(f"{key}: {message}" if key else message) from None

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"Unknown key {key}. {suggest(key, cls.model_fields)}")
        return given


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, TOML_LIMIT))
    except PerceptronError:
        raise
    except (ValueError, RecursionError) as error:
        raise PerceptronError(f"{path} is not valid TOML: {error}.") from None
