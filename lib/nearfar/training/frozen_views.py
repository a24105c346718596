"""A picture's second view for a frozen encoder.

The views' features are cached under this module's code digest, so it imports no trainer.
"""

import numpy as np
import torch

from nearfar.encoders.image import as_input
from nearfar.images import Picture, to_square
from nearfar.training.image_views import TRUTHFUL, augment

SIZE = 256  # DINOv2 scales a picture to this, and then takes its central 224 pixels


def picture_view(picture: Picture, seed: int) -> np.ndarray:
    """A cropped and recoloured view for a pretrained encoder, (256, 256, 3) uint8."""
    pixels = as_input(torch.tensor(to_square(picture, SIZE))[None]).contiguous()
    view = augment(pixels, TRUTHFUL, torch.Generator().manual_seed(seed))
    return (255 * view[0]).round().byte().permute(1, 2, 0).numpy()
