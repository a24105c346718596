"""Saving an executed notebook with its figures and its record."""

import base64
import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from nearfar.evaluation.record import MEDIA_TYPE
from nearfar.paths import replacing, write_text


def record_in(executed: NotebookNode) -> dict[str, Any] | None:
    """What the notebook's `Record.finish` displayed."""
    shown = _outputs(executed, "display_data")
    return next((o.data[MEDIA_TYPE] for o in shown if MEDIA_TYPE in o.data), None)


def error_in(executed: NotebookNode) -> str | None:
    """The name of the exception that stopped the notebook, if one did."""
    return next((o.ename for o in _outputs(executed, "error")), None)


def save_notebook(executed: NotebookNode, path: Path) -> None:
    write_text(path, nbformat.writes(executed) + "\n")


def save_record(record: dict[str, Any], path: Path) -> None:
    write_text(path, json.dumps(record, indent=1, ensure_ascii=False) + "\n")


def save_figures(executed: NotebookNode, folder: Path, number: str) -> None:
    """Write each figure that `plots.canvas.show` displayed."""
    for output in _outputs(executed, "display_data"):
        if name := output.metadata.get("nearfar", {}).get("name"):
            with replacing(folder / f"{number}-{name}.png") as scratch:
                scratch.write_bytes(base64.b64decode(output.data["image/png"]))


def _outputs(executed: NotebookNode, kind: str) -> list[NotebookNode]:
    outputs = (output for cell in executed.cells for output in cell.get("outputs", []))
    return [output for output in outputs if output.output_type == kind]
