"""What a file's name says: the day that it was collected, and the product that its posts are about."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from crawlers.errors import InputError
from crawlers.values import is_future, parse_moment

# Shares of the posts.
CORE_SHARE = 0.2
"""That have the name's main word in their titles. Any everyday word is in as many texts."""
NEIGHBOUR_SHARE = 0.1
"""That have the word beside it in their titles, or the two together in their texts."""
MOST_SHARE = 0.6
"""That mention a name which their titles lack."""
MENTIONS_WITHOUT_TITLE = 4
MOST_WORDS = 12

_DATE = re.compile(
    r"(?<!\d)(?:(20\d\d)(?:(\d\d)(\d\d)|[-._] ?(\d\d?)[-._] ?(\d\d?))(?:[-_ T]?\d{4,6})?(?!\d)"
    r"|(20\d\d|2\d)년 ?(\d\d?)월 ?(\d\d?)일"
    # A short year starts at 21, or 201201 could also be January 2012.
    r"|(?<![a-zA-Z])(2[1-9])[-.]?(0[1-9]|1[0-2])[-.]?([0-3]\d)(?!\d))"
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
        year, month, day_of_month = filter(None, found.groups())
        with suppress(InputError):
            if day := parse_moment(f"20{year[-2:]}-{month}-{day_of_month}"):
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
    """The subject's word that most posts are about, with the words beside it that they use too.

    A post is a title and a text.
    """
    tight = [(_tight(title), _tight(text)) for title, text in posts]

    def headed(part: str) -> float:
        key = _tight(part)
        found = (
            key in title if title else text.count(key) >= MENTIONS_WITHOUT_TITLE for title, text in tight
        )
        return sum(found) / max(len(tight), 1)

    def mentioned(part: str) -> float:
        key = _tight(part)
        return sum(key in title or key in text for title, text in tight) / max(len(tight), 1)

    def belongs(word: str, pair: list[str]) -> bool:
        is_common = not word.isdigit() and headed(word) >= NEIGHBOUR_SHARE
        return is_common or mentioned("".join(pair)) >= NEIGHBOUR_SHARE

    runs = list(_runs(subject))
    cores = [
        (headed(word), len(word), run, at) for run in runs for at, word in enumerate(run) if _is_core(word)
    ]
    share, _, run, start = max(cores, key=lambda core: core[:2], default=(0, 0, [], 0))
    if share >= CORE_SHARE:
        end = start + 1
        while start and belongs(run[start - 1], run[start - 1 : start + 1]):
            start -= 1
        while end < len(run) and belongs(run[end], run[end - 1 : end + 1]):
            end += 1
        return " ".join(run[start:end])
    phrases = [" ".join(run[a:b]) for run in runs for b in range(len(run) + 1) for a in range(b)]
    if named := [each for each in phrases if _is_distinctive(each) and mentioned(each) >= MOST_SHARE]:
        return max(named, key=len)
    # Korean names are often typed without a space: 우산정리본.
    stems = [word[:end] for run in runs for word in run if not word.isascii() for end in range(2, len(word))]
    return max((stem for stem in stems if headed(stem) >= CORE_SHARE), key=len, default=None)


def _is_core(word: str) -> bool:
    return not word.isdigit() and (len(word) > 1 or not word.isascii())


def _is_distinctive(phrase: str) -> bool:
    """Two syllables, or a few Latin letters, turn up in any long text."""
    return len(phrase) > (5 if phrase.isascii() else 2)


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
