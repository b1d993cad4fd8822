"""The model's rules once more, in plain Python integers and loops, to judge the real one by."""

from fractions import Fraction
from itertools import compress
from math import trunc

from hypothesis import strategies as st

from simulator import Settings


def sign(number):
    return (number > 0) - (number < 0)


class NaivePerceptron:
    """Takes only the wiring from the machine that it judges."""

    def __init__(self, machine):
        s = self.settings = machine.settings
        self.excitatory = machine.plugboard.excitatory.tolist()
        self.inhibitory = machine.plugboard.inhibitory.tolist()
        board = machine.plugboard
        self.removed = {unit for unit in range(s.a_units) if not board.fitted[unit]}
        for unit, wires in enumerate([] if board.cut is None else board.cut.tolist()):
            whole = [not cut for cut in wires]
            self.excitatory[unit] = list(compress(self.excitatory[unit], whole))
            self.inhibitory[unit] = list(compress(self.inhibitory[unit], whole[s.excitatory :]))
        self.classes = len(machine.classes)
        self.binary = s.response == "two-state" and (
            self.classes == 2
            or s.code == "binary"
            or (s.code == "auto" and s.shared_values and self.classes > 8)
        )
        count = self.classes
        if self.binary:
            count = next(bits for bits in range(1, 20) if 2**bits >= self.classes)
        units = range(s.a_units)
        # Each source-set maps its A-units to the places of their values.
        if not s.shared_values:
            self.sets = [{u: r * s.a_units + u for u in units} for r in range(count)]
        elif s.responses_per_unit > 1:
            self.sets = [{u: u for u in units if r in machine.rack.feeds[u]} for r in range(count)]
        else:
            runs = [
                range(r * s.a_units // count, (r + 1) * s.a_units // count) for r in range(count)
            ]
            self.sets = [{u: u for u in run} for run in runs]
        self.values = [0] * (s.a_units * (1 if s.shared_values else count))

    def fired(self, stimulus):
        lit = [int(cell) for row in stimulus for cell in row]
        return {
            unit
            for unit, (plus, minus) in enumerate(zip(self.excitatory, self.inhibitory, strict=True))
            if sum(lit[p] for p in plus) - sum(lit[p] for p in minus) >= self.settings.threshold
        } - self.removed

    def sums(self, fired):
        active = [[self.values[places[u]] for u in places if u in fired] for places in self.sets]
        if self.settings.winner == "mean":
            return [trunc(Fraction(sum(values), len(values) or 1)) for values in active]
        return [sum(values) for values in active]

    def answer(self, sums):
        if self.binary:
            code = sum(2**bit for bit, total in enumerate(sums) if total > 0)
            return None if 0 in sums or code >= self.classes else code
        best = max(sums)
        return None if best == 0 or sums.count(best) > 1 else sums.index(best)

    def wanted(self, sums, label):
        if self.settings.teacher == "none":
            if self.binary:
                return [1 if total > 0 else -1 for total in sums]
            label = sums.index(max(sums))
        if self.binary:
            return [1 if label // 2**bit % 2 else -1 for bit in range(len(sums))]
        return [1 if response == label else -1 for response in range(len(sums))]

    def learn(self, stimulus, label):
        s, fired = self.settings, self.fired(stimulus)
        sums, step = self.sums(fired), 2**s.fraction_bits
        rate = Fraction(trunc(Fraction(str(s.decay)) * 2**24), 2**24)
        self.values = [
            value - trunc(value * rate) * (place % s.a_units not in self.removed)
            for place, value in enumerate(self.values)
        ]
        for places, total, state in zip(self.sets, sums, self.wanted(sums, label), strict=True):
            active = [places[u] for u in places if u in fired]
            idle = [places[u] for u in places if u not in fired | self.removed]
            if s.gain == "beta":
                fed = active if state > 0 else active + idle
                for place in fed:
                    self.values[place] += (s.feed or max(map(len, self.sets))) * step // len(fed)
                continue
            if s.response == "rival" and state < 0:
                continue
            if s.teacher == "correction" and sign(total) == state:
                continue
            if s.gain == "gamma" and not (active and idle):
                continue
            for place in active:
                self.values[place] += state * step
            for place in idle if s.gain == "gamma" else ():
                self.values[place] += trunc(Fraction(-state * len(active) * step, len(idle)))
        if s.end_stop:
            self.values = [max(-s.end_stop * step, min(s.end_stop * step, v)) for v in self.values]
        return self.answer(sums)


@st.composite
def small_settings(draw):
    one_of = lambda *choices: draw(st.sampled_from(choices))  # noqa: E731
    rivals, shared = draw(st.booleans()), draw(st.booleans())
    excitatory = draw(st.integers(1, 4))
    return Settings(
        width=draw(st.integers(3, 5)),
        height=draw(st.integers(3, 4)),
        a_units=draw(st.integers(10, 40)),
        excitatory=excitatory,
        inhibitory=draw(st.integers(0, 3)),
        threshold=draw(st.integers(1, min(excitatory, 2))),
        spread=one_of(None, None, 1.0),
        response="rival" if rivals else "two-state",
        code="auto" if rivals else one_of("auto", "per-class", "binary"),
        shared_values=shared,
        responses_per_unit=one_of(1, 2) if rivals and shared else 1,
        winner=one_of("sum", "mean") if rivals else "sum",
        teacher=one_of("forced", "none") if rivals else one_of("correction", "forced", "none"),
        gain=one_of("alpha", "beta", "gamma") if rivals else one_of("alpha", "gamma"),
        feed=one_of(None, 7),
        decay=one_of(0, 0, 0.03, 0.5, 1),
        end_stop=one_of(None, 2, 63),
        fraction_bits=one_of(0, 3, 16),
    )
