from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from nearfar.encoders.projected import project
from nearfar.losses.infonce import info_nce
from nearfar.training.declip_projections import DeclipProjections, train_declip_projections
from nearfar.training.frozen_views import picture_view
from nearfar.training.projections import FeaturePairs, ProjectionSettings, train_projections
from nearfar.training.runs import sweep

CONCEPTS = st.lists(st.integers(0, 5), min_size=1, max_size=20).map(np.array)


def synthetic(rows, views=()):
    """Each text is a noisy rotation of its image."""
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(8, 8)))[0]
    rng = np.random.default_rng(rows)
    meanings = rng.normal(size=(rows, *[1] * len(views), 8))
    images, texts = meanings + 0.05 * rng.normal(size=(2, rows, *views, 8))
    ids = np.arange(rows)
    return FeaturePairs(np.float32(texts @ rotation), ids, np.float32(images), ids)


@given(CONCEPTS, CONCEPTS)
def test_the_pairs_are_all_that_share_a_concept(texts, images):
    found = FeaturePairs(texts, texts, images, images).rows()
    np.testing.assert_array_equal(found, np.argwhere(texts[:, None] == images))


def test_a_million_pairs_need_no_square_table():
    ids = np.arange(10**6)
    assert FeaturePairs(ids, ids, ids, ids[::-1]).rows()[0].tolist() == [0, 10**6 - 1]


@pytest.mark.parametrize(
    ("trainer", "views"), [(train_projections, ()), (train_declip_projections, (2,))]
)
def test_the_maps_match_new_pairs(empty_cache, trainer, views):
    settings = ProjectionSettings(steps=100, rate=0.03, weight_decay=0, batch=32, width=16)
    (run,) = sweep(trainer, synthetic(300, views), {"arm": settings}, 1)["arm"]
    new = synthetic(30)
    scores = project(run.weights, "text", new.texts) @ project(run.weights, "image", new.images).T
    assert (scores.argmax(axis=1) == new.text_concepts).mean() > 0.9


def test_declips_loss_is_the_papers_sum():
    torch.manual_seed(0)
    model = DeclipProjections(synthetic(2, (2,)), 6)
    u, v, earlier = torch.randn(3, 4, 2, 6)
    ids, scale = torch.arange(4), model.temperature()
    model.losses(u, earlier, ids + 4)
    terms = model.losses(u, v, ids)
    clip, *others = (info_nce(u[:, i], v[:, j], scale) for i in (0, 1) for j in (0, 1))
    near = torch.cosine_similarity(v[:, :1], earlier[:, 0], dim=2).argmax(dim=1)
    nns = sum(info_nce(u[:, i], earlier[near, 0], scale, near) for i in (0, 1)) / 2
    iss = model.simsiam(u[:, 0], u[:, 1])[0]
    expected = 0.125 * clip + 0.25 * iss + 0.375 * sum(others) / 3 + 0.25 * nns
    torch.testing.assert_close(terms["loss"], expected)


def test_a_view_follows_its_seed_and_keeps_sides_and_colours():
    picture = np.zeros((40, 40, 3), np.uint8)
    picture[:, :20, 0] = picture[:, 20:, 2] = 200  # red on the left, blue on the right
    views = [picture_view(picture, seed) for seed in (0, 0, 1)]
    assert np.array_equal(views[0], views[1])
    assert not np.array_equal(views[0], views[2])
    assert [view[128, [0, -1]].argmax(axis=1).tolist() for view in views] == [[0, 2]] * 3


def test_one_view_or_one_pair_a_batch_is_refused():
    with pytest.raises(ValueError, match="needs two views"):
        train_declip_projections(synthetic(9), ProjectionSettings(), 0, "cpu")
    with pytest.raises(ValueError, match="at least two pairs"):
        replace(ProjectionSettings(), batch=1)
