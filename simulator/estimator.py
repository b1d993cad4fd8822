"""The perceptron as a scikit-learn classifier: a row of a table is shown as a card."""

# ruff: noqa: N803 (scikit-learn calls a table X)

from dataclasses import dataclass
from math import ceil
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simulator.arrays import Bools, Floats, Ints
from simulator.chance import stream
from simulator.errors import PerceptronError
from simulator.machine import Perceptron
from simulator.settings import Settings

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets, unique_labels
    from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data
except ImportError as error:
    raise ImportError(
        "MarkIClassifier needs scikit-learn: install mark1-perceptron with its extra [sklearn]."
    ) from error

MARK_I = Settings()
LONGEST_SIDE = 1000  # of a retina
AT_ONCE = 2**24  # rows times photocells or A-units, which bounds the memory that a block takes


@dataclass(frozen=True, eq=False)
class Encoding:
    """Photocell p watches `columns[p]`, and is lit above `cuts[p]`; or, if negative, not above."""

    columns: Ints
    cuts: Floats
    negative: Bools

    @classmethod
    def fitted(
        cls, table: NDArray[Any], levels: int, span: tuple[float, float] | None, wires: int
    ) -> Self:
        each = [_cuts(column, levels, span) for column in table.T]
        columns = np.repeat(np.arange(len(each)), [len(cuts) for cuts in each])
        # A table too narrow for an A-unit's wires is repeated, every other time in negative.
        copies = 1 if len(columns) >= wires else 2 * ceil(wires / len(columns))
        negative = np.repeat(np.arange(copies) % 2 == 1, len(columns))
        return cls(np.tile(columns, copies), np.tile(np.concatenate(each), copies), negative)

    @property
    def retina(self) -> tuple[int, int]:
        height = ceil(len(self.columns) / LONGEST_SIDE)
        return height, ceil(len(self.columns) / height)

    def __call__(self, table: NDArray[Any]) -> Bools:
        lit = (table[:, self.columns] > self.cuts) ^ self.negative
        height, width = self.retina
        return np.pad(lit, ((0, 0), (0, height * width - len(self.columns))))


def _cuts(column: NDArray[Any], levels: int, span: tuple[float, float] | None) -> Floats:
    values = np.unique(column).astype(np.float64)
    if (span is None or column.dtype == bool) and np.isin(values, (0, 1)).all():
        return np.array([0.5])
    return np.quantile(values if span is None else span, (np.arange(levels) + 0.5) / levels)


class MarkIClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Rosenblatt's Mark I: random A-units, and fixed-point values that are reinforced.

    A column of only 0 and 1 is one photocell. Any other is `levels` photocells, which light one
    after another as it rises through its training values, or evenly through `span=(low, high)`.
    `random_state` is the seed. The other parameters are the settings of the same names.

    Fitting sets `classes_`, `encoding_`, and `machine_`, which is the `Perceptron` itself.
    """

    def __init__(
        self,
        *,
        a_units: int = MARK_I.a_units,
        excitatory: int = MARK_I.excitatory,
        inhibitory: int = MARK_I.inhibitory,
        threshold: int = MARK_I.threshold,
        response: str = MARK_I.response,
        code: str = MARK_I.code,
        shared_values: bool = MARK_I.shared_values,
        winner: str = MARK_I.winner,
        teacher: str = MARK_I.teacher,
        gain: str = MARK_I.gain,
        decay: float = MARK_I.decay,
        end_stop: int | None = MARK_I.end_stop,
        fraction_bits: int = MARK_I.fraction_bits,
        passes: int = MARK_I.passes,
        order: str = MARK_I.order,
        levels: int = 16,
        span: tuple[float, float] | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.a_units = a_units
        self.excitatory = excitatory
        self.inhibitory = inhibitory
        self.threshold = threshold
        self.response = response
        self.code = code
        self.shared_values = shared_values
        self.winner = winner
        self.teacher = teacher
        self.gain = gain
        self.decay = decay
        self.end_stop = end_stop
        self.fraction_bits = fraction_bits
        self.passes = passes
        self.order = order
        self.levels = levels
        self.span = span
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Wire a new machine, and show it every row `passes` times."""
        table, names = validate_data(self, X, y)
        check_classification_targets(names)
        seed = self._wire(table, unique_labels(names))
        activity = np.concatenate([self._activity(block) for block in self._blocks(table)])
        labels, order, settings = self._labels(names), stream(seed, "order"), self.machine_.settings
        for _ in range(settings.passes):
            in_turn = np.arange(len(table))
            rows = in_turn if settings.order == "fixed" else order.permutation(in_turn)
            self.machine_.train_on_activity(activity, rows, labels[rows])
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Show each row once, in turn. The first call names the classes and sets the encoding."""
        first = not hasattr(self, "machine_")
        table, names = validate_data(self, X, y, reset=first)
        check_classification_targets(names)
        if first:
            if classes is None:
                raise PerceptronError("classes must be passed on the first call to partial_fit.")
            if len(table) == 1 and self.span is None and not np.isin(table, (0, 1)).all():
                raise PerceptronError(
                    "One row does not show how far the columns range. "
                    "Begin with more rows, or give span=(low, high)."
                )
            self._wire(table, unique_labels(classes))
        elif classes is not None and not np.array_equal(unique_labels(classes), self.classes_):
            raise PerceptronError(f"classes differs from the first call's: {self.classes_}.")
        activity = np.concatenate([self._activity(block) for block in self._blocks(table)])
        self.machine_.train_on_activity(activity, np.arange(len(table)), self._labels(names))
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each class's support in steps of a motor; for two classes, the second's lead."""
        check_is_fitted(self, "machine_")
        machine, table = self.machine_, validate_data(self, X, reset=False)
        signals = [machine.signals(self._activity(block)) for block in self._blocks(table)]
        support: Floats = np.concatenate(signals) / 2**machine.settings.fraction_bits
        if len(machine.response_units) == 1:
            return support[:, 0]
        if machine.response_units.binary:
            return support @ machine.response_units.states(np.arange(len(self.classes_))).T
        return support[:, 1] - support[:, 0] if len(self.classes_) == 2 else support

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The machine's answer. Where it gives none, the first of the best supported classes."""
        support = self.decision_function(X)
        labels = (support > 0).astype(int) if support.ndim == 1 else support.argmax(axis=1)
        return np.asarray(self.classes_[labels])

    def _wire(self, table: NDArray[Any], classes: NDArray[Any]) -> int:
        """Build the machine, and return the seed that it was built from."""
        if len(classes) < 2:
            raise PerceptronError("A perceptron needs two classes or more; there is one class.")
        settings = self._settings()
        wires = settings.excitatory + settings.inhibitory
        encoding = Encoding.fitted(table, self.levels, self.span, wires)
        height, width = encoding.retina
        if height > LONGEST_SIDE:
            raise PerceptronError(
                f"The columns need {len(encoding.columns):,} photocells; the limit is "
                f"{LONGEST_SIDE**2:,}. Lower levels."
            )
        seed = self._seed()
        machine = Perceptron(
            settings.but(width=width, height=height), list(map(str, classes)), seed
        )
        self.classes_, self.encoding_, self.machine_ = classes, encoding, machine
        return seed

    def _seed(self) -> int:
        if not isinstance(self.random_state, int | np.integer):
            return int(check_random_state(self.random_state).randint(2**31 - 1))
        if self.random_state < 0:
            raise PerceptronError(f"random_state should be at least 0, not {self.random_state}.")
        return int(self.random_state)

    def _settings(self) -> Settings:
        if not (isinstance(self.levels, Integral) and 1 <= self.levels <= LONGEST_SIDE):
            raise PerceptronError(f"levels should be a whole number from 1 to {LONGEST_SIDE:,}.")
        if self.span is not None and not (
            np.shape(self.span) == (2,) and -np.inf < self.span[0] < self.span[1] < np.inf
        ):
            raise PerceptronError(f"span should be (low, high), not {self.span}.")
        chosen = {key: v for key, v in self.get_params().items() if key in Settings.model_fields}
        settings = Settings(**chosen)
        if settings.teacher == "none":
            raise PerceptronError("teacher: a classifier needs one. Choose forced or correction.")
        return settings

    def _labels(self, names: NDArray[Any]) -> Ints:
        if len(strangers := np.setdiff1d(names, self.classes_)):
            raise PerceptronError(f"y holds {strangers}, which classes does not name.")
        return np.searchsorted(self.classes_, names).astype(np.int64)

    def _blocks(self, table: NDArray[Any]) -> list[NDArray[Any]]:
        settings = self.machine_.settings
        rows = max(1, AT_ONCE // max(settings.photocells, settings.a_units))
        return [table[start : start + rows] for start in range(0, len(table), rows)]

    def _activity(self, block: NDArray[Any]) -> Bools:
        return self.machine_.activity(self.encoding_(block))
