"""Brands, with their tags or a description to draw tags from."""

import re
from datetime import datetime
from pathlib import Path
from typing import Any

from crawlers.errors import InputError
from crawlers.files.kinds.declaration import OBSERVED_AT, Kind, Source
from crawlers.files.markup import page_text
from crawlers.files.tables import limits
from crawlers.files.tables.columns import Field, Schema, header_key
from crawlers.files.tables.formats import text_encoding
from crawlers.files.tables.rows import Row
from crawlers.korean_time import SEOUL
from crawlers.records.consumer import Brand

LONGEST_NAME = 200
MOST_TAGS = 100
LONGEST_TAG = 60
LONGEST_DESCRIPTION = 50_000
BRAND_HEADERS = "brands, brand name, 브랜드, 브랜드명, 品牌"
FIELDS = (
    Field("brand", BRAND_HEADERS, "name, company, 이름, 회사"),
    Field("tags", "tag, keywords, keyword, topics, 태그, 키워드, 해시태그, 标签, 关键词"),
    Field("description", "about, 설명, 소개, 브랜드 소개, 简介, 描述", "text, page, html"),
    OBSERVED_AT,
)
_MARKUP = re.compile(r"</(?:html|body|p|div|title)>", re.IGNORECASE)


def read_brand(row: Row, source: Source) -> list[Any]:
    name, description = _checked(row.name("brand")), row.text("description")
    if description and _MARKUP.search(description):
        description = page_text(description)
    written = row.items("tags", ",;|\n#，、；") or []
    tags = list(
        {tag.casefold(): tag for each in written if header_key(tag := each.strip("# ")[:79])}.values()
    )
    if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
        raise InputError("files.brands.too_many_tags", most=MOST_TAGS, length=LONGEST_TAG)
    if len(tags) == 1 and tags[0].count(" ") > 1:
        source.note("files.brands.one_tag", tag=tags[0])
    # A sheet may give a brand one row for each tag.
    if tags:
        tallies: dict[str, Any] = source.seen
        tallies[name] = tags = list(dict.fromkeys([*tallies.get(name, ()), *tags]))[:MOST_TAGS]
    elif not description:
        source.note("files.brands.undescribed", name=name)
    brand = Brand(
        brand=name,
        tags=tags or None,
        description=description and description[:LONGEST_DESCRIPTION],
        # Tags are a choice, not an observation: the sheet that was imported last must win.
        observed_at=source.observed_at(row) or datetime.now(SEOUL),
    )
    return [brand]


def read_brand_page(name: str, path: Path, observed_at: datetime) -> Brand:
    """A brand described by a saved web page or a text file."""
    if not path.is_file() or path.stat().st_size > limits.PAGE_BYTES:
        raise InputError("files.brands.not_page", path=str(path), megabytes=limits.PAGE_BYTES // limits.MB)
    if not (text := page_text(path.read_text(text_encoding(path), "replace"))):
        raise InputError("files.brands.blank_page", path=str(path))
    return Brand(
        brand=_checked(name.strip()), description=text[:LONGEST_DESCRIPTION], observed_at=observed_at
    )


def _checked(name: str | None) -> str:
    if not name or len(name) > LONGEST_NAME:
        raise InputError("files.brands.bad_name", most=LONGEST_NAME)
    return name


BRANDS = Kind(Schema(FIELDS, needs=["brand", "tags|description"], forgives=True), read_brand)
