"""Text-audio tasks: two linear maps over Whisper's and MiniLM's features of telephone prompts."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from nearfar.data.features import features
from nearfar.data.speech import load_prompts
from nearfar.encoders.projected import project
from nearfar.evaluation.tasks import Task, make_task

if TYPE_CHECKING:
    from nearfar.training.projections import ProjectionSettings


def speech_tasks(
    from_text: bool, seeds: int, split: str, settings: "ProjectionSettings | None" = None
) -> list[Task]:
    """Each seed trains the maps on the training prompts. `concepts` number the recorded prompts.

    Texts have the emoji's names as their "far" pool.
    """
    # Imported here so that the other tasks start without torch.
    from nearfar.training.projections import FeaturePairs, ProjectionSettings, train_projections
    from nearfar.training.runs import sweep

    texts, sounds, rows = _features()
    train = rows["train"]
    pairs = FeaturePairs(texts[train], train, sounds[train], train)
    chosen = settings or ProjectionSettings(steps=100)
    tasks = []
    for run in sweep(train_projections, pairs, {"speech": chosen}, seeds)["speech"]:
        queries, items = project(run.weights, "text", texts), project(run.weights, "image", sounds)
        pools = {"far": project(run.weights, "text", features("minilm", "name"))}
        if not from_text:
            queries, items, pools = items, queries, {}
        pools |= {origin: queries[rows[origin]] for origin in ("train", "validation")}
        pools["gallery"] = items[train]
        own = rows[split]
        tasks.append(make_task(items[own], own, queries[own], own, pools, split))
    return tasks


@cache
def _features() -> tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]:
    """Whisper's features share a large mean, so they are standardised by the training prompts."""
    prompts = load_prompts()
    recorded = (prompts.recording != "").to_numpy()
    splits = prompts.split.to_numpy(str)[recorded]
    rows = {str(split): np.flatnonzero(splits == split) for split in np.unique(splits)}
    sounds = features("whisper", "speech")
    train = sounds[rows["train"]]
    standard = (sounds - train.mean(axis=0)) / train.std(axis=0)
    standard /= np.linalg.norm(standard, axis=1, keepdims=True)
    return features("minilm", "speech")[recorded], standard, rows
