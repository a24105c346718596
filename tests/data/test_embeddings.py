import numpy as np
import pytest
from PIL import Image

from nearfar.data import embeddings
from nearfar.images import to_rgb
from nearfar.training.frozen_views import picture_view


class Lengths:
    """Stands in for a model: a text's vector is its length, and a picture's its width."""

    calls = 0

    def encode_texts(self, texts):
        self.calls += 1
        return np.array([[len(text)] for text in texts], np.float32)

    def encode_images(self, pictures):
        self.calls += 1
        return np.array([[to_rgb(picture).width] for picture in pictures], np.float32)


def test_pictures_are_told_apart_by_content_and_view(empty_cache, tmp_path, monkeypatch):
    model, first, second = Lengths(), tmp_path / "a.png", tmp_path / "b.png"
    monkeypatch.setattr(embeddings, "_encoder", lambda name: model)
    Image.new("RGB", (3, 3)).save(first)
    assert embeddings.embedded_files("dinov2", [first]).item() == 3
    first.rename(second)
    assert (embeddings.embedded_files("dinov2", [second]).item(), model.calls) == (3, 1)
    assert embeddings.embedded_files("dinov2", [second], picture_view).item() == 256
    Image.new("RGB", (5, 3)).save(second)
    assert embeddings.embedded_files("dinov2", [second]).item() == 5


def test_texts_keep_their_order_and_each_list_is_encoded_once(empty_cache, monkeypatch):
    model, texts = Lengths(), ["ccc", "a", "dddd", "bb"]
    monkeypatch.setattr(embeddings, "_encoder", lambda name: model)
    for _ in range(2):
        assert embeddings.embedded_texts("minilm", texts).ravel().tolist() == [3, 1, 4, 2]
    assert model.calls == 1
    embeddings.embedded_texts("minilm", texts[::-1])
    embeddings.embedded_texts("siglip", texts)
    assert model.calls == 3


def test_an_unknown_precision_is_refused(empty_cache, monkeypatch):
    monkeypatch.setenv("NEARFAR_DTYPE", "bf16")
    embeddings._encoder.cache_clear()
    with pytest.raises(ValueError, match="NEARFAR_DTYPE"):
        embeddings.embedded_texts("minilm", ["a"])
