"""One verdict for a post, from its words, its banners' addresses and the text in its images."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from scoring.notes import Note
from scoring.sponsorship.agencies import MARKED_AGENCIES, MARKED_BY_OCR, banner_agency
from scoring.sponsorship.evidence import (
    PAID,
    CandidateImage,
    Evidence,
    ImageReading,
    Mention,
    Place,
    Sponsorship,
)
from scoring.sponsorship.findings import FINDINGS, START_REQUIRED_FROM, disclosure_code
from scoring.sponsorship.garbled_text import banner_mention
from scoring.sponsorship.mentions import weighed_mentions
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import readable

# Raise this when a change in this package, its weights included, gives a post another verdict:
# every post is then judged again.
RULES_VERSION = 5
PAPER_KEYWORDS = ("협찬", "제공", "지원", "원고료")
# No source says how long the start or the end is. These count letters and digits, outside tags and links.
START_LETTERS = 200
END_LETTERS = 300
TITLE_SHOWN = 30

_NOT_PROSE = re.compile(r"#[^\s#\u200b]+|https?://[!-~]+|[^\w#]+")
_FARTHEST_END = 3_000
_QUOTED_BEFORE, _QUOTED_AFTER = 25, 35
_ADVERT = ("광고", "ad")
_KINDS = ("sponsored", "affiliate", "self_paid")
_CLARITIES = ("clear", "unread", "hedged", "vague")


@dataclass(frozen=True, slots=True)
class Post:
    text: str | None
    title: str | None = None
    posted_on: date | None = None
    images: Sequence[CandidateImage] | None = None
    ad_mark: str | None = None
    claims_own_purchase: bool | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    """`wanted_images` have no reading yet and could change the result; the likeliest comes first."""

    sponsorship: Sponsorship
    evidence: Note | None
    is_ad_by_paper: bool | None
    disclosure_code: str | None
    wanted_images: tuple[str, ...]


def has_paper_keyword(text: str) -> bool:
    return any(keyword in text for keyword in PAPER_KEYWORDS)


def judge(post: Post, readings: Mapping[str, ImageReading] | None = None) -> Verdict:
    """`readings` go by address. An image that is not among them was not fetched, or not read yet."""
    readings = readings or {}
    body, appended = split_appended_ocr(post.text or "")
    pictures = [image for image in post.images or () if not banner_agency(image["url"])]
    banners = list(_banner_evidence(post, body))
    found = [*_written_evidence(post, body, appended), *banners, *_read_evidence(pictures, readings, body)]
    found.sort(key=lambda evidence: (_KINDS.index(evidence.kind), _CLARITIES.index(evidence.clarity)))
    paid = [evidence for evidence in found if evidence.kind in PAID]
    unread = [image for image in pictures if _text_of(image, readings) is None]

    code, open_images = None, unread
    if paid:
        could_disclose = [image for image in unread if _could_disclose(image, body, post.posted_on)]
        # A file names no images, and the paper's crawler looked only at the last ones.
        is_start_unseen = post.images is None and (bool(banners) or bool(appended))
        code = disclosure_code(paid, post.posted_on, bool(could_disclose))
        if is_start_unseen and code == "not_at_start":
            code = "images_unread"
        if found[0].kind == "sponsored":
            open_images = [] if FINDINGS[code] == "no_problem_found" else could_disclose

    is_ad_by_paper = bool(banners) or has_paper_keyword(post.text or "")
    if not is_ad_by_paper and pictures:
        is_ad_by_paper = has_paper_keyword(_text_of(pictures[-1], readings) or "")
        open_images = [*open_images, pictures[-1]]
    wanted = dict.fromkeys(image["url"] for image in _ends_first(open_images) if image["url"] not in readings)
    sponsorship, evidence = _conclude(post, found, unread, readings)
    is_known = is_ad_by_paper or post.text is not None
    return Verdict(sponsorship, evidence, is_ad_by_paper if is_known else None, code, tuple(wanted))


def _conclude(
    post: Post, found: list[Evidence], unread: list[CandidateImage], readings: Mapping[str, ImageReading]
) -> tuple[Sponsorship, Note | None]:
    if found and found[0].kind in PAID:
        return found[0].kind, found[0].source
    if post.text is None:
        return "unknown", Note("analysis.evidence.text_unread")
    if failed := next((image for image in unread if image["url"] in readings), None):
        url, image = failed["url"], _image_name(failed)
        return "unknown", Note(
            "analysis.evidence.image_unread", image=image, failure=readings[url].failure, url=url
        )
    if found:
        return found[0].kind, found[0].source
    if not (readable(post.text) or post.title or post.images):
        return "unknown", Note("analysis.evidence.empty")
    return "none_found", Note("analysis.evidence.images_not_fetched", count=len(unread)) if unread else None


def _written_evidence(post: Post, body: str, appended: str) -> Iterator[Evidence]:
    title = post.title or ""
    # The first appended line runs on from the post, so the cut may fall inside a sentence of either.
    text = (post.text or "").partition("\f")[0]
    in_title, in_text = weighed_mentions(title, len(title)), weighed_mentions(text, len(body))
    if any(mention.kind == "affiliate" for mention in in_title + in_text):
        in_title, in_text = _adverts_as_affiliate(title, in_title), _adverts_as_affiliate(text, in_text)
    for mention in in_title:
        place: Place = "title" if mention.start < TITLE_SHOWN else "late_in_title"
        source = Note("analysis.evidence.title_words", quote=_quote(title, mention))
        yield Evidence(mention.kind, mention.clarity, place, source)
    for mention in in_text:
        quote = _quote(text, mention)
        if mention.start < len(body):
            place = _place(body, mention.start, mention.end)
            source = Note(
                "analysis.evidence.words", place=_where(place), character=mention.start + 1, quote=quote
            )
        else:
            place, source = "end", Note("analysis.evidence.appended_ocr", quote=quote)
        yield Evidence(mention.kind, mention.clarity, place, source)
    for page in dict.fromkeys(appended.split("\f")):
        if read := banner_mention(page):
            source = Note("analysis.evidence.appended_ocr", quote=_quote(page, read))
            yield Evidence(read.kind, read.clarity, "end", source)
    if post.claims_own_purchase:
        yield Evidence("self_paid", "clear", "start", Note("analysis.evidence.own_purchase_mark"))


def _adverts_as_affiliate(text: str, mentions: list[Mention]) -> list[Mention]:
    """[광고] says that the post earns, not how, and affiliate programmes ask for it."""
    return [
        replace(mention, kind="affiliate")
        if text[mention.start : mention.end].lower() in _ADVERT
        else mention
        for mention in mentions
    ]


def _banner_evidence(post: Post, body: str) -> Iterator[Evidence]:
    for image in post.images or ():
        if agency := banner_agency(image["url"]):
            place = _image_place(image, body)
            source = Note("analysis.evidence.banner", agency=agency, place=_where(place))
            yield Evidence("sponsored", "unread", place, source)
    mark = (post.ad_mark or "").strip().lower()
    if mark in MARKED_AGENCIES:
        source = Note("analysis.evidence.marked_banner", agency=MARKED_AGENCIES[mark])
        yield Evidence("sponsored", "unread", "end", source)
    elif mark == MARKED_BY_OCR:
        yield Evidence("sponsored", "unread", "end", Note("analysis.evidence.marked_image"))


def _read_evidence(
    pictures: list[CandidateImage], readings: Mapping[str, ImageReading], body: str
) -> Iterator[Evidence]:
    for image in pictures:
        if (text := _text_of(image, readings)) and (mention := banner_mention(text)):
            name, quote = _image_name(image), _quote(text, mention)
            source = Note("analysis.evidence.image_text", image=name, quote=quote, url=image["url"])
            yield Evidence(mention.kind, mention.clarity, _image_place(image, body), source)


def _text_of(image: CandidateImage, readings: Mapping[str, ImageReading]) -> str | None:
    return readings[image["url"]].text if image["url"] in readings else None


def _could_disclose(image: CandidateImage, body: str, posted_on: date | None) -> bool:
    is_end_allowed = posted_on is not None and posted_on < START_REQUIRED_FROM
    return _image_place(image, body) in (("start", "end") if is_end_allowed else ("start",))


def _ends_first(images: Sequence[CandidateImage]) -> list[CandidateImage]:
    """Last, first, last but one, second and so on."""
    last = len(images) - 1
    return [images[index] for index in sorted(range(last + 1), key=lambda at: min(at + 0.5, last - at))]


def _place(body: str, start: int, end: int) -> Place:
    if start < _FARTHEST_END and _letter_count(body[:start]) <= START_LETTERS:
        return "start"
    return "end" if _is_near_end(body, end) else "middle"


def _image_place(image: CandidateImage, body: str) -> Place:
    place = _place(body, image["text_offset"], image["text_offset"])
    if place == "start" and image["place"] != "start":  # Few words stand above it, but many pictures do.
        return "end" if image["place"] == "end" else "middle"
    return place


def _is_near_end(body: str, offset: int) -> bool:
    return len(body) - offset < _FARTHEST_END and _letter_count(body[offset:]) <= END_LETTERS


def _letter_count(text: str) -> int:
    return len(_NOT_PROSE.sub("", text))


def _where(place: Place) -> Note:
    return Note(f"analysis.place.{place}")


def _image_name(image: CandidateImage) -> Note:
    code = "analysis.image.sticker" if image["is_sticker"] else "analysis.image.picture"
    return Note(code, place=_where(image["place"]))


def _quote(text: str, mention: Mention) -> str:
    if mention.is_sentence:
        return " ".join(text[mention.start : mention.end].replace("\u200b", " ").split())
    before = text[max(0, mention.start - _QUOTED_BEFORE) : mention.start].rpartition("\u200b")[2]
    after = text[mention.end : mention.end + _QUOTED_AFTER].partition("\u200b")[0]
    words = before + text[mention.start : mention.end].replace("\u200b", " ") + after
    return " ".join(words.split())
