"""What a file's name says: the day that it was collected, and the product that its posts are about."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from crawlers.errors import InputError
from crawlers.values import is_future, parse_moment

LEAST_SHARE = 0.2
"""Of the posts, that must bear a name out."""
LEAST_SHARE_OF_BEST = 0.4
"""A longer name is the better one while it keeps this much of the posts that its commonest part has."""
MENTIONS_IN_TEXT = 2
MOST_WORDS = 12

_DATE = re.compile(
    r"(?<!\d)(20\d\d)(?:([-._]?)(\d\d)\2(\d\d)(?:[-_ T]?\d{4,6})?(?!\d)|년 ?(\d\d?)월 ?(\d\d?)일)"
)
_PLANNED = "마감|기한|납기|예정|만료|종료|시작|발표|오픈|due|deadline|until|expires?|ends?|starts?"
_PLANNED_BEFORE = re.compile(rf"(?:(?<![a-z])(?:{_PLANNED})(?:일자?|.?date)?|^[^\d]*~)[\W_]*$", re.IGNORECASE)
_PLANNED_AFTER = re.compile(rf"[\W_]*(?:까지|부터|(?:{_PLANNED})(?![a-z])(?!일?[\W_]*20\d\d))", re.IGNORECASE)
_NOISE = re.compile(r"(?<!\d)20\d\d[-._]\d\d(?!\d)|\(\d{1,2}\)\s*$|[-_ ]*(?:복사본|사본|copy)\s*$")
_WORD = re.compile(r"[^\W_]+(?:[.&'+][^\W_]+)*\.?")
# These are in many posts, but say what the file is or how it was searched for.
_GENERAL = re.compile(
    "(?:네이버|블로[그거]|포스[트팅]|게시[글물]|글|목록|리스트|결과|데이터|자료|수집|크롤링?|캠페인|체험단|보고서|문서|시트"
    "|내보내기|백업|샘플|테스트|파일|최종|정리|수정|모음|전체|통합|검색|후기|리뷰|추천|내돈내산|협찬|마감|까지|본"
    r"|naver|blog(?:ger)?|post|list|data|export|result|crawl|sheet|book|backup|sample|test|file|final|review"
    r"|s\b|v?\d+)+",
    re.IGNORECASE,
)


def dates_in_name(file_name: str) -> list[tuple[datetime, bool]]:
    """Each date, and whether the words beside it make it a plan, such as a deadline."""
    dates = []
    for found in _DATE.finditer(file_name):
        with suppress(InputError):
            if day := parse_moment(f"{found[1]}-{found[3] or found[5]}-{found[4] or found[6]}"):
                before, after = file_name[: found.start()], file_name[found.end() :]
                dates.append((day, bool(_PLANNED_BEFORE.search(before) or _PLANNED_AFTER.match(after))))
    return dates


def date_in_name(file_name: str) -> datetime | None:
    """The day of collection. Of a period that is its end; a plan or a day to come is none."""
    day = max((day for day, is_planned in dates_in_name(file_name) if not is_planned), default=None)
    return None if day is None or is_future(day) else day


def subject_in_name(file_name: str) -> str:
    """The name without its ending, its date or a copy's number."""
    stem = _NOISE.sub("", _DATE.sub(" ", Path(file_name).stem))
    return " ".join(stem.strip(" _-.").split())


def without_general_words(subject: str) -> str:
    """우산 of 우산_정리본: the first run of words that could be a product's."""
    return " ".join(next(_runs(subject), []))


def part_borne_out(subject: str, posts: Sequence[tuple[str, str]]) -> str | None:
    """The longest part of the subject that the posts, each a title and a text, are about."""
    tight = [(_tight(title), _tight(text)) for title, text in posts]

    def share(part: str) -> float:
        key = _tight(part)
        return sum(key in title or text.count(key) >= MENTIONS_IN_TEXT for title, text in tight) / len(tight)

    runs = list(_runs(subject))
    phrases = [
        " ".join(run[a:b]) for run in runs for a in range(len(run)) for b in range(a + 1, len(run) + 1)
    ]
    # Korean names are often typed without a space: 우산정리본.
    stems = [word[:end] for run in runs for word in run if not word.isascii() for end in range(2, len(word))]
    for parts in (phrases, stems) if tight else ():
        shares = {part: share(part) for part in parts}
        least = max(LEAST_SHARE, LEAST_SHARE_OF_BEST * max(shares.values(), default=0))
        if kept := [part for part in shares if shares[part] >= least]:
            # Of two unrelated words, the commoner wins; then the longest name that holds it.
            commonest = max(kept, key=lambda part: (shares[part], len(part)))
            return max((part for part in kept if commonest in part), key=len)
    return None


def _runs(subject: str) -> Iterator[list[str]]:
    """The stretches between general words. A number belongs to the name before it: 아이폰 15."""
    run: list[str] = []
    for word in _WORD.findall(subject)[:MOST_WORDS]:
        if not _GENERAL.fullmatch(word) or (run and word.isdigit()):
            run.append(word[:30])
        elif run:
            yield run
            run = []
    if run:
        yield run


def _tight(text: str) -> str:
    return text.replace(" ", "").lower()
