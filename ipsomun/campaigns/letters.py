"""Messages for a marketer to paste into KakaoTalk. They are for bloggers, so they are always in Korean."""

from collections.abc import Sequence
from dataclasses import dataclass

from ipsomun.messages.entries import find_entry
from ipsomun.messages.wording import Message, Wording
from scoring.campaigns.brief import Brief

say = Wording("ko")
_ASKED_AS = {
    **dict.fromkeys(("no_disclosure", "bad_disclosure", "disclosure_refused"), "disclosure"),
    **dict.fromkeys(("post_gone", "post_private", "blog_closed"), "restore"),
}


@dataclass(frozen=True)
class Letters:
    """To one hired blogger."""

    brief: Brief
    name: str
    link: str | None
    has_fee: bool

    def correction_request(self, findings: Sequence[Message], post_url: str | None) -> str | None:
        """None where there is nothing to ask of the blogger."""
        known = {"link": self.link, "sentence": self._disclosure(), "days": self.brief.retention_days}
        asks = [
            say({**finding, **known, "code": code})
            for finding in findings
            if find_entry(code := f"campaigns.ask.{_ASKED_AS.get(finding['code'], finding['code'])}")
        ]
        opening = say("campaigns.letter.request", name=self.name, product=self.brief.product)
        if post_url:
            opening += f"\n{post_url}"
        return _letter(opening, asks, say("campaigns.letter.request_end")) if asks else None

    def invitation(self) -> str:
        brief = self.brief
        places = (("title", brief.title_keywords), ("body", brief.body_keywords))
        repeats = [say(f"campaigns.letter.in_{place}", count=count) for place, count in places if count]
        unwanted = brief.competitors + brief.banned_words
        terms = (
            say("campaigns.ask.disclosure", sentence=self._disclosure()),
            brief.deadline and say("campaigns.letter.deadline", day=brief.deadline.isoformat()),
            repeats and say("campaigns.letter.keywords", words=brief.target_words, repeats=repeats),
            brief.min_photos and say("campaigns.letter.photos", count=brief.min_photos),
            brief.min_characters and say("campaigns.letter.characters", count=brief.min_characters),
            brief.min_videos and say("campaigns.letter.videos", count=brief.min_videos),
            brief.needs_map and say("campaigns.letter.map"),
            unwanted and say("campaigns.letter.unwanted", words=unwanted),
            self.link and say("campaigns.ask.no_link", link=self.link),
            brief.retention_days and say("campaigns.letter.retention", days=brief.retention_days),
        )
        opening = say("campaigns.letter.invitation", name=self.name, product=brief.product)
        return _letter(opening, [str(term) for term in terms if term], say("campaigns.letter.invitation_end"))

    def _disclosure(self) -> str:
        code = "campaigns.letter.disclosure_paid" if self.has_fee else "campaigns.letter.disclosure_free"
        return self.brief.disclosure or say(code, brand=self.brief.brand or say("campaigns.letter.company"))


def _letter(opening: str, points: Sequence[str], ending: str) -> str:
    numbered = "\n".join(f"{number}. {point}" for number, point in enumerate(points, 1))
    return f"{opening}\n\n{numbered}\n\n{ending}"
