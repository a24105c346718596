"""The catalogue of notebooks: their parameters, profiles and claims.

A notebook's file is NUMBER_SERIES_NAME.ipynb, and SERIES.yaml beside it holds the rest.
"""

import ast
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from nearfar.names import check_name
from nearfar.paths import NOTEBOOKS

PROFILES = ("standard", "quick", "smoke", "benchmarks")


@dataclass(frozen=True)
class Claim:
    """What a paper says, and the comparison that decides it here.

    The claim holds when `measure` is higher for `first` than for `second`, or lower if
    `lower_is_better`. A claim of "no worse than" may fall short by `margin`.
    """

    statement: str
    published: str
    source: str
    setting: str
    measure: str
    first: str
    second: str
    margin: float = 0.0
    lower_is_better: bool = False
    digits: int = 1

    @property
    def comparison(self) -> str:
        margin = f", margin {self.margin:g}" if self.margin else ""
        return f"{self.measure}: {self.first} against {self.second}{margin}"


@dataclass(frozen=True)
class Notebook:
    """One notebook. `data` names manifest sets.

    `minutes` are on two cores, when all notebooks run in order from a cold cache.
    """

    path: Path
    paper: str
    minutes: dict[str, float]
    claims: dict[str, Claim]
    data: list[str] = field(default_factory=list)
    profiles: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def number(self) -> str:
        return self.path.stem.split("_", 2)[0]

    @property
    def series(self) -> str:
        return self.path.stem.split("_", 2)[1]

    @property
    def name(self) -> str:
        return self.path.stem.split("_", 2)[2]

    @property
    def question(self) -> str:
        """The title, without its number."""
        return "".join(self._cells[0]["source"]).splitlines()[0].partition(". ")[2]

    @property
    def defaults(self) -> dict[str, Any]:
        """The assignments in the cell tagged `parameters`."""
        (cell,) = (c for c in self._cells if "parameters" in c["metadata"].get("tags", []))
        return {
            ast.unparse(node.targets[0]): ast.literal_eval(node.value)
            for node in ast.parse("".join(cell["source"])).body
            if isinstance(node, ast.Assign)
        }

    @cached_property
    def _cells(self) -> list[dict[str, Any]]:
        return json.loads(self.path.read_text(encoding="utf-8"))["cells"]


def catalogue() -> list[Notebook]:
    """Every notebook that a series' file lists, by number."""
    found = []
    for path in NOTEBOOKS.glob("*.yaml"):
        series = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
        for stem, entry in series["notebooks"].items():
            claims = {key: Claim(**claim) for key, claim in entry.pop("claims").items()}
            found.append(
                Notebook(NOTEBOOKS / f"{stem}.ipynb", series["paper"], claims=claims, **entry)
            )
    return sorted(found, key=lambda notebook: notebook.number)


def select(names: list[str]) -> list[Notebook]:
    """The notebooks with these numbers, names, file names or series; all if there are none."""
    known = catalogue()
    labels = [(n.number, n.series, n.name, n.path.stem) for n in known]
    wanted = {Path(name).name.lower().removesuffix(".ipynb") for name in names}
    for name in sorted(wanted.difference(*labels)):
        check_name("notebook", name, dict.fromkeys(own[i] for i in range(3) for own in labels))
    return [n for n, own in zip(known, labels, strict=True) if not names or wanted & set(own)]
