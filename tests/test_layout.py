"""What import-linter cannot hold."""

import ast
import subprocess
import sys
from collections import Counter

import pytest

from simulator.shipped import shipped

HEAVY = {"PIL", "scipy", "matplotlib", "multiprocessing", "pygame"}


def test_a_class_or_a_type_has_a_name_of_its_own():
    names = Counter()
    for path in (shipped("programs").parent / "simulator").rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            targets = [getattr(target, "id", "") for target in getattr(node, "targets", ())]
            names.update([node.name] if isinstance(node, ast.ClassDef) else targets)
    types = {
        name: count for name, count in names.items() if name[:1].isupper() and name[1:2].islower()
    }
    assert len(types) > 100
    assert [name for name, count in types.items() if count > 1] == []


@pytest.mark.slow
def test_a_run_on_either_engine_and_a_saved_machine_need_only_numpy_and_pydantic(tmp_path):
    script = (
        "import sys, simulator as s, simulator.experiments.engine704;"
        "s.save_machine(s.run('press-demo').machine, 'm'); s.load_machine('m'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=tmp_path)
    assert "numpy" in loaded.split() and not HEAVY & set(loaded.split())
