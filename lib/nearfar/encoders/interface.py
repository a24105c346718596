"""What trained and pretrained encoders have in common."""

import os
import warnings
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, Protocol

import numpy as np
import torch
from torch.nn.functional import normalize

from nearfar.images import Picture


class Encoder(Protocol):
    """Both methods give unit vectors, (n, d) float32, in one shared space."""

    def encode_images(self, images: Iterable[Picture]) -> np.ndarray: ...

    def encode_texts(self, texts: Iterable[str]) -> np.ndarray: ...


@torch.inference_mode()
def encode_in_batches(
    encode: Callable[[list[Any]], torch.Tensor],
    items: Iterable[Any],
    size: int,
    prepare: Callable[[Any], Any] = lambda item: item,
) -> np.ndarray:
    """Prepare each item, `encode` `size` of them at a time, and scale every row to unit length."""
    remaining = map(prepare, several(items))
    batches = iter(lambda: list(islice(remaining, size)), [])
    vectors = [normalize(encode(batch).float(), dim=1).cpu().numpy() for batch in batches]
    if not vectors:
        raise ValueError("There is nothing to encode.")
    return np.concatenate(vectors)


def several(items: Iterable[Any]) -> Iterable[Any]:
    """Refuse a single text or picture, which would be taken apart."""
    if isinstance(items, str | os.PathLike) or not isinstance(items, Iterable):
        raise ValueError(f"Expected a list, not the single value {items!r}.")
    if isinstance(items, np.ndarray) and items.ndim == 3 and items.shape[2] <= 4:
        raise ValueError(f"Expected a list, not a single picture of shape {items.shape}.")
    return items


def check_text(text: object) -> str:
    """Refuse what is no string, such as the NaN of an empty cell in a table."""
    if not isinstance(text, str):
        raise ValueError(f"Every text must be a string, but one is {text!r}.")
    return str(text)


def warn_cut(cut: int, total: int, limit: int) -> None:
    """Tell the caller of `encode_texts` how many texts lost their last words, if any did."""
    if cut:
        warnings.warn(f"{cut} of {total} texts were cut to {limit} tokens.", stacklevel=3)
