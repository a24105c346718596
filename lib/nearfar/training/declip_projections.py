"""DeCLIP over frozen features.

The encoders run only before training, so each picture and caption has two fixed views. There is no
masked language modelling, since a sentence's vector has no state for each word.
"""

import torch

from nearfar.losses.multi_view import view_grid
from nearfar.losses.neighbours import Queue, neighbour_loss
from nearfar.losses.simsiam import SimSiam
from nearfar.training.declip import total_loss
from nearfar.training.declip_settings import DeclipSettings
from nearfar.training.projections import (
    FeaturePairs,
    Projections,
    ProjectionSettings,
    fit_projections,
)
from nearfar.training.runs import Run, cached

DEFAULTS = DeclipSettings()  # gives the signals' weights and the queue's length


class DeclipProjections(Projections):
    """The maps with SimSiam's heads and the queue, which only training needs."""

    def __init__(self, data: FeaturePairs, width: int) -> None:
        super().__init__(data, width)
        self.simsiam, self.queue = SimSiam(width, width), Queue(DEFAULTS.queue, width)

    def losses(
        self, u: torch.Tensor, v: torch.Tensor, ids: torch.Tensor
    ) -> dict[str, torch.Tensor]:
        """u and v are (N, 2, width)."""
        images, texts, scale = u.unbind(1), v.unbind(1), self.temperature()
        cells = view_grid(images, texts, scale, ids).flatten()
        terms = {"clip": cells[0], "mvs": cells[1:].mean()}
        terms["iss"], terms["spread"] = self.simsiam(*images)
        slots = self.queue.nearest(texts[0], ids)
        terms["nns"] = neighbour_loss(images, self.queue, slots, scale, ids)
        self.queue.push(texts[0], ids)
        return {"loss": total_loss(terms, DEFAULTS.alpha, DEFAULTS.beta, DEFAULTS.gamma)} | terms


@cached
def train_declip_projections(
    data: FeaturePairs, settings: ProjectionSettings, seed: int, device: str
) -> Run:
    """Like `train_projections`, for features of two views. The history has each signal's loss."""
    if data.texts.shape[1:-1] != (2,) or data.images.shape[1:-1] != (2,):
        raise ValueError(
            "DeCLIP needs two views of each text and image, (n, 2, width), not "
            f"{data.texts.shape} and {data.images.shape}."
        )
    return fit_projections(DeclipProjections(data, settings.width), data, settings, device)
