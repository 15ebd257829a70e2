"""Workbooks and Parquet.

Their readers build whole tables in memory, and a small file can describe a vast one. So a child process
under a memory cap rewrites each table as JSON lines, which are then read as a stream.
"""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.files.tables.grids import Grid, Line, cell_text, checked_line

PARQUET = ".parquet"
_REFUSED = 3
_PARQUET_BATCH_ROWS = 256
Table = tuple[str | None, list[str] | None, Iterable[tuple[int, list[str]]]]


def binary_grids(path: Path, suffix: str, scratch: Path) -> list[Grid]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (link := folder / f"source{suffix}").symlink_to(path.resolve())
    command = [sys.executable, "-m", __name__, str(link)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])
    if done.returncode == _REFUSED:
        raise InputError("common.sentences", notes=[json.loads(done.stdout)])
    if done.returncode:
        raise _too_vast()
    tables = json.loads(done.stdout)
    return [Grid(_lines(folder / str(place)), *table) for place, table in enumerate(tables)]


def _too_vast() -> InputError:
    return InputError("files.limit.memory", megabytes=limits.WORKBOOK_MEMORY_BYTES // limits.MB)


def _lines(path: Path) -> Iterator[Line]:
    with path.open(encoding="utf-8") as stream:
        for text in stream:
            yield Line(*json.loads(text))


def _workbook_tables(path: Path) -> Iterator[Table]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_path(path)
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            if sheet.start is not None:
                rows = ([cell_text(value) for value in row] for row in sheet.iter_rows())
                yield about.name, None, enumerate(rows, 1)


def _parquet_tables(path: Path) -> Iterator[Table]:
    from pyarrow import parquet

    file = parquet.ParquetFile(path, buffer_size=limits.MB, pre_buffer=False)
    batches = (batch.to_pylist() for batch in file.iter_batches(_PARQUET_BATCH_ROWS, use_threads=False))
    rows = ([cell_text(value) for value in record.values()] for batch in batches for record in batch)
    yield None, file.schema_arrow.names, enumerate(rows, 1)


def _rewrite(source: Path) -> list[tuple[str | None, list[str] | None]]:
    tables: list[tuple[str | None, list[str] | None]] = []
    size, packed_bytes = 0, source.stat().st_size
    for name, header, rows in (_parquet_tables if source.suffix == PARQUET else _workbook_tables)(source):
        with source.with_name(str(len(tables))).open("w", encoding="utf-8", errors="replace") as stream:
            for number, cells in rows:
                limits.check_width(len(cells))
                size += stream.write(json.dumps(checked_line(number, cells), ensure_ascii=False) + "\n")
                limits.check_unpacked(size, packed_bytes)
        tables.append((name, header))
    return tables


def _main(source: Path) -> int:
    with suppress(ValueError, OSError):  # A lower cap already holds, or the system sets none.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (limits.WORKBOOK_MEMORY_BYTES,) * 2)
    try:
        print(json.dumps(_rewrite(source)))
        return 0
    except InputError as error:
        refusal = error
    except BaseException as error:  # A panic of the workbook reader is no Exception.
        is_vast = isinstance(error, MemoryError) or "Cell limit" in str(error)
        refusal = _too_vast() if is_vast else InputError("files.file.unreadable", suffix=source.suffix)
    print(json.dumps(refusal.note))
    return _REFUSED


if __name__ == "__main__":
    sys.exit(_main(Path(sys.argv[1])))
