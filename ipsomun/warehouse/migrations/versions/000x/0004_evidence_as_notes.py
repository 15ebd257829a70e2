"""Evidence as codes with values, parsed from the English sentences that were stored."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

PLACES = {"at the start": "start", "in the middle": "middle", "at the end": "end"}
PLACE = f"(?P<place>{'|'.join(PLACES)})"
IMAGE = f"(?P<image>(?:image|sticker) (?:{'|'.join(PLACES)}))"
QUOTE = "“(?P<quote>.*)”"
SENTENCES = {
    "evidence.words": rf"Words {PLACE} \(character (?P<character>[\d,]+)\): {QUOTE}",
    "evidence.title_words": f"Words in the title: {QUOTE}",
    "evidence.appended_ocr": f"OCR text that the file appended at the end: {QUOTE}",
    "evidence.own_purchase_mark": r"The blogger ticked Naver's 내돈내산 mark\.",
    "evidence.banner": rf"Banner of the agency (?P<agency>\S+) {PLACE}\.",
    "evidence.marked_banner": r"Banner of the agency (?P<agency>\S+) at the end, by the file's AD column\.",
    "evidence.marked_image": r"A disclosure in the last image, by the file's AD column\.",
    "evidence.image_text": f"OCR of the {IMAGE}: {QUOTE} (?P<url>.*)",
    "evidence.image_unread": rf"Could not read the {IMAGE} \((?P<failure>.*?)\): (?P<url>.*)",
    "evidence.images_not_fetched": r"Images not fetched, and so not read: (?P<count>\d+)\.",
    "evidence.text_unread": r"The post's text has not been read\.",
    "evidence.empty": r"The post is empty\.",
    "image.picture": f"image {PLACE}",
    "image.sticker": f"sticker {PLACE}",
    "image_failure.damaged": "not an image, or a damaged one",
    "image_failure.too_many_bytes": r"larger than the limit of (?P<limit>\d+) MB",
    "image_failure.too_many_pixels": r"larger than the limit of (?P<limit>\d+) megapixels",
    "image_failure.timeout": "Tesseract took too long",
    "image_failure.crash": "Tesseract failed",
    "image_failure.not_fetched": r"fetching it ended as (?P<outcome>\w+)",
}


def upgrade() -> None:
    op.add_column("analysis_verdicts", sa.Column("evidence", sa.Text))
    op.execute("UPDATE analysis_verdicts SET evidence = sponsorship_evidence")
    _convert("analysis_verdicts", "evidence", "blog_id", "log_no")
    _convert("analysis_images", "failure", "content_key")
    _convert("campaign_checks", "disclosure_evidence", "code", "blog_id", "number")


def _convert(name: str, column: str, *key: str) -> None:
    connection = op.get_bind()
    rows = connection.execute(
        sa.text(f"SELECT {', '.join(key)}, {column} FROM {name} WHERE {column} NOTNULL")
    )
    notes = [{**row, column: json.dumps(note_of(row[column]), ensure_ascii=False)} for row in rows.mappings()]
    if notes:
        same_key = " AND ".join(f"{part} = :{part}" for part in key)
        connection.execute(sa.text(f"UPDATE {name} SET {column} = :{column} WHERE {same_key}"), notes)
    with op.batch_alter_table(name) as table:
        table.alter_column(column, type_=sa.JSON, postgresql_using=f"{column}::json")


def note_of(sentence: str) -> dict[str, Any]:
    for code, pattern in SENTENCES.items():
        if found := re.fullmatch(pattern, sentence, re.DOTALL):
            values = {name: _value(name, text) for name, text in found.groupdict().items()}
            return {"code": f"analysis.{code}", **values}
    return {"code": "common.text", "text": sentence}


def _value(name: str, text: str) -> Any:
    if name in ("character", "count", "limit"):
        return int(text.replace(",", ""))
    if name in ("place", "outcome"):
        return {"code": f"analysis.{name}.{PLACES.get(text, text)}"}
    return note_of(text) if name in ("image", "failure") else text
