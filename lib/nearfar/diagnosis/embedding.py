"""Embedding many pictures or texts, so that an interruption loses at most one chunk."""

import hashlib
import shutil
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm

from nearfar.data.download import fetch_folder, sha256_of
from nearfar.data.vectors import Vectors, read_vectors
from nearfar.images import Picture, to_rgb
from nearfar.storage import checksum, holds

if TYPE_CHECKING:
    from nearfar.encoders.interface import Encoder

CHUNK = 64
LONGEST_NAME = 256  # numpy gives every name the room of the longest
MODELS = {"siglip": ("images", "texts"), "dinov2": ("images",), "minilm": ("texts",)}


def load_encoder(model: str, device: str = "cpu", dtype: str = "float32") -> "Encoder":
    """One of MODELS, a model that nearfar saved, or a `transformers` folder or hub id."""
    if model not in MODELS and Path(model).is_file():
        from nearfar.encoders.projected import KIND, Projected
        from nearfar.encoders.trained import Trained

        if holds(model, KIND):
            return Projected.load(model, cache(lambda name: load_encoder(name, device, dtype)))
        return Trained.load(model, device)
    from nearfar.encoders.pretrained import Pretrained

    return Pretrained(fetch_folder(model) if model in MODELS else model, device, dtype)


def embed(
    names: Sequence[str],
    items: Sequence[Path] | Sequence[str],
    out: Path,
    model: str = "siglip",
    device: str = "cpu",
    dtype: str = "float32",
    skip_unreadable: bool = False,
) -> Vectors:
    """Save unit vectors of pictures (paths) or texts (strings), with their names, as `out`.

    Until the end, finished chunks lie in the folder `out`.parts. A later call takes from there
    whatever has the same model and the same text, or the same file, size and time of change.
    Unreadable pictures are all named in one ValueError, or with `skip_unreadable` in a warning.
    """
    kind = "images" if isinstance(items[0], Path) else "texts"
    if kind not in MODELS.get(model, (kind,)):
        raise ValueError(f"{model} does not embed {kind}. Use --model siglip, which embeds both.")
    if out.suffix.lower() != ".npz" or out.is_dir():
        raise ValueError(f"--out must be a file ending in .npz, which keeps the names, not {out}.")
    identity, parts = _identity(model), out.with_name(f"{out.name}.parts")
    parts.mkdir(parents=True, exist_ok=True)
    keys = [_digest(f"{identity} {dtype} {_state(item)}") for item in items]
    done: dict[str, np.ndarray] = {}
    for part in map(read_vectors, parts.glob("*.npz")):
        done |= {part.name(row): vector for row, vector in enumerate(part.values)}
    todo: dict[str, Path | str] = {key: items[i] for i, key in enumerate(keys) if key not in done}
    # Texts of like length need the least padding.
    order = sorted(todo, key=lambda key: len(str(todo[key]))) if kind == "texts" else list(todo)
    encoder = cache(lambda: load_encoder(model, device, dtype))
    faults: list[str] = []
    total = len(set(keys))
    with tqdm(total=total, initial=total - len(todo), unit=f" {kind}", disable=None) as bar:
        for start in range(0, len(order), CHUNK):
            chunk = {key: todo[key] for key in order[start : start + CHUNK]}
            if found := _encode(encoder, chunk, faults):
                part = Vectors(np.stack(list(found.values())), np.array(list(found)), identity)
                part.save(parts / f"{next(iter(found))}.npz")
                done |= found
            bar.update(len(chunk))
    kept = [row for row, key in enumerate(keys) if key in done]
    if faults:
        summary = "\n".join([f"{len(faults):,} of {len(keys):,} pictures are unreadable.", *faults])
        if not (skip_unreadable and kept):
            raise ValueError(
                f"{summary}\nRepair them or pass --skip-unreadable. The others' vectors are kept "
                f"in {parts} and will not be computed again."
            )
        warnings.warn(summary, stacklevel=2)
    limit = LONGEST_NAME if kind == "texts" else None
    labels = np.array([names[row][:limit] for row in kept])
    vectors = Vectors(np.stack([done[keys[row]] for row in kept]), labels, identity)
    vectors.save(out)
    shutil.rmtree(parts)
    return vectors


def _encode(
    encoder: Callable[[], "Encoder"], chunk: dict[str, Path | str], faults: list[str]
) -> dict[str, np.ndarray]:
    """Vectors by key. Pictures are decoded as the model asks for them, and faults are noted."""
    if texts := [item for item in chunk.values() if isinstance(item, str)]:
        return dict(zip(chunk, encoder().encode_texts(texts), strict=True))
    keys = []

    def readable() -> Iterator[Picture]:
        for key, path in chunk.items():
            try:
                picture = to_rgb(path)
            except ValueError as error:
                faults.append(str(error))
            else:
                keys.append(key)
                yield picture

    pictures = readable()
    if (first := next(pictures, None)) is None:
        return {}
    vectors = encoder().encode_images(chain([first], pictures))
    return dict(zip(keys, vectors, strict=True))


def _identity(model: str) -> str:
    """A name that changes when a model on disk does, and that holds no path."""
    path = Path(model)
    if model in MODELS or not path.exists():
        return model
    if path.is_file():
        return f"weights {checksum(path)}"
    each = "".join(map(sha256_of, sorted(path.glob("*.safetensors"))))
    return f"weights {hashlib.sha256(bytes.fromhex(each)).hexdigest()[:12]}"


def _state(item: Path | str) -> str:
    if isinstance(item, str):
        return f"text {item}"
    status = item.stat() if item.exists() else item.lstat()
    return f"file {item.resolve()} {status.st_size} {status.st_mtime_ns}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
