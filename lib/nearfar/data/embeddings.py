"""Embeddings that may not ship with nearfar: each list is encoded once and kept in the cache.

`NEARFAR_DTYPE=bfloat16` is several times as fast on processors that have it. The vectors hardly
differ from float32's, so the cache serves either for both.
"""

import os
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import joblib
import numpy as np
from tqdm.auto import tqdm

from nearfar.data.download import fetch_all, fetch_folder, sha256_of
from nearfar.data.manifest import File, files_of
from nearfar.images import Picture
from nearfar.names import check_name
from nearfar.paths import cache_dir, replacing
from nearfar.training.code_digest import code_digest

if TYPE_CHECKING:
    from nearfar.encoders.pretrained import Pretrained


def embedded_texts(model: str, texts: Sequence[str]) -> np.ndarray:
    """Unit vectors, (n, d), from a model of the manifest. Texts beyond its limit are cut."""

    def encode() -> np.ndarray:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"\d+ of \d+ texts were cut")
            return _encoder(model).encode_texts(texts)

    return _kept(model, ["texts", *map(str, texts)], encode)


def embedded_pictures(model: str, files: Sequence[File]) -> np.ndarray:
    """Unit vectors, (n, d), from a model of the manifest, for pictures of the manifest."""

    def encode() -> np.ndarray:
        fetch_all(files)
        return _encoder(model).encode_images(file.path for file in files)

    return _kept(model, ["pictures", *(file.sha256 for file in files)], encode)


def embedded_files(
    model: str, paths: Sequence[Path], view: Callable[[Path, int], Picture] | None = None
) -> np.ndarray:
    """The same for your own pictures, which are told apart by their content.

    view: a library function that turns a picture and its number into what the model sees.
    """

    def encode() -> np.ndarray:
        quiet = bool(os.environ.get("TQDM_DISABLE"))
        numbered = enumerate(tqdm(paths, "Encoding", leave=False, disable=quiet))
        return _encoder(model).encode_images(view(p, i) if view else p for i, p in numbered)

    kind = f"{view.__name__} {code_digest(view.__module__)}" if view else "pictures"
    return _kept(model, [kind, *map(sha256_of, paths)], encode)


def _kept(model: str, contents: list[str], encode: Callable[[], np.ndarray]) -> np.ndarray:
    key = joblib.hash(repr((files_of(model)[0].source, contents)))
    path = cache_dir() / "embeddings" / f"{model}-{key}.npy"
    if not path.is_file():
        vectors = encode()
        with replacing(path) as scratch:
            np.save(scratch, vectors)
    return np.load(path)


@lru_cache(1)
def _encoder(model: str) -> "Pretrained":
    # Imported here, since torch and transformers take seconds and a warm cache needs neither.
    from nearfar.encoders.pretrained import Pretrained
    from nearfar.training.devices import chosen_device

    dtype = os.environ.get("NEARFAR_DTYPE") or "float32"
    check_name("NEARFAR_DTYPE", dtype, ("float32", "bfloat16"))
    return Pretrained(fetch_folder(model), chosen_device(), dtype)
