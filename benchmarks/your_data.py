"""Time `nearfar diagnose`, `nearfar embed` and the reader of text, on synthetic inputs.

    OMP_NUM_THREADS=1 python benchmarks/your_data.py

`embed` runs a tiny untrained model, so the figures show its own cost and not a real model's.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from PIL import Image
from timing import side_by_side

from nearfar.data.vectors import read_vectors

WIDTH = 512
TINY = """
from nearfar.encoders.clip import Architecture, Clip
from nearfar.encoders.tokenizer import Tokenizer
from nearfar.encoders.trained import Trained
Trained(Clip(Architecture(), Tokenizer.fit(["a text"], 16).vocabulary)).save("tiny.safetensors")
"""
rng = np.random.default_rng(0)


def command(title, line):
    """Linux gives a child its parent's peak as a start, so a small process stands between."""
    between = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, "
        "capture_output=True); use = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(f'{use.ru_utime + use.ru_stime:.1f} s, {use.ru_maxrss / 1e3:.0f} MB')"
    )
    print(f"{title}: ", end="", flush=True)
    nearfar = [sys.executable, "-m", "nearfar", *line.split()]
    subprocess.run([sys.executable, "-c", between, *nearfar], check=True)


def diagnose(items, bank, queries):
    gallery, log = (rng.standard_normal((n, WIDTH), np.float32) for n in (items, bank))
    asked = 0.2 * gallery[:queries] + rng.standard_normal((queries, WIDTH), np.float32)
    for vectors in (gallery[::100], log, asked):
        vectors[:, 0] += 8  # every hundredth item is a hub
    for name, array in {"g": gallery, "b": log, "q": asked, "r": np.arange(queries)}.items():
        np.save(name, array)
    title, line = f"gallery {items:,}, bank {bank:,}", "diagnose --gallery g.npy --bank b.npy"
    command(title, line)
    command(f"{title}, {queries:,} labelled", f"{line} --queries q.npy --relevant r.npy")


def embed(count):
    Path(f"{count}").mkdir()
    for i in range(count):
        Image.fromarray(rng.integers(256, size=(64, 64, 3), dtype=np.uint8)).save(
            f"{count}/{i}.jpg"
        )
    Path("a.txt").write_text("".join(f"a text {i}\n" for i in range(10 * count)))
    line = "embed --model tiny.safetensors --out a.npz"
    command(f"embed {count:,} pictures", f"{line} --images {count}")
    command(f"embed {10 * count:,} texts", f"{line} --texts a.txt")


def read(rows):
    np.savetxt("a.csv", rng.standard_normal((rows, WIDTH)), "%.7f", ",")
    readers = {
        "nearfar": lambda: read_vectors("a.csv"),
        "pandas": lambda: pd.read_csv("a.csv", header=None).to_numpy(),
    }
    times = side_by_side(readers, repeats=2)
    print(f"read {rows:,} rows of text:", *(f"{name} {x:.2f} s" for name, x in times.items()))


with TemporaryDirectory() as folder:
    os.chdir(folder)
    for rows in (1000, 10_000, 100_000):
        read(rows)
    for sizes in ((1000, 2000, 1000), (10_000, 20_000, 2000), (100_000, 20_000, 2000)):
        diagnose(*sizes)
    subprocess.run([sys.executable, "-c", TINY], check=True)
    for count in (1000, 10_000):
        embed(count)
