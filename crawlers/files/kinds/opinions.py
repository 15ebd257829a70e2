"""Exports of tweets or other posts."""

from typing import Any

import xxhash

from crawlers.errors import InputError
from crawlers.files.kinds import cues
from crawlers.files.kinds.brands import BRAND_HEADERS
from crawlers.files.kinds.declaration import OBSERVED_AT, Kind, Source
from crawlers.files.tables.columns import Field, Schema, field_words
from crawlers.files.tables.rows import Row
from crawlers.records.consumer import Opinion

LONGEST_USER = 200
FIELDS = (
    Field(
        "user",
        "username, screen name, user screen name, handle, author, 작성자, 사용자, 아이디, 用户, 用户名",
        "user id, author id, reviewer, nickname, name, 닉네임",
    ),
    Field(
        "text",
        "full text, tweet, tweet text, opinion, 내용, 본문, 内容, 正文",
        "content, body, post, message, 评论",
    ),
    Field("brand", f"{BRAND_HEADERS}, follows"),
    Field(
        "written_at",
        "created at, tweet created, posted at, 작성일, 작성일시, 发布时间",
        "time, date, timestamp, 날짜",
    ),
    Field("age", "age group, 나이, 연령, 연령대, 年龄"),
    Field("gender", "sex, 성별, 性别"),
    OBSERVED_AT,
)


def read_opinion(row: Row, source: Source) -> list[Any]:
    user, text = (row.name("user") or "").removeprefix("@"), "\n".join(row.texts("text"))
    if not text:
        raise InputError("files.row.empty_field", field=field_words("text"))
    if not user or len(user) > LONGEST_USER:
        raise InputError("files.opinions.bad_user", most=LONGEST_USER)
    brand = row.name("brand")
    # One text may be listed once for each brand that its writer follows.
    identity = f"{brand or ''}\n{' '.join(text.split())}".encode(errors="replace")
    opinion = Opinion(
        user=user,
        opinion_id=xxhash.xxh3_64_hexdigest(identity),
        text=text,
        brand=brand,
        age=row.name("age"),
        gender=row.name("gender"),
        written_at=row.moment("written_at", source.observed_at(row)),
        observed_at=source.observed_at(row),
    )
    return [opinion]


CUES = {"text": cues.text_cue(20), "written_at": cues.WRITTEN, "observed_at": cues.COLLECTED}
OPINIONS = Kind(Schema(FIELDS, needs=["user", "text"], cues=CUES, forgives=True), read_opinion)
