"""Files of vectors, written by the libraries that users write them with."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearfar.data import vector_text
from nearfar.data.vectors import Vectors, read_vectors

X = np.random.default_rng(0).normal(size=(12, 5)).astype(np.float32)
NAMES = [f"photo {i}, é.jpg" for i in range(12)]
IDS = [123456789 + 7 * i % 12 for i in range(12)]  # too long for float32, and in no order
FRAME = pd.DataFrame(X)
DIMS = FRAME.add_prefix("dim_")


def check(path, names=None, values=X):
    found = read_vectors(path)
    np.testing.assert_allclose(found.values, values, atol=1e-5)
    if names is not None:
        assert found.names.tolist() == list(map(str, names))
    return found


@pytest.mark.parametrize(("sep", "decimal"), [*itertools.product(",;\t|", ".,"), (" ", ".")])
def test_every_way_that_pandas_writes_text(tmp_path, sep, decimal):
    indexes = [None, range(12), range(1, 13), IDS, NAMES]
    titles = ["", "Embeddings, version 2\n\n"]
    for frame, header, index, title in itertools.product((FRAME, DIMS), (0, 1), indexes, titles):
        indexed = frame if index is None else frame.set_axis(index)
        text = indexed.to_csv(sep=sep, decimal=decimal, header=header, index=index is not None)
        (tmp_path / "a.csv").write_text(title + text, encoding="utf-8")
        check(tmp_path / "a.csv", index)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"delimiter": ","},
        {"fmt": "%12.6f"},
        {"header": "0 1 2 3 4"},
        {"header": "shape 12 5\na b c d e", "footer": "the end"},
        {"header": "four words of title", "comments": ""},
    ],
)
def test_numpy_text(tmp_path, options):
    np.savetxt(tmp_path / "a.txt", X, **options)
    check(tmp_path / "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.filterwarnings("ignore:a.csv is not UTF-8")
def test_a_sheet_with_a_title_margins_and_empty_rows(tmp_path, encoding):
    rows = DIMS.set_axis(NAMES).to_csv(sep=";", decimal=",", index_label="Name").splitlines()
    lines = ["sep=;", ";Export;2026;;;;;", ";" * 7, *(f";{row};" for row in rows), ";" * 7]
    (tmp_path / "a.csv").write_bytes("\r\n".join(lines).encode(encoding))
    assert check(tmp_path / "a.csv", NAMES).left_out == ["line 1", "line 2", "line 4", "column 2"]


WRITERS = {
    "a.csv": lambda frame, path: frame.to_csv(path),
    "b.csv": lambda frame, path: frame.to_csv(path, index=False),
    "a.parquet": lambda frame, path: frame.to_parquet(path),
}


@pytest.mark.parametrize("file", WRITERS)
@pytest.mark.parametrize(
    ("frame", "names"),
    [
        (DIMS.assign(id=IDS), IDS),
        (DIMS.assign(label=[0, 1] * 6, price=1.5, file=NAMES), NAMES),
        (DIMS.reset_index(names="Unnamed: 0"), None),
        (DIMS.set_axis(IDS), None),
        (FRAME.set_axis(list("abcde"), axis=1).assign(sku=IDS), None),
        (pd.DataFrame({"id": IDS, "embedding": X.tolist()}), IDS),
        (pd.DataFrame({"text": NAMES, "embedding": list(X)}), NAMES),
    ],
)
def test_labels_are_never_dimensions(tmp_path, file, frame, names):
    WRITERS[file](frame, tmp_path / file)
    check(tmp_path / file, names)


@pytest.mark.parametrize(("sep", "decimal"), [",.", ",,", ";,", "\t.", " ."])
def test_a_regular_table_is_not_read_row_by_row(tmp_path, monkeypatch, sep, decimal):
    monkeypatch.delattr(vector_text, "_by_row")
    monkeypatch.setattr(vector_text, "BLOCK", 256)
    text = DIMS.set_axis(NAMES).to_csv(sep=sep, decimal=decimal, lineterminator="\r\n")
    (tmp_path / "a.csv").write_bytes(f"Résumé\r\n\r\n{text}".encode("utf-16"))
    check(tmp_path / "a.csv", NAMES)


def test_a_row_of_totals_is_left_out_and_named(tmp_path):
    frame = DIMS.set_axis(NAMES)
    pd.concat([frame, frame.sum().round(2).to_frame("Total").T]).to_csv(tmp_path / "a.csv")
    assert "totals" in str(check(tmp_path / "a.csv", NAMES))
    (tmp_path / "b.csv").write_text("0.5,0.0\n0.0,0.5\n0.5,0.5\n")
    check(tmp_path / "b.csv", values=[[0.5, 0], [0, 0.5], [0.5, 0.5]])


ODD_LINES = [
    *("", ",,", "# a comment", "#7,1,2", "x,1", "x,1,2,", "x,1,2,3", "x,,2", "x,1,b", ",1,2"),
    *(" x , 1 , 2 ", ' "x",1,2', '"x\ny",1,2', '"x ""y""",1,2', 'x,"1,5",2', "x,−1,+.2e1"),
    *("7.0,1,2", "NA,1,2", "x,NA,2", "x,nan,inf", "x,0x1,2"),
]


