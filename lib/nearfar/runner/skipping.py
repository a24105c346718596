"""A notebook that lacks a public benchmark is skipped. With the variable `CI` set, it fails."""

import os

from nearfar.data.download import is_intact
from nearfar.data.manifest import files_of
from nearfar.data.sources import mirror
from nearfar.notebooks import Notebook


def reason_to_skip(notebook: Notebook, lacked_data: bool = False) -> str | None:
    """Judged by the sets that the notebook lists. `lacked_data` says that a run has missed one."""
    if "CI" in os.environ or mirror():
        return None
    missing = [
        name
        for name in notebook.data
        if any(file.benchmark and not is_intact(file) for file in files_of(name))
    ]
    if not (missing or lacked_data):
        return None
    # Other parameters than the defaults may need sets that the notebook does not list.
    wanted = " ".join(missing) or "--benchmarks"
    return f"it needs public benchmarks. Run: nearfar data fetch {wanted}"
