"""What is true of a trial, read from what the teacher said and from how the values changed."""

from simulator import fixed
from simulator.machine import NO_ANSWER, Perceptron, Trial


def verdict(trial: Trial, truth: int, machine: Perceptron) -> str:
    """The headline: the answer, against what the card really is."""
    if machine.settings.teacher == "none":
        return "untaught"
    if trial.response is None:
        return "silent"
    return "right" if trial.response == truth else "wrong"


def reinforced(trial: Trial, machine: Perceptron) -> int | None:
    """The class that the motors turn toward: the teacher's word, or else its own leaning."""
    if machine.settings.teacher != "none":
        return trial.label
    units = machine.response_units
    own = int(machine.paired(units.answer(units.own_states(trial.sums))))
    return None if own == NO_ANSWER else own


def clauses(trial: Trial, truth: int, machine: Perceptron) -> tuple[str, ...]:
    """What the teacher said, which motors that turned, and whether the values decayed.

    The machine is as the trial left it.
    """
    settings, before = machine.settings, machine.values - trial.change
    decayed = fixed.portion(before, fixed.rate(settings.decay))
    turned = (trial.change + decayed).reshape(-1, settings.a_units)
    firing, silent = turned[:, trial.active].any(), turned[:, ~trial.active].any()
    fading = ("decay",) * bool(decayed.any())
    lie = ("lie",) * (trial.label != truth and settings.teacher != "none")
    if (firing or silent) and reinforced(trial, machine) is None:
        return "own_choice", *fading  # a code that stands for no class
    if firing or silent:
        if settings.gain == "beta":
            motors = "fed"
        else:
            motors = (
                "both_turn" if firing and silent else "firing_turn" if firing else "silent_turn"
            )
        return *(lie or ("own_choice" if settings.teacher == "none" else "told",)), motors, *fading
    agreed = settings.teacher == "correction" and trial.response == trial.label
    still = (
        "unreinforced"
        if fading
        else "agreed"
        if agreed and lie
        else "no_mistake"
        if agreed
        else "stuck"
    )
    return *lie, still, *fading
