"""Notebook 61 on a reader's own folder, with the models that its defaults do not train."""

import numpy as np
import pytest
from PIL import Image

from nearfar.data.emoji import load_emoji, thumbnail
from nearfar.data.vectors import read_vectors
from nearfar.notebooks import select
from nearfar.runner.execute import execute
from nearfar.runner.results import record_in

NAMES = load_emoji().concepts.name[::60]


@pytest.fixture
def parameters(tmp_path):
    """32 pictures, and their table as a spreadsheet with semicolons and a title saves it."""
    for concept in NAMES.index:
        Image.fromarray(thumbnail(concept)).save(tmp_path / f"{concept}.png")
    rows = [f"{concept}.png;{name}" for concept, name in NAMES.items()]
    table = tmp_path / "captions.csv"
    table.write_text("\n".join(["My emoji;", ";", "File;Caption", *rows]), encoding="utf-8-sig")
    places = {"pictures_folder": str(tmp_path), "captions_file": str(table)}
    return places | {"held_out": 0.4, "steps": 10, "seeds": 1}


def run(parameters):
    (notebook,) = select(["61"])
    return execute(notebook.path, parameters)


@pytest.mark.parametrize(
    ("model", "width"), [("declip", 96), ("frozen", 256), ("frozen-declip", 256)]
)
def test_each_model_is_judged_and_saved(parameters, tmp_path, model, width):
    executed, fault = run(parameters | {"model": model})
    assert fault is None
    assert "learns" in record_in(executed)["verdicts"]
    gallery = read_vectors(tmp_path / "trained" / "gallery.npz")
    assert gallery.names.tolist() == [f"{concept}.png" for concept in NAMES.index]
    assert gallery.values.shape == (len(NAMES), width)
    assert len(np.unique(gallery.values, axis=0)) == len(NAMES)


def test_missing_and_broken_pictures_are_all_named_first(parameters, tmp_path):
    (tmp_path / "60.png").unlink()
    (tmp_path / "120.png").write_text("no picture")
    _, fault = run(parameters)
    assert all(part in fault for part in ("2 of 32 pictures", "60.png", "120.png"))
    assert not (tmp_path / "trained").exists()
