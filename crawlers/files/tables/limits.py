"""How much one file may hold. Each limit is far above real use; docs/files.md lists them."""

from crawlers.errors import InputError

MB = 2**20
FILE_BYTES = 2_048 * MB
"""Of a file, and of all that a compressed file or a workbook unpacks to."""
PACKING_RATIO = 200
FREELY_PACKED_BYTES = 64 * MB
"""Up to this size, a file may be packed more tightly than PACKING_RATIO."""
JSON_BYTES = 128 * MB
JSON_CONTAINERS = 3_000_000
PAGE_BYTES = 32 * MB
WORKBOOK_MEMORY_BYTES = 2_048 * MB
ARCHIVE_MEMBERS = 1_000
ROWS = 10_000_000
COLUMNS = 2_000
CELL_CHARACTERS = 1_000_000
ROW_CHARACTERS = 4_000_000
NESTING = 32


def check_unpacked(size: int, packed_bytes: int) -> None:
    most = min(FILE_BYTES, max(FREELY_PACKED_BYTES, packed_bytes * PACKING_RATIO))
    if size > most:
        raise InputError("files.limit.unpacked", megabytes=most // MB)


def check_width(columns: int) -> None:
    if columns > COLUMNS:
        raise InputError("files.limit.columns", most=COLUMNS)


def check_json_size(content: bytes) -> None:
    """An object or list costs far more memory than the two characters that it takes in a file."""
    if content.count(b"{") + content.count(b"[") > JSON_CONTAINERS:
        raise InputError("files.limit.json_containers", most=JSON_CONTAINERS)


def overlong_row(number: int) -> InputError:
    return InputError("files.limit.row_length", number=number, cell=CELL_CHARACTERS, row=ROW_CHARACTERS)
