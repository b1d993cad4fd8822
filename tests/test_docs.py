"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# A block after a line that ends in `NAME.ext`: is that file. `sh` blocks are not run.
BLOCK = re.compile(r"(?:`([\w./-]+\.\w+)`:\n\n?)?^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
WITH_EXAMPLES = [
    page for page in PAGES if re.search("```(console|python)", page.read_text("utf-8"))
]


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, perceptron, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "example", script := ModuleType("example"))
    ran = 0
    for name, kind, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, "utf-8")
        elif kind == "python":
            exec(compile(text, page.name, "exec"), vars(script))
            ran += 1
        elif kind == "console":
            for line in re.findall(r"^\$ (.*)", text.replace("\\\n", ""), re.MULTILINE):
                command, *words = shlex.split(line, comments=True)
                assert command == "perceptron"
                perceptron(*words)
                ran += 1
    assert ran


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
