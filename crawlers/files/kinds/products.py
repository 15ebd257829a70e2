"""Product sheets. A column that is not a known field, and holds only numbers, is a property."""

from typing import Any

from crawlers.errors import InputError
from crawlers.files.kinds.declaration import Kind, Source
from crawlers.files.tables.columns import Field, Schema, header_key
from crawlers.files.tables.rows import Row
from crawlers.files.tables.sheets import Sheet
from crawlers.notes import Note
from crawlers.records.product import Product
from crawlers.values import parse_flag, parse_number

LONGEST_NAME = 200
LARGEST_PROPERTY = 100
FIELDS = (
    Field(
        "name",
        "product, product name, 제품, 제품명, 상품, 상품명, 품명, 품목, 품목명, 제품 이름, 상품 이름",
        "keyword, 키워드, 이름, 검색어, Unnamed: 0",
    ),
    Field("is_it", "IT, IT 여부, IT 제품, IT 제품 여부"),
    Field("description", "설명, 제품 설명, 상품 설명"),
    Field(
        "search_phrases",
        "search, search phrase, search keyword, search keywords, search terms, 검색 문구, 검색 키워드",
        "keyword, keywords, 키워드, 검색어",
    ),
    Field("aliases", "alias, 별칭, 다른 이름"),
    Field("excluded_words", "exclude, exclude words, 제외어, 제외 단어, 제외 키워드"),
    Field("shop_urls", "shop url, 상품 URL, 쇼핑몰 URL, 판매 페이지", "url, 링크"),
)
_BOOKKEEPING = {
    "",
    "no",
    "id",
    "index",
    "번호",
    "순번",
    "연번",
    "상품번호",
    "postcount",
    "iswatched",
    "unnamed0",
}
_IT_WORDS = {"it": True, "nonit": False, "비it": False}


def checked_name(name: str) -> str:
    if len(name) > LONGEST_NAME or not header_key(name[:50]):
        raise InputError("files.products.bad_name", most=LONGEST_NAME)
    return name


def read_product(row: Row, source: Source) -> list[Any]:
    row.check_is_not_total()
    if not (name := row.name("name")):
        raise InputError("files.products.no_name")
    is_it = _IT_WORDS.get(header_key(row.raw("is_it")))
    urls = row.items("shop_urls", ";|\n ")
    if any(not url.startswith(("http://", "https://")) for url in urls or ()):
        row.lose(row.columns.positions["shop_urls"], Note("files.products.bad_address"))
        urls = [url for url in urls or () if url.startswith(("http://", "https://"))]
    product = Product(
        name=checked_name(name),
        is_it=row.flag("is_it") if is_it is None else is_it,
        description=row.text("description"),
        search_phrases=row.items("search_phrases"),
        aliases=row.items("aliases"),
        excluded_words=row.items("excluded_words"),
        shop_urls=urls,
        properties=_properties(row, source) or None,
    )
    said = (header_key(name), repr((product.is_it, product.description, product.properties)))
    if source.seen[said[0]] and not source.seen[said]:
        raise InputError("files.products.contradiction", number=source.seen[said[0]], name=name)
    source.seen[said[0]] = source.seen[said] = row.number
    return [product]


def _properties(row: Row, source: Source) -> dict[str, float]:
    sheet, properties = source.sheet, {}
    for place, header in enumerate(sheet.header):
        if place in sheet.columns.positions.values() or header_key(header) in _BOOKKEEPING:
            continue
        if ("is_property", place) not in source.seen:
            if reason := _other_than_property(sheet, place):
                source.note(reason, header=header, most=LARGEST_PROPERTY)
            source.seen["is_property", place] = not reason
        if not source.seen["is_property", place]:
            continue
        if (value := _property(row.cells[place])) is None:
            row.lose(place, Note("files.value.not_number", text=row.cells[place][:40]))
        else:
            properties[header.casefold()] = value
    return properties


def _other_than_property(sheet: Sheet, place: int) -> str | None:
    """Why not, as a code. Properties are compared by their cosine, which one price would drown."""
    readings = [_property(row.cells[place]) for row in sheet.sample if row.cells[place].strip()]
    is_contact = any(
        word in header_key(sheet.header[place]) for word in ("전화", "연락", "휴대", "phone", "주문")
    )
    if is_contact or readings.count(None) * 2 > len(readings):
        return "files.products.text_column"
    is_large = any(abs(reading or 0) > LARGEST_PROPERTY for reading in readings)
    return "files.products.large_column" if is_large else None


def _property(cell: str) -> float | None:
    """A blank is 0."""
    for parse in (parse_number, parse_flag):
        try:
            return float(parse(cell) or 0)
        except InputError:
            continue
    return None


PRODUCTS = Kind(
    Schema(FIELDS, needs=["name"], corner="name", forgives=True),
    read_product,
    reads_every_column=True,
)
