"""One table, saved in each of the ways that we read."""

import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile
from html import escape

import pyarrow as pa
import xlsxwriter
from pyarrow import parquet


def delimited(table, delimiter=",", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, **options).writerows(table)
    return stream.getvalue()


def workbook(*tables, corner=(0, 0)):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"strings_to_formulas": False}) as book:
        for table in tables:
            sheet = book.add_worksheet()
            for number, row in enumerate(table, corner[0]):
                sheet.write_row(number, corner[1], row)
    return stream.getvalue()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def records(table):
    return [dict(zip(table[0], row, strict=True)) for row in table[1:]]


def as_parquet(table):
    stream = io.BytesIO()
    parquet.write_table(pa.Table.from_pylist(records(table)), stream)
    return stream.getvalue()


def as_html(table):
    rows = ("".join(f"<td>{escape(str(cell))}</td>" for cell in row).replace("\n", "<br>") for row in table)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


TEXT_FORMS = {
    "csv": lambda table: delimited(table).encode(),
    "bom": lambda table: delimited(table, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "semicolons": lambda table: ("sep=;\n" + delimited(table, ";")).encode(),
    "unicode text": lambda table: delimited(table, "\t").encode("utf-16"),
    "title and blanks": lambda table: delimited(
        [["내려받기"], [], table[0], [], *table[1:], [""] * 3]
    ).encode(),
    "gzip": lambda table: gzip.compress(delimited(table).encode()),
    "bzip2": lambda table: bz2.compress(delimited(table).encode()),
    "xz": lambda table: lzma.compress(delimited(table).encode(), preset=0),
    "zip": lambda table: zipped({"__MACOSX/._data.csv": "x", "data.csv": delimited(table)}),
    "json": lambda table: json.dumps(records(table), indent=1).encode(),
    "wrapped json": lambda table: json.dumps({"count": 2, "data": records(table)}).encode(),
    "jsonl": lambda table: "\n".join(
        json.dumps(each, ensure_ascii=False) for each in records(table)
    ).encode(),
}
FORMS = TEXT_FORMS | {
    "cp949": lambda table: delimited(table).encode("cp949"),
    "xlsx": lambda table: workbook([["안내"]], [["내려받기"], *table], corner=(2, 1)),
    "parquet": as_parquet,
    "html": lambda table: as_html(table).encode(),
}
