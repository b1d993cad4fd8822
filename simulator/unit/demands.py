"""What each row of a table demands of the weights: for XOR, four demands that cannot all be met."""

from dataclasses import dataclass
from decimal import Decimal

from simulator.unit.decimals import plain
from simulator.unit.neuron import Unit
from simulator.unit.table import Table

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Inequality:
    inputs: tuple[Decimal, ...]
    label: int

    def holds_for(self, unit: Unit) -> bool:
        return unit.answer(self.inputs) == self.label

    def __str__(self) -> str:
        terms = [
            f" {'+' if x > 0 else '−'} {'' if x in (1, -1) else plain(x.copy_abs())}"
            + f"w{place}".translate(_SUBSCRIPTS)
            for place, x in enumerate(self.inputs, start=1)
            if x
        ]
        return f"b{''.join(terms)} {'≥' if self.label else '<'} 0"


def inequalities(table: Table) -> list[Inequality]:
    return list(map(Inequality, table.rows, table.labels))
