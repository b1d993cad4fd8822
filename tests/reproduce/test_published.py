"""The equations against the print, and the simulation against both."""

from dataclasses import replace
from statistics import median

import numpy as np
import pytest

from simulator import theory
from simulator.experiments.reproduce import RESULTS, classes, ideal, readings
from simulator.experiments.reproduce.running import reproduce

FIGURES = [f"fig{number}" for number in range(4, 13)]


def found(name, wirings=None):
    """A quick run, or the first of its wirings."""
    quick = RESULTS[name].experiments(True)
    fewer = [replace(each, wirings=wirings or each.wirings) for each in quick]
    (finding,) = reproduce({name: replace(RESULTS[name], experiments=lambda _: fewer)})
    return finding


def by_point(finding):
    return {(row.curve, row.at): row for row in finding.rows}


def within_tolerance(row, target):
    return abs(row.simulated - target) <= 0.02 + 3 * row.standard_error


def test_every_reading_is_on_a_curve():
    drawn = sum(len(curve.published) for name in FIGURES for curve in RESULTS[name].curves)
    assert drawn == len(readings._rows())


@pytest.mark.parametrize("name", FIGURES[:-1])
def test_theory_meets_the_readings_with_a_median_gap_of_at_most_a_hundredth(name):
    curves = RESULTS[name].curves
    gaps = [abs(c.theory(at) - read) for c in curves for at, read in c.published.items()]
    assert median(gaps) <= 0.01


@pytest.mark.slow
@pytest.mark.parametrize("name", ["fig4", "fig5", "fig6"])
def test_the_plugboard_obeys_equations_1_and_2(name):
    assert [row for row in found(name).rows if not within_tolerance(row, row.theory)] == []


@pytest.mark.slow
def test_machines_of_100_and_1000_units_follow_figure_8_up_to_1000_stimuli():
    rows = [row for row in found("fig8").rows if row.wirings]
    assert {(row.curve, row.at) for row in rows} >= {("N=100", 1000), ("N=1000", 1000)}
    for row in rows:
        assert within_tolerance(row, row.theory), row
        assert row.published is None or within_tolerance(row, row.published), row


@pytest.mark.slow
def test_figure_7_is_too_hopeful():
    row = by_point(found("fig7", wirings=2))["N=1000", 150]
    assert (row.verdict, row.differing) == ("differs", "simulation")
    assert row.simulated < row.published


def test_a_quick_figure_10_simulates_every_point_that_a_full_one_does():
    (quick,), (full,) = map(RESULTS["fig10"].experiments, (True, False))
    assert quick.measure.stops == full.measure.stops


@pytest.mark.slow
def test_figure_10_comes_out_gamma_alpha_beta_and_only_gamma_as_printed():
    (quick,) = RESULTS["fig10"].experiments(True)
    short = replace(quick.measure, stops=(10, 30)).repeated(1)
    (finding,) = reproduce({"fig10": replace(RESULTS["fig10"], experiments=lambda _: [short])})
    rows = by_point(finding)
    for n in (10, 30):
        assert rows["gamma", n].simulated > rows["alpha", n].simulated > rows["beta", n].simulated
    verdicts = [rows[gain, 10].verdict for gain in ("gamma", "alpha", "beta")]
    assert verdicts == ["agrees", "differs", "differs"]


@pytest.mark.parametrize("pa", [0.005, 0.07, 0.525, 0.825])
def test_the_wiring_that_we_choose_has_the_papers_pa(pa):
    chosen = ideal.dots_with(pa)
    wiring = chosen.excitatory, chosen.inhibitory, chosen.threshold
    assert theory.pa(chosen.lit, *wiring) == pytest.approx(pa, rel=0.01)


def test_the_stand_in_for_figure_11s_stimuli_has_the_papers_statistics():
    own, rival = classes.StandIn(400_000, seed=0).chances
    assert [own.mean(), rival.mean()] == pytest.approx([0.05, 0.05], rel=0.01)
    for chances, mean, deviation in ((own, 0.09, 0.045), (rival, 0.06, 0.03)):
        assert np.average(chances, weights=own) == pytest.approx(mean, rel=0.01)
        assert np.sqrt(np.cov(chances, aweights=own)) == pytest.approx(deviation, rel=0.02)


@pytest.mark.slow
def test_given_those_statistics_the_machine_generalises_as_figure_11_says():
    assert {row.verdict for row in found("fig11").rows if row.published} == {"agrees"}


@pytest.mark.slow
def test_figure_12_differs():
    row = by_point(found("fig12", wirings=2))["bits=10", 2250]
    assert (row.verdict, row.differing) == ("differs", "theory and simulation")


@pytest.mark.parametrize("name", ["press-demo", "alphabet"])
def test_a_demonstration_is_only_ever_calibrated(name):
    rows = found(name, wirings=2).rows
    assert {row.verdict for row in rows} == {"calibrated"}
    assert all(row.simulated for row in rows)


def test_untaught_alpha_gives_one_answer_and_gamma_with_decay_finds_the_classes():
    rows = by_point(found("no-teacher", wirings=2))
    assert rows["commonest answer, alpha without decay", 1000].simulated > 0.95
    assert rows["right, gamma with decay", 1000].simulated > 0.95


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["damage", "projection", "noise", "teacher-error", "square-circle"]
)
def test_hardship_costs_accuracy_and_has_no_published_value(name):
    finding = found(name, wirings=1)
    assert {row.verdict for row in finding.rows} == {"no published value"}
    curves = [rows for curve in finding.result.curves if (rows := list(finding.along(curve)))]
    # Shapes that stay put have so few figures that one wiring's test is a single one of each.
    easy = 1 if name in ("projection", "square-circle") else 0
    assert np.mean([rows[easy].simulated - rows[-1].simulated for rows in curves]) > 0.1