@pytest.mark.parametrize("line", ODD_LINES)
@pytest.mark.parametrize("place", [0, 150])
def test_arrow_agrees_with_reading_row_by_row(tmp_path, monkeypatch, line, place):
    lines = [f"item {i},0.{i},-1.{i}" for i in range(200)]
    lines.insert(place, line)
    (tmp_path / "a.csv").write_text("\n".join(lines), encoding="utf-8")

    def outcome():
        try:
            values, names, left_out = vector_text.read_vector_text(tmp_path / "a.csv")
        except ValueError as error:
            return str(error)
        return repr(values.tolist()), names, left_out

    found = outcome()
    monkeypatch.setattr(vector_text, "_at_once", lambda *_: None)
    assert found == outcome()


def test_an_index_stacked_onto_an_array(tmp_path):
    np.savetxt(tmp_path / "a.txt", np.column_stack([IDS, X]))
    np.save(tmp_path / "a.npy", np.column_stack([IDS, X]))
    check(tmp_path / "a.txt", IDS)
    check(tmp_path / "a.npy", IDS)


@given(st.integers(0, 99), st.integers(12, 40), st.booleans(), st.sampled_from([2, 256]))
def test_quantised_vectors_keep_every_dimension(tmp_path_factory, seed, rows, index, levels):
    path = tmp_path_factory.getbasetemp() / "quantised.csv"
    values = np.random.default_rng(seed).integers(levels, size=(rows, 6)) - levels // 2
    pd.DataFrame(values).to_csv(path, header=False, index=index)
    check(path, values=values)


def test_a_dimension_of_zeros_is_kept(tmp_path):
    values = X * [0, 1, 1, 1, 0]
    np.savetxt(tmp_path / "a.csv", values, "%g", ",")
    check(tmp_path / "a.csv", values=values)


def test_numpy_files(tmp_path):
    np.save(tmp_path / "a.npy", X)
    assert not check(tmp_path / "a.npy").values.flags.owndata  # it is mapped
    np.savez_compressed(tmp_path / "a.npz", X, ids=IDS, labels=np.zeros(12))
    check(tmp_path / "a.npz", IDS)
    np.savez(tmp_path / "b.npz", images=X, texts=-X)
    check(f"{tmp_path / 'b.npz'}:texts", values=-X)
    with pytest.raises(ValueError, match=r"holds images, texts\. Choose one: .*b\.npz:images"):
        read_vectors(tmp_path / "b.npz")


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16", "float64"])
def test_safetensors_from_torch(tmp_path, dtype):
    import torch
    from safetensors.torch import save_file

    tensor = torch.tensor(X).to(getattr(torch, dtype))
    save_file({"embeddings": tensor, "ids": torch.tensor(IDS)}, tmp_path / "a.safetensors")
    check(tmp_path / "a.safetensors", IDS, tensor.float().numpy())


def test_the_first_saved_format_opens_and_a_newer_one_is_refused(tmp_path):
    found = check(Path(__file__).with_name("vectors-format-1.npz"), ["a", "b"], [[0, 1], [1, 0]])
    assert found.model == "siglip"
    np.savez(tmp_path / "a.npz", vectors=X, nearfar_version=2)
    with pytest.raises(ValueError, match="format 2: update nearfar"):
        read_vectors(tmp_path / "a.npz")
    Vectors(X, np.array(NAMES)).save(tmp_path / "a.npz")
    assert check(tmp_path / "a.npz", NAMES).model is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("a cat\na dog\n", "holds no vectors"),
        (".1,.2,.3\n.1,.2,.4\n.1,,.3\n", "Line 3 .* column 2 is empty"),
        (".1,.2,.3\n.1,.2,.4\n.1,.2", "Line 3 .* column 3 is empty"),
        (".1,#N/A,.3\n.1,.2,.4\n.1,.2,.3\n", "Line 1 .* column 2 holds '#N/A'"),
        (".1,.2,.3\n.1,nan,.4\n", "Row 1 .* NaN"),
        ("PK\3\4\0\0", "not a text file"),
    ],
)
def test_faulty_text_is_refused_with_its_place(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(ValueError, match=message):
        read_vectors(tmp_path / "a.csv")


@pytest.mark.parametrize("name", ["a.npy", "a.npz", "a.parquet", "a.safetensors"])
def test_a_cut_file_is_refused(tmp_path, name):
    from safetensors.numpy import save_file

    np.save(tmp_path / "a.npy", X)
    np.savez(tmp_path / "a.npz", X)
    DIMS.to_parquet(tmp_path / "a.parquet")
    save_file({"x": X}, tmp_path / "a.safetensors")
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-30])
    with pytest.raises(ValueError, match="cut short"):
        read_vectors(tmp_path / name)


def test_pickles_are_not_read(tmp_path):
    np.savez(tmp_path / "a.npz", X, names=np.array(NAMES, dtype=object))
    DIMS.to_pickle(tmp_path / "a.pkl")
    for name in ("a.npz", "a.pkl"):
        with pytest.raises(ValueError, match="pickle"):
            read_vectors(tmp_path / name)
