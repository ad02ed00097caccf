import re
import sys

import nbformat
import pytest

from benchmarks import side_by_side
from core import api
from core.base.paths import ROOT
from docs import make_reference

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_example_notebook_runs(english, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "teenlens", api)
    notebook, names = nbformat.read(ROOT / "docs/example.ipynb", as_version=4), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    api.delete_run(names["texts"].provenance["run"])
    assert api.social_problems().finding in capsys.readouterr().out


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_every_link_leads_to_a_file_and_a_heading(path):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / (file or path.name)
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_references_say_what_the_code_does():
    for path, text in make_reference.pages().items():
        assert path.read_text("utf-8") == text, "Run: python -m docs.make_reference"


def test_the_benchmark_times_every_command():
    reference = (ROOT / "docs/command-line.md").read_text("utf-8")
    assert set(re.findall(r"^### `([\w-]+)", reference, re.M)) == set(side_by_side.COMMANDS)
