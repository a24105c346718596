"""Text files and delimited tables, as editors, numpy, pandas and spreadsheets save them."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import clevercsv
from bs4.dammit import UnicodeDammit

SEPARATORS = ",;\t|"
SAMPLE_LINES, SAMPLE_CHARACTERS = 200, 100_000  # the separator is found from this much


class Row(NamedTuple):
    """A row's cells without surrounding blanks, and the line of the file on which it ends."""

    line: int
    cells: list[str]


def read_lines(path: Path) -> Iterator[str]:
    """Every line. The text is UTF-8, Unicode with a byte-order mark, or else Windows-1252."""
    return _lines(_as_utf8(path))


def composed(text: str) -> str:
    """An accented letter as one character. macOS may write it as two, which look the same."""
    return unicodedata.normalize("NFC", text)


def read_rows(path: Path, separators: str = SEPARATORS) -> Iterator[Row]:
    """The rows that are not empty, titles and header included."""
    return Table(path, separators).rows()


class Table:
    """A delimited file, decoded as by `read_lines`. CleverCSV finds its `separator`."""

    def __init__(self, path: Path, separators: str = SEPARATORS) -> None:
        self.path, self._content = path, _as_utf8(path)
        start, size = [], 0
        for line in islice(_lines(self._content), SAMPLE_LINES):
            start.append(line)
            if (size := size + len(line)) > SAMPLE_CHARACTERS and len(start) >= 10:
                break
        sample = "".join(line.rstrip("\r\n") + "\n" for line in start if line.strip())
        if not sample:
            raise ValueError(f"{path} is empty.")
        dialect = clevercsv.Detector().detect(sample, delimiters=separators)
        self.separator = (dialect and dialect.delimiter) or ","  # a single column has none

    def rows(self) -> Iterator[Row]:
        """The rows that are not empty."""
        lines = _lines(self._content)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if any(cells := list(map(str.strip, cells))):
                    yield Row(reader.line_num, cells)
        except csv.Error as error:
            place = f"Line {reader.line_num} of {self.path}"
            raise ValueError(f"{place}: {error}. Check its quotes.") from None

    def from_line(self, line: int) -> memoryview:
        """The UTF-8 text from this line on, counted from 1."""
        above = islice(_lines(self._content), line - 1)
        return memoryview(self._content)[sum(len(each.encode()) for each in above) :]


def _as_utf8(path: Path) -> bytes:
    if not path.stat().st_size:
        raise ValueError(f"{path} is empty.")
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise ValueError(f"{path} is not a text file. Save a spreadsheet as 'CSV UTF-8'.")
    if not str(decoded.original_encoding).startswith("utf"):
        warnings.warn(
            f"{path.name} is not UTF-8 and was read as {decoded.original_encoding}. If its letters "
            "come out wrong, save it as UTF-8.",
            stacklevel=3,
        )
    if text.isascii() and len(text) == len(decoded.markup):  # spares a large file one more copy
        return decoded.markup
    return composed(text).encode()


def _lines(content: bytes) -> Iterator[str]:
    """StringIO would take four bytes for each character."""
    return io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")


def heading(cell: str) -> str:
    """A column's heading without case, spaces or punctuation: "File_Name" gives "filename"."""
    return re.sub(r"[\W_]+", "", cell).casefold()


def find_column(cells: list[str], headings: Container[str]) -> int | None:
    """The first column that has one of these headings."""
    return next((i for i, cell in enumerate(cells) if heading(cell) in headings), None)


def cell_of(row: Row, column: int) -> str:
    """Spreadsheets may leave out a row's last cells when they are empty."""
    return row.cells[column] if column < len(row.cells) else ""
