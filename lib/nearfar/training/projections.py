"""The frozen-feature model: two linear maps trained with InfoNCE over fixed features."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from torch import nn

from nearfar.losses.infonce import Temperature, info_nce
from nearfar.training.loop import Schedule, train
from nearfar.training.runs import Run, cached


@dataclass(frozen=True)
class FeaturePairs:
    """Features of texts and images. A text and an image with the same concept are a pair."""

    texts: np.ndarray  # (n, a) float32, or (n, 2, a) for two views of each
    text_concepts: np.ndarray  # (n,)
    images: np.ndarray  # (m, b) float32, or (m, 2, b)
    image_concepts: np.ndarray  # (m,)

    def rows(self) -> np.ndarray:
        """The text's row and the image's of every pair, (pairs, 2), in rising order."""
        texts, images = (
            pd.DataFrame({"concept": concepts}).reset_index(names=side)
            for side, concepts in {"text": self.text_concepts, "image": self.image_concepts}.items()
        )
        return texts.merge(images)[["text", "image"]].sort_values(["text", "image"]).to_numpy()


@dataclass(frozen=True)
class ProjectionSettings:
    steps: int = 300
    rate: float = 0.003
    weight_decay: float = 1.0
    batch: int = 256
    width: int = 256

    def __post_init__(self) -> None:
        if self.batch < 2:
            raise ValueError(f"A batch needs at least two pairs, not {self.batch}.")


class Projections(nn.Module):
    """The two maps under CLIP's loss. A subclass may add heads and replace `losses`."""

    def __init__(self, data: FeaturePairs, width: int) -> None:
        super().__init__()
        self.text = nn.Linear(data.texts.shape[-1], width, bias=False)
        self.image = nn.Linear(data.images.shape[-1], width, bias=False)
        self.temperature = Temperature()

    def losses(
        self, u: torch.Tensor, v: torch.Tensor, ids: torch.Tensor
    ) -> dict[str, torch.Tensor]:
        """For a batch's projected images and texts, and their concepts."""
        return {"loss": info_nce(u, v, self.temperature(), ids)}


@cached
def train_projections(
    data: FeaturePairs, settings: ProjectionSettings, seed: int, device: str
) -> Run:
    """The maps are the weights "text.weight" and "image.weight". Batches draw on all pairs."""
    return fit_projections(Projections(data, settings.width), data, settings, device)


def fit_projections(
    model: Projections, data: FeaturePairs, settings: ProjectionSettings, device: str
) -> Run:
    """Train the maps under the model's own losses."""
    model.to(device)
    texts, images = (torch.tensor(x, device=device) for x in (data.texts, data.images))
    concepts, pairs = torch.tensor(data.text_concepts, device=device), torch.tensor(data.rows())

    def losses(step: int) -> dict[str, torch.Tensor]:
        text, image = pairs[torch.randint(len(pairs), (settings.batch,))].T
        return model.losses(model.image(images[image]), model.text(texts[text]), concepts[text])

    schedule = Schedule(settings.steps, settings.rate, settings.weight_decay)
    return Run.of(model, train(model, losses, schedule, after_step=model.temperature.clamp))
