"""Korean messages for a marketer to paste into KakaoTalk."""

from collections.abc import Sequence

from scoring.campaigns.brief import Brief
from scoring.campaigns.wording import Note, say, sentences

_ASKED_AS = dict.fromkeys(
    ("no_disclosure", "bad_disclosure", "disclosure_refused"), "disclosure"
) | dict.fromkeys(("post_gone", "post_private", "blog_closed"), "restore")


def correction_request(
    brief: Brief,
    name: str,
    findings: Sequence[Note],
    *,
    post_url: str | None,
    link: str | None,
    is_paid: bool,
) -> str | None:
    """None where there is nothing to ask of the blogger."""
    known = {
        "link": link,
        "sentence": brief.disclosure_sentence(is_paid=is_paid),
        "days": brief.retention_days,
    }
    asks = [
        say(finding | known | {"code": code}, "ko")
        for finding in findings
        if (code := f"ask.{_ASKED_AS.get(finding['code'], finding['code'])}") in sentences()
    ]
    if not asks:
        return None
    opening = f"{_greeting(brief, name)}\n아래 내용을 확인 부탁드립니다." + (
        f"\n{post_url}" if post_url else ""
    )
    return "\n\n".join([opening, _numbered(asks), "반영하신 뒤 알려 주시면 다시 확인하겠습니다. 감사합니다."])


def invitation(brief: Brief, name: str, *, link: str | None, is_paid: bool) -> str:
    words = ", ".join(brief.target_words)
    places = (("제목", brief.title_keywords), ("본문", brief.body_keywords))
    repeats = ", ".join(f"{place}에 {count}번 이상" for place, count in places if count)
    terms = (
        say({"code": "ask.disclosure", "sentence": brief.disclosure_sentence(is_paid=is_paid)}, "ko"),
        brief.deadline and f"포스팅 마감: {brief.deadline}",
        repeats and f"키워드({words}): {repeats}",
        brief.min_photos and f"사진 {brief.min_photos}장 이상",
        brief.min_characters and f"본문 공백 제외 {brief.min_characters:,}자 이상",
        brief.min_videos and f"동영상 {brief.min_videos}개 이상",
        brief.needs_map and "지도 첨부",
        (unwanted := brief.competitors + brief.banned_words)
        and f"쓰지 말아야 할 표현: {', '.join(unwanted)}",
        link and say({"code": "ask.no_link", "link": link}, "ko"),
        brief.retention_days and f"게시일부터 {brief.retention_days}일 동안 전체 공개 유지",
    )
    opening = f"{_greeting(brief, name)}\n캠페인에 선정되셨습니다. 아래 안내에 따라 작성해 주세요."
    return "\n\n".join([opening, _numbered([str(term) for term in terms if term]), "감사합니다."])


def _greeting(brief: Brief, name: str) -> str:
    return f"안녕하세요, {name}님. {brief.product} 캠페인 담당자입니다."


def _numbered(lines: Sequence[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
