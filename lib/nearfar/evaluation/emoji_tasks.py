"""Retrieval tasks on the emoji pairs, from the embeddings that ship."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from nearfar.data.emoji import STYLES, TEXT_KINDS, load_emoji
from nearfar.data.features import features
from nearfar.encoders.projected import project
from nearfar.evaluation.tasks import Task, among_themselves, make_task

if TYPE_CHECKING:
    from nearfar.training.projections import FeaturePairs


class Recipe(NamedTuple):
    """A model, and the collections that give its queries, gallery, close bank and far bank."""

    title: str
    model: str
    queries: str
    gallery: str
    close: str
    far: str


_FROM_TEXT = ("name", "twemoji", "keywords", "speech")
_FROM_IMAGE = ("twemoji", "name", "openmoji", "fashion")
TASKS = {
    "frozen-t2i": Recipe("Frozen features, name to image", "frozen", *_FROM_TEXT),
    "frozen-i2t": Recipe("Frozen features, image to name", "frozen", *_FROM_IMAGE),
    "siglip-t2i": Recipe("SigLIP, name to image", "siglip", *_FROM_TEXT),
    "siglip-i2t": Recipe("SigLIP, image to name", "siglip", *_FROM_IMAGE),
    "dinov2-i2i": Recipe(
        "DINOv2, OpenMoji to Twemoji", "dinov2", "openmoji", "twemoji", "noto", "fashion"
    ),
}
Embed = Callable[[str], np.ndarray]  # a collection's name -> its unit vectors


def emoji_tasks(name: str, seeds: int, split: str) -> list[Task]:
    """One of TASKS for each seed, which trains the frozen-feature model anew."""
    recipe = TASKS[name]
    if recipe.model == "frozen":
        return [task_of(recipe, embed, split) for embed in _frozen_models(seeds)]
    return [task_of(recipe, partial(features, recipe.model), split)] * seeds


def task_of(recipe: Recipe, embed: Embed, split: str) -> Task:
    """The recipe's task under any model."""
    pools = {
        "train": _part(embed, [recipe.queries], "train")[0],
        "validation": _part(embed, [recipe.queries], "validation")[0],
        "close": _part(embed, [recipe.close], "train")[0],
        "far": embed(recipe.far),
        "gallery": _part(embed, [recipe.gallery], "train")[0],
    }
    gallery, queries = (_part(embed, [side], split) for side in (recipe.gallery, recipe.queries))
    return make_task(*gallery, *queries, pools, split)


def styles_task(split: str) -> Task:
    """The gallery mixes all four styles, and DINOv2 must find each drawing in another of them."""
    embed = partial(features, "dinov2")
    pools = {"train": _part(embed, STYLES, "train")[0], "far": embed("fashion")}
    return among_themselves(*_part(embed, STYLES, split), pools, split)


def training_features() -> "FeaturePairs":
    """MiniLM's features of every text of the training concepts, and DINOv2's of every drawing."""
    from nearfar.training.projections import FeaturePairs

    texts = _part(partial(features, "minilm"), TEXT_KINDS, "train")
    return FeaturePairs(*texts, *_part(partial(features, "dinov2"), STYLES, "train"))


def frozen_model(weights: dict[str, np.ndarray]) -> Embed:
    """The frozen-feature model with the weights of a `train_projections` run."""

    @cache
    def embed(collection: str) -> np.ndarray:
        is_text = collection in (*TEXT_KINDS, "speech")
        side, model = ("text", "minilm") if is_text else ("image", "dinov2")
        return project(weights, side, features(model, collection))

    return embed


@cache
def _frozen_models(seeds: int) -> list[Embed]:
    # Imported here so that the other tasks start without torch.
    from nearfar.training.projections import ProjectionSettings, train_projections
    from nearfar.training.runs import sweep

    runs = sweep(train_projections, training_features(), {"frozen": ProjectionSettings()}, seeds)
    return [frozen_model(run.weights) for run in runs["frozen"]]


def _part(embed: Embed, collections: Sequence[str], split: str) -> tuple[np.ndarray, np.ndarray]:
    """The vectors of one split, and their concepts."""
    rows = pd.concat(_rows()[collection] for collection in collections)
    kept = (rows.split == split).to_numpy()
    vectors = np.vstack([embed(collection) for collection in collections])
    return vectors[kept], rows.concept.to_numpy()[kept]


@cache
def _rows() -> dict[str, pd.DataFrame]:
    emoji = load_emoji()
    return {
        str(kind): rows for kind, rows in pd.concat([emoji.texts, emoji.images]).groupby("kind")
    }
