"""Vectors from delimited text, with or without a title, a header or columns of labels."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nearfar.data.columns import FEW_ROWS, split_columns
from nearfar.data.table import SEPARATORS, Row, Table, cell_of

SAMPLE_ROWS = 100  # what each column holds is decided from this many rows
FEW_CELLS = 50  # a longer row is not searched for a vector within one cell
BLOCK = 2**23  # bytes that Arrow parses at a time; its cost grows with blocks times columns


class Layout(NamedTuple):
    """The columns of the dimensions and of the names, and how many are in use up to the last."""

    dimensions: list[int]
    name: int | None
    width: int


def read_vector_text(path: Path) -> tuple[np.ndarray, list[str] | None, list[str]]:
    """The vectors, (n, d) float32, their names if a column has them, and what was left out."""
    table = Table(path, SEPARATORS + " ")
    written = (row for row in table.rows() if not row.cells[0].startswith("#") or _numbers(row) > 1)
    start = list(islice(written, SAMPLE_ROWS))
    sample, rows = list(map(_unpacked, start)), map(_unpacked, written)
    first = _first_vector(path, sample)
    above, body = sample[:first], sample[first:]
    width = max(len(row.cells) for row in body)
    grid = [[cell_of(row, column) for column in range(width)] for row in body]
    used = [column for column in range(width) if any(cells[column] for cells in grid)]
    header = _header(above[-1].cells, start[first], used) if above else None
    values = np.array([[_number(cells[c]) for c in used] for cells in grid], dtype=float)
    words = np.isnan(values) & [
        [cells[c].lower() not in ("", "nan") for c in used] for cells in grid
    ]
    dimensions, named_by = split_columns(values, words.sum(axis=0) > len(body) / 2, header)
    if len(dimensions) < 2:
        raise ValueError(f"{path} needs at least two columns of numbers.")
    name = None if named_by is None else used[named_by]
    layout = Layout([used[i] for i in dimensions], name, used[-1] + 1)
    matrix, names = _at_once(table, body[0], layout) or _by_row(path, chain(body, rows), layout)
    left_out = [f"line {row.line}" for row in above]
    left_out += [f"column {column + 1}" for column in sorted({*used} - {*layout.dimensions})]
    if _ends_in_totals(matrix):
        matrix, names, left_out = matrix[:-1], names[:-1], [*left_out, "the last row, of totals"]
    return matrix, list(map(_plain, names)) or None, left_out


def _at_once(table: Table, first: Row, layout: Layout) -> tuple[np.ndarray, list[str]] | None:
    """Arrow reads a regular table several times as fast as `_by_row`. None for any other table."""
    import pyarrow as pa
    from pyarrow import csv

    kinds = dict.fromkeys(layout.dimensions, pa.float32())
    kinds |= dict.fromkeys(range(layout.width, len(first.cells)), pa.null())
    kinds |= {} if layout.name is None else {layout.name: pa.string()}
    commas = any("," in cell_of(first, column) for column in layout.dimensions)
    try:
        found = csv.read_csv(
            pa.BufferReader(table.from_line(first.line)),
            csv.ReadOptions(column_names=list(map(str, range(len(first.cells)))), block_size=BLOCK),
            csv.ParseOptions(delimiter=table.separator),
            csv.ConvertOptions(
                column_types={str(column): kind for column, kind in kinds.items()},
                include_columns=list(map(str, kinds)),
                null_values=[""],
                decimal_point="," if commas else ".",
            ),
        )
        matrix, start = np.empty((len(found), len(layout.dimensions)), np.float32), 0
        for block in found.select(range(len(layout.dimensions))).to_batches():
            matrix[start : start + len(block)] = block.to_tensor().to_numpy()
            start += len(block)
    except pa.ArrowException:
        return None
    names = [] if layout.name is None else [x.strip() for x in found[str(layout.name)].to_pylist()]
    # Arrow keeps the quotation marks that follow a space.
    return None if any('"' in name for name in names) else (matrix, names)


def _by_row(path: Path, rows: Iterator[Row], layout: Layout) -> tuple[np.ndarray, list[str]]:
    """Takes comments, empty rows and lists within a cell, and names the line of any fault."""
    names: list[str] = []

    def vectors() -> Iterator[list[float]]:
        for row in rows:
            if any(row.cells[layout.width :]):
                raise ValueError(f"Line {row.line} of {path} has more cells than the lines above.")
            if layout.name is not None:
                names.append(cell_of(row, layout.name))
            yield _vector(path, row, layout.dimensions)

    return np.fromiter(vectors(), np.dtype((np.float32, len(layout.dimensions)))), names


def _ends_in_totals(matrix: np.ndarray) -> bool:
    """Among a few small whole numbers, a vector may be the sum of the others by chance."""
    if len(matrix) <= FEW_ROWS:
        return False
    with np.errstate(invalid="ignore"):  # NaN or infinity gives False, and is refused later
        gap = np.abs(matrix[-1] - matrix[:-1].sum(axis=0, dtype=float)).max()
    return bool(gap < 0.01 * np.abs(matrix[-1]).max())


def _unpacked(row: Row) -> Row:
    if len(row.cells) > FEW_CELLS:
        return row
    return Row(row.line, [part for cell in row.cells for part in _parts(cell)])


def _parts(cell: str) -> list[str]:
    """pandas writes a column of lists or arrays as cells like "[0.1, 0.2]"."""
    packed = re.fullmatch(r"\[([\d\s,.eE+naif-]+)\]", cell)
    return packed[1].replace(",", " ").split() if packed else [cell]


def _number(cell: str) -> float | None:
    try:
        return None if "_" in cell else float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None


def _numbers(row: Row) -> int:
    return sum(_number(cell) is not None for cell in row.cells)


def _plain(name: str) -> str:
    """numpy writes the id 7 as 7.000000000000000000e+00."""
    return f"{float(name):.0f}" if re.fullmatch(r"\d\.\d+e\+\d+|\d+\.0+", name) else name


def _first_vector(path: Path, sample: list[Row]) -> int:
    """Where the vectors begin: below any titles, and below a header, which may be 0, 1, 2, ..."""
    counts = [_numbers(row) for row in sample]
    usual = np.median([count for count in counts if count > 1] or [2])
    for place, (row, count) in enumerate(zip(sample, counts, strict=True)):
        numbers = [number for number in map(_number, row.cells) if number is not None]
        numbered = any(numbers == list(range(i, i + count)) for i in (0, 1))
        numbered &= count > 2 or not any("." in cell for cell in row.cells)  # (0.0, 1.0) is data
        # A vector with a fault counts, so that the fault is named.
        if not numbered and count > 1 and (count > usual / 2 or count == sum(map(bool, row.cells))):
            return place
    raise ValueError(
        f"{path} holds no vectors: each line needs two or more numbers, with commas, semicolons, "
        "tabs or spaces between them. `nearfar embed --texts` turns texts into vectors."
    )


def _header(cells: list[str], below: Row, used: list[int]) -> list[str] | None:
    """The headings of the columns in use, if the line above the vectors has them."""
    sizes = [len(_parts(cell)) for cell in below.cells]
    if max(sizes) > 1 and len(sizes) == len(cells):
        pairs = zip(cells, sizes, strict=True)
        cells = [cell if n == 1 else f"list {i}" for cell, n in pairs for i in range(n)]
    if sum(map(bool, cells)) < max(2, len(used) - 2) or any(cells[used[-1] + 1 :]):
        return None
    cells = [""] * (used[-1] + 1 - len(cells)) + cells  # R gives its row names no heading
    return [cells[column] if _number(cells[column]) is None else "0" for column in used]


def _vector(path: Path, row: Row, columns: list[int]) -> list[float]:
    try:
        return [float(row.cells[column].replace(",", ".")) for column in columns]
    except (ValueError, IndexError):
        numbers = [_number(cell_of(row, column)) for column in columns]
    if None in numbers:
        column = columns[numbers.index(None)]
        cell = cell_of(row, column)
        fault = f"holds {cell[:40]!r}, which is not a number" if cell else "is empty"
        raise ValueError(f"Line {row.line} of {path}: column {column + 1} {fault}.")
    return [number for number in numbers if number is not None]
