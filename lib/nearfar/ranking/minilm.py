"""Two pretrained transformers to compare a re-ranker with: a bi-encoder and a cross-encoder."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
import transformers

from nearfar.arrays import spans
from nearfar.encoders.pretrained import BATCH, Pretrained, load_quietly
from nearfar.names import check_name
from nearfar.training.runs import Run, cached


@dataclass(frozen=True)
class Shortlists:
    """Queries, each with the same number of candidate texts."""

    queries: list[str]
    texts: list[list[str]]


class CrossEncoder:
    """A transformer, named by its folder, that reads the query and a text together."""

    def __init__(self, folder: str) -> None:
        kind = transformers.AutoModelForSequenceClassification
        self.model = load_quietly(kind, folder, use_safetensors=True)
        self.tokenizer = load_quietly(transformers.AutoTokenizer, folder)

    @torch.inference_mode()
    def scores(self, query: str, texts: Sequence[str]) -> np.ndarray:
        """A score for each text, (texts,). Texts of like length share a batch."""
        scores, order = np.empty(len(texts), np.float32), np.argsort([len(text) for text in texts])
        for span in spans(len(texts), BATCH):
            pairs = [(query, texts[i]) for i in order[span]]
            tokens = self.tokenizer(pairs, padding=True, truncation=True, return_tensors="pt")
            scores[order[span]] = self.model(**tokens).logits[:, 0].numpy()
        return scores


@cached
def run_transformer(data: Shortlists, model: tuple[str, str], seed: int, device: str) -> Run:
    """Score on the CPU. Nothing is trained: the trainer's form lets `sweep` keep the result.

    model: "bi-encoder" or "cross-encoder", and its folder.

    `outputs["scores"]` is (queries, candidates). The history has each query's CPU seconds:
    "documents" for the work that could be done before the query is known, "query" for the rest.
    """
    kind, folder = model
    check_name("kind of model", kind, ("bi-encoder", "cross-encoder"))
    encoder = Pretrained(folder) if kind == "bi-encoder" else CrossEncoder(folder)
    scores, times = [], []
    for query, texts in zip(data.queries, data.texts, strict=True):
        start = ready = time.process_time()
        if isinstance(encoder, CrossEncoder):
            scores.append(encoder.scores(query, texts))
        else:
            vectors = encoder.encode_texts(texts)
            ready = time.process_time()
            scores.append(vectors @ encoder.encode_texts([query])[0])
        times.append({"documents": ready - start, "query": time.process_time() - ready})
    return Run({}, pd.DataFrame(times), {"scores": np.stack(scores)})
