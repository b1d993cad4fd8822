import csv
import json
import re
import subprocess
import sys
from statistics import fmean

import pytest
from PIL import Image

from simulator import Settings, run
from simulator.experiments.reproduce.report import prepare

KEYS = {"result", "curve", "at", "published", "theory", "simulated", "standard_error", "verdict"}
KEYS |= {"basis"}
SOME = ("reproduce", "fig5", "alphabet", "--quick")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def report(perceptron, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reproduce") / "new" / "report"
    return folder, perceptron.json(*SOME, "--jobs", 1, "--seed", 2, "--out", folder)


def read_csv(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_json_is_a_list_of_rows(report):
    _, rows = report
    assert all(set(row) >= KEYS for row in rows)
    assert {row["result"] for row in rows} == {"fig5", "alphabet"}


def test_the_numbers_are_the_same_for_any_jobs(perceptron, report):
    assert perceptron.json(*SOME, "--jobs", 2, "--seed", 2) == report[1]


def test_the_page_needs_nothing_outside_its_folder(report):
    folder, _ = report
    links = re.findall(r'(?:src|href)="([^#"]+)"', (folder / "report.html").read_text("utf-8"))
    assert {*links, "report.html"} == {path.name for path in folder.iterdir()}
    with Image.open(folder / "fig5.png") as picture:
        assert picture.width > 1000


def test_each_point_is_the_mean_of_its_recorded_runs(report):
    folder, rows = report
    points, runs = read_csv(folder / "report.csv"), read_csv(folder / "report-runs.csv")
    assert [float(point["simulated"]) for point in points] == [row["simulated"] for row in rows]
    first = [r for r in runs if (r["curve"], r["at"]) == (points[0]["curve"], points[0]["at"])]
    assert [int(run["seed"]) for run in first] == list(range(2000, 2005))
    assert fmean(float(run["simulated"]) for run in first) == rows[0]["simulated"]
    assert len({run["simulated"] for run in first}) == 5


def test_the_report_records_seed_settings_and_versions(report):
    record = json.loads((report[0] / "report-settings.json").read_text())
    assert (record["seed"], record["quick"]) == (2, True)
    assert record["machines"]["fig5"]["x=7 y=3 theta=2"]["threshold"] == 2
    assert {"python", "numpy", "mark1-perceptron"} <= set(record["versions"])


@pytest.mark.parametrize("row", [2, -1])
def test_any_run_of_a_report_can_be_made_again(perceptron, report, row):
    path = report[0] / "report-runs.csv"
    runs = read_csv(path)
    row = row if row > 0 else len(runs) + 1
    assert perceptron.json("run", path, "--row", row)["simulated"] == float(
        runs[row - 2]["simulated"]
    )


def test_a_points_settings_give_its_score_in_run(perceptron, tmp_path):
    perceptron("reproduce", "teacher-error", "--quick", "--jobs", 1, "--out", tmp_path)
    settings = json.loads((tmp_path / "report-settings.json").read_text())["settings"]
    runs = [row for row in read_csv(tmp_path / "report-runs.csv") if row["seed"] == "1"]
    assert len(runs) == len(settings["teacher-error"])
    for row in runs:
        keys = settings["teacher-error"][f"{row['curve']} at {float(row['at']):g}"]
        assert run(Settings(**keys), seed=1).test_accuracy == float(row["simulated"])


def test_a_named_result_is_printed_with_its_rows_its_tolerance_and_its_caveat(perceptron):
    printed = " ".join(perceptron("reproduce", "Fig6", "--quick", "--jobs", 1).split())
    assert "R=0.5 theta=5 0.45 0.602" in printed
    assert "3 standard errors" in printed
    assert "model-read" in printed


def test_a_misspelt_result_is_refused_with_the_nearest(perceptron):
    assert "Did you mean press-demo?" in perceptron.refusal("reproduce", "pressdemo")


def test_a_folder_that_cannot_be_made_is_refused_before_the_run(perceptron, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot make" in perceptron.refusal("reproduce", "--out", tmp_path / "file" / "report")


@pytest.mark.parametrize(
    "other", ["fig5 --quick --seed 2", "fig5 alphabet --seed 2", "fig5 alphabet --quick"]
)
def test_a_report_is_replaced_only_by_the_same_request(perceptron, report, other):
    assert "holds a report" in perceptron.refusal("reproduce", *other.split(), "--out", report[0])
    assert prepare(report[0], ["alphabet", "fig5"], seed=2, quick=True) is None


@pytest.mark.parametrize("name", ["report.csv", "fig5.png", "report-settings.json"])
def test_other_peoples_files_are_not_replaced(perceptron, tmp_path, name):
    (tmp_path / name).write_text("[1]")
    assert f"holds a file {name}" in perceptron.refusal(*SOME, "--out", tmp_path)


def test_the_results_can_be_listed_without_loading_matplotlib():
    script = (
        "import sys; from simulator.experiments.reproduce import RESULTS;"
        "print(RESULTS['fig4'].title, 'matplotlib' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.startswith("Figure 4") and printed.endswith("False\n")
