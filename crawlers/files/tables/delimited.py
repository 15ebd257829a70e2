"""CSV and TSV, as a stream."""

import csv
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.files.tables.grids import Grid, HeaderScore, Line
from crawlers.notes import Note

DELIMITERS = ",\t;|"
SAMPLE_ROWS = 40
MOST_LINES_READ_AGAIN = 1_000_000

csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))


def delimited_grid(path: Path, encoding: str, header_score: HeaderScore) -> Grid:
    def fit(delimiter: str) -> tuple[int, int]:
        sample: list[list[str]] = []
        with suppress(InputError):
            for line in islice(_lines(path, encoding, delimiter), SAMPLE_ROWS):
                sample.append([] if line.fault else line.cells)
        widths = Counter(len(cells) for cells in sample if len(cells) > 1)
        regular_cells = max((count * count * width for width, count in widths.items()), default=0)
        best = max(sample, key=header_score, default=[])
        # Under a header of one cell, a separator in the rows is only punctuation.
        return header_score(best), 0 if header_score(best) and len(best) == 1 else regular_cells

    return Grid(_lines(path, encoding, max(DELIMITERS, key=fit)))


def _lines(path: Path, encoding: str, delimiter: str) -> Iterator[Line]:
    taken: list[str] = []
    again: deque[str] = deque()
    number = read_again = 0
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as stream:
        if stream.read(1) != "\ufeff":
            stream.seek(0)

        def feed() -> Iterator[str]:
            size = 0
            while text := again.popleft() if again else stream.readline(limits.ROW_CHARACTERS + 1):
                size = len(text) + (size if taken else 0)
                if size > limits.ROW_CHARACTERS:
                    raise limits.overlong_row(number + 1)
                taken.append(text)
                yield text

        while True:
            try:
                for cells in csv.reader(feed(), delimiter=delimiter, strict=True):
                    number += 1
                    yield Line(number, cells, _decoding_fault(taken, encoding))
                    taken.clear()
                return
            except csv.Error as error:
                number += 1
                read_again += len(taken)
                if "field limit" in str(error) or read_again > MOST_LINES_READ_AGAIN:
                    raise limits.overlong_row(number) from None
            # A stray quotation mark spoils its own line, and must not swallow the rows below.
            again.extendleft(reversed(taken[1:]))
            fault = None if delimiter == "\t" else Note("files.row.open_quote")
            yield Line(number, taken[0].rstrip("\r\n").split(delimiter), fault)
            taken.clear()


def _decoding_fault(texts: list[str], encoding: str) -> Note | None:
    try:
        "".join(texts).encode()
    except UnicodeEncodeError:
        return Note("files.row.undecoded", encoding=encoding.replace("_", "-").upper())
    return None
