"""Two frozen encoders, joined by the linear maps that `train_projections` learns."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from nearfar.images import Picture
from nearfar.storage import read, write

if TYPE_CHECKING:
    from nearfar.encoders.interface import Encoder

KIND, VERSION = "projections", 1  # of saved files
SIDES = ("image", "text")


def project(weights: dict[str, np.ndarray], side: str, features: np.ndarray) -> np.ndarray:
    """Unit vectors, (n, d), from the features of the "image" or the "text" encoder."""
    vectors = features @ weights[f"{side}.weight"].T
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@dataclass(frozen=True)
class Projected:
    """weights: "image.weight", (d, a), and "text.weight", (d, b).

    frozen: the name of each side's encoder. find: gives the encoder with a name.
    """

    weights: dict[str, np.ndarray]
    frozen: dict[str, str]
    find: Callable[[str], "Encoder"]

    def project(self, side: str, features: np.ndarray) -> np.ndarray:
        """`project` with this model's weights."""
        return project(self.weights, side, features)

    def encode_images(self, images: Iterable[Picture]) -> np.ndarray:
        return self.project("image", self.find(self.frozen["image"]).encode_images(images))

    def encode_texts(self, texts: Iterable[str]) -> np.ndarray:
        return self.project("text", self.find(self.frozen["text"]).encode_texts(texts))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the two maps and the frozen encoders' names as one safetensors file."""
        maps = {f"{side}.weight": self.weights[f"{side}.weight"] for side in SIDES}
        write(path, KIND, VERSION, {"frozen": self.frozen, **maps})

    @classmethod
    def load(cls, path: str | os.PathLike[str], find: Callable[[str], "Encoder"]) -> "Projected":
        """Read what `save` wrote."""
        state = read(path, KIND, VERSION)
        frozen = state.pop("frozen")
        return cls(state, frozen, find)
