"""Everything that can be set about a machine, its lessons and its cards.

The defaults are the Mark I. docs/history.md says which are documented and which are assumed.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from simulator.validation import Checked

MOST_WIRES = 50_000_000
MOST_CLUSTERED = 2_000_000_000  # clustering weighs every photocell for every A-unit

Share = Annotated[float, Field(ge=0, le=1)]
Framing = Literal["whole", "figure"]


class Settings(Checked):
    # The retina and the plugboard
    width: int = Field(default=20, ge=1, le=1000)
    """Photocells across the retina."""
    height: int = Field(default=20, ge=1, le=1000)
    """Photocells down the retina."""
    a_units: int = Field(default=512, ge=1, le=2_000_000)
    """Association units."""
    excitatory: int = Field(default=10, ge=1, le=127)
    """Origin points of each A-unit that count for it: Rosenblatt's x."""
    inhibitory: int = Field(default=10, ge=0, le=127)
    """Origin points of each A-unit that count against it: his y."""
    threshold: int = Field(default=1, ge=1, le=127)
    """An A-unit fires when lit excitatory less lit inhibitory points reach this: his θ."""
    spread: float | None = Field(default=None, ge=0.01)
    """Cluster each unit's origins: their density falls by e over this many photocells."""

    # The responses
    response: Literal["two-state", "rival"] = "two-state"
    """The Mark I's units that are on or off, or the 1958 paper's rivals."""
    code: Literal["auto", "per-class", "binary"] = "auto"
    """How two-state units name three classes or more. `auto` is binary above eight, if shared."""
    shared_values: bool = True
    """One value an A-unit, as on the Mark I. If false, every response has its own for each."""
    responses_per_unit: int = Field(default=1, ge=1)
    """How many rivals' source-sets each A-unit is in: the paper's ω times N_R."""
    winner: Literal["sum", "mean"] = "sum"
    """Whether rivals compare the sum (Σ) or the mean (μ) of their active values."""

    # Reinforcement
    teacher: Literal["forced", "correction", "none"] = "correction"
    """Reinforce the right response always, or only after an error, or the machine's own."""
    gain: Literal["alpha", "beta", "gamma"] = "gamma"
    """The system of Table 1 in the 1958 paper."""
    feed: int | None = Field(default=None, ge=1, le=10**9)
    """β's constant K, in steps. By default the size of the largest source-set."""
    decay: Share = 0.0
    """The share of every value that is lost in each trial."""
    end_stop: int | None = Field(default=63, ge=1, le=10**9)
    """Steps from zero at which a potentiometer stops, or `none`."""
    fraction_bits: int = Field(default=16, ge=0, le=30)
    """Bits to the right of the binary point, of the word's 35."""

    # The lesson
    passes: int = Field(default=10, ge=1, le=100_000)
    """Times that each training card is shown, unless `trials` is set."""
    trials: int | None = Field(default=None, ge=0, le=10_000_000)
    """Cards shown in all."""
    order: Literal["shuffled", "fixed"] = "shuffled"
    """Whether the cards are shuffled before each pass."""
    teacher_error: Share = 0.0
    """The share of trials in which the teacher names a wrong class."""

    # Generated cards
    shapes: tuple[str, ...] = ("left", "right")
    """The classes, each a shape's name or a capital letter."""
    cards: int = Field(default=25, ge=1, le=1_000_000)
    """Training cards of each class."""
    test_cards: int = Field(default=100, ge=0, le=1_000_000)
    """Cards of each class drawn for the test. Any that equal a training card are left out."""
    size: float = Field(default=0.35, gt=0, le=1)
    """A shape's extent, as a share of the retina's shorter side."""
    size_range: Share = 0.0
    """How far a shape's size may differ from `size`, as a share of it."""
    shift: int = Field(default=0, ge=0, le=1000)
    """Photocells that a shape may move from its place, each way. It stays on the retina."""
    rotation: float = Field(default=0.0, ge=0, le=180)
    """Degrees that a shape may turn, each way."""
    outline: bool = False
    """Draw solid shapes as outlines."""
    lit: Share = 0.5
    """The share of the retina that random dots light: Rosenblatt's R."""
    noise: Share = 0.0
    """The chance that a photocell reports the opposite of what is there."""

    # Pictures from files
    frame: Framing = "whole"
    """Keep a picture's whole frame, or centre and scale its figure."""
    held_out: float = Field(default=0.2, ge=0, lt=1)
    """The share of each class's pictures kept for the test, when no test set is given."""

    def but(self, **changes: Any) -> Self:
        """These settings with some changed, and checked again."""
        return type(self)(**self.model_dump() | changes)

    @property
    def photocells(self) -> int:
        return self.width * self.height

    @field_validator("*", mode="before")
    @classmethod
    def _read_as_typed(cls, given: Any, field: ValidationInfo) -> Any:
        """Neither TOML nor a command line has a null, and a command line has no lists."""
        if not isinstance(given, str):
            return given
        if field.field_name == "shapes":
            return given.replace(",", " ").split()
        word = given.strip().lower()
        return None if word == "none" and field.field_name != "teacher" else word

    @model_validator(mode="after")
    def _refuse_what_cannot_be_built(self) -> Self:
        origins = self.excitatory + self.inhibitory
        rivals = self.response == "rival"
        refusals = {
            f"excitatory and inhibitory ask for {origins} distinct origin points, "
            f"but the retina has {self.photocells} photocells.": origins > self.photocells,
            f"threshold {self.threshold} is above excitatory ({self.excitatory}), "
            "so no A-unit could ever fire.": self.threshold > self.excitatory,
            f"a_units times origin points is {self.a_units * origins:,} wires; "
            f"the limit is {MOST_WIRES:,}.": self.a_units * origins > MOST_WIRES,
            f"with spread, a_units times photocells may be at most {MOST_CLUSTERED:,}.": (
                self.spread is not None and self.a_units * self.photocells > MOST_CLUSTERED
            ),
            "gain beta is defined only for the 1958 paper's responses: "
            "set response=rival, or choose alpha or gamma.": self.gain == "beta" and not rivals,
            "teacher correction is defined only for two-state responses: "
            "with response=rival choose forced or none.": self.teacher == "correction" and rivals,
            "winner mean needs response=rival.": self.winner == "mean" and not rivals,
            "code applies only to response=two-state.": self.code != "auto" and rivals,
            "responses_per_unit above 1 needs response=rival and shared_values.": (
                self.responses_per_unit > 1 and not (rivals and self.shared_values)
            ),
        }
        for message, applies in refusals.items():
            if applies:
                raise ValueError(message)
        return self


PRESETS = {
    "mark1": Settings(),
    "unlimited": Settings(a_units=4000, shared_values=False, end_stop=None),
}
