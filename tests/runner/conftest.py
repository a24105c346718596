import os
import shutil
import signal
import subprocess
import sys

import nbformat
import pytest
import yaml

from nearfar.paths import PROJECT

CELLS = [
    "gap = 1.0\nflag = True",
    "import os, pathlib, sys, time\nimport numpy as np\n"
    "from nearfar.evaluation.record import Record\nrecord = Record({number}, globals())",
    'exec(os.environ.get("FAULT_{number}", ""))',
    'record.judge("wins", gap + np.resize([-0.1, 0.1], 20), 0)\n'
    'record.guard({{"gap": gap}}, tolerance=0.5)\nrecord.finish()',
]


class Project:
    """A copy of the library in a project of its own, with the command line pointed at it."""

    def __init__(self, root):
        self.root = root
        shutil.copytree(PROJECT / "lib", root / "lib")
        shutil.copy(PROJECT / "data_manifest.yaml", root)
        (root / "notebooks").mkdir()

    def start(self, *arguments, **variables):
        return subprocess.Popen(
            [sys.executable, "-m", "nearfar", *arguments],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": str(self.root / "lib")} | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
            # Tests that run as a shell's background job would hand on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *arguments, **variables):
        process = self.start(*arguments, **variables)
        text = process.communicate()[0]
        return process.returncode, text

    def files(self, folder):
        paths = (self.root / folder).rglob("*")
        return {path: path.read_bytes() for path in paths if path.is_file()}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def toy(project):
    """Two tiny notebooks. The variable FAULT_NUMBER holds code for one to run halfway."""
    fields = ("statement", "published", "source", "setting", "measure", "first", "second")
    entries = {}
    for number, name in ((71, "first"), (72, "second")):
        cells = [nbformat.v4.new_code_cell(cell.format(number=number)) for cell in CELLS]
        cells[0].metadata.tags = ["parameters"]
        title = nbformat.v4.new_markdown_cell(f"# {number}. Is it {name}?")
        kernel = {"name": "absent", "display_name": "Absent", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=[title, *cells], metadata={"kernelspec": kernel})
        nbformat.write(notebook, project.root / f"notebooks/{number}_toy_{name}.ipynb")
        entries[f"{number}_toy_{name}"] = {
            "minutes": {"standard": 0.1},
            "profiles": {"quick": {"gap": 2.0}},
            "claims": {"wins": {field: f"The {field}" for field in fields}},
        }
    series = yaml.safe_dump({"paper": "Toy", "notebooks": entries})
    (project.root / "notebooks/toy.yaml").write_text(series)
    (project.root / "README.md").write_text("Before\n<!-- scoreboard -->\n<!-- /scoreboard -->\n")
    return project
