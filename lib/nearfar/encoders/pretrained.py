"""Pretrained encoders from `transformers`: SigLIP, CLIP, DINOv2, MiniLM and their like."""

import os
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import torch
import transformers

from nearfar.encoders.interface import check_text, encode_in_batches, several, warn_cut
from nearfar.images import Picture, to_rgb

BATCH = 16
SIGLIP = "google/siglip-base-patch16-224"


class Pretrained:
    """A model named by its hub id or its folder. Only safetensors weights are loaded.

    A pair of encoders gives its projected features. An image model alone gives its pooled
    feature, and a text model alone the mean over its tokens.
    """

    def __init__(
        self, name: str | os.PathLike[str] = SIGLIP, device: str = "cpu", dtype: str = "float32"
    ) -> None:
        self.name = str(name)
        self.model = load_quietly(
            transformers.AutoModel, self.name, use_safetensors=True, dtype=dtype
        )
        self.model.to(device)

    @cached_property
    def _processor(self) -> Any:
        return load_quietly(transformers.AutoImageProcessor, self.name)

    @cached_property
    def _tokenizer(self) -> Any:
        return load_quietly(transformers.AutoTokenizer, self.name)

    def encode_images(self, images: Iterable[Picture]) -> np.ndarray:
        """Unit vectors, (n, d) float32, for files, Pillow images or arrays of pixels."""
        forward = getattr(self.model, "get_image_features", self.model)

        def encode(batch: list[Picture]) -> torch.Tensor:
            pixels = self._processor(batch, return_tensors="pt")
            return forward(**pixels.to(self.model.device, self.model.dtype)).pooler_output

        return encode_in_batches(encode, images, BATCH, to_rgb)

    def encode_texts(self, texts: Iterable[str]) -> np.ndarray:
        """Unit vectors, (n, d) float32. A text embeds the same alone and in any batch."""
        config = self.model.config.get_text_config()
        limit = min(config.max_position_embeddings, self._tokenizer.model_max_length)
        # SigLIP reads its last position and was trained with every text padded to the limit.
        pad_fully = config.model_type.startswith("siglip")
        cut = 0

        def encode(batch: list[str]) -> torch.Tensor:
            nonlocal cut
            cut += sum(len(ids) > limit for ids in self._tokenizer(batch, verbose=False).input_ids)
            tokens = self._tokenizer(
                batch,
                padding="max_length" if pad_fully else "longest",
                max_length=limit,
                truncation=True,
                return_attention_mask=not pad_fully,
                return_tensors="pt",
            ).to(self.model.device)
            if hasattr(self.model, "get_text_features"):
                return self.model.get_text_features(**tokens).pooler_output
            states = self.model(**tokens).last_hidden_state
            return (states * tokens.attention_mask[..., None]).sum(dim=1)

        listed = list(map(check_text, several(texts)))
        order = np.argsort(list(map(len, listed)), kind="stable")  # like lengths pad the least
        vectors = encode_in_batches(encode, (listed[i] for i in order), BATCH)
        warn_cut(cut, len(vectors), limit)
        return vectors[np.argsort(order)]


def load_quietly(loader: Any, name: str, **options: Any) -> Any:
    """`loader.from_pretrained`, without progress bars or warnings."""
    transformers.logging.disable_progress_bar()
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()  # SigLIP's own configuration draws warnings
    try:
        return loader.from_pretrained(name, **options)
    except OSError as error:
        raise ValueError(f"Cannot load the model {name}: {error}") from error
    finally:
        transformers.logging.set_verbosity(verbosity)
