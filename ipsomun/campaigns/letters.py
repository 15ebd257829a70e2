"""Messages for a marketer to paste into KakaoTalk. They are for bloggers, so they are always in Korean."""

from collections.abc import Sequence
from dataclasses import dataclass

from ipsomun.errors import UserError
from ipsomun.messages.entries import find_entry
from ipsomun.messages.wording import Message, Wording
from scoring.campaigns.brief import Brief
from scoring.campaigns.disclosures import will_do
from scoring.text.normalise import squeezed

say = Wording("ko")
_ASKED_AS = {
    **dict.fromkeys(("no_disclosure", "bad_disclosure", "disclosure_refused"), "disclosure"),
    **dict.fromkeys(("post_gone", "post_private", "blog_closed"), "restore"),
}


@dataclass(frozen=True)
class Letters:
    """To one blogger."""

    brief: Brief
    name: str
    link: str | None
    has_fee: bool
    coupon: str | None = None

    @property
    def sender(self) -> str:
        """The brand and the product, with the brand said once."""
        brand, product = self.brief.brand, self.brief.product
        return (
            f"{brand} {product}" if brand and not squeezed(product).startswith(squeezed(brand)) else product
        )

    def correction_request(self, findings: Sequence[Message], post_url: str | None) -> str | None:
        """None where there is nothing to ask of the blogger."""
        known = {"link": self.link, "sentence": self.disclosure(), "days": self.brief.retention_days}
        asks = [
            say({**finding, **known, "code": code})
            for finding in findings
            if find_entry(code := f"campaigns.ask.{_ASKED_AS.get(finding['code'], finding['code'])}")
        ]
        opening = say("campaigns.letter.request", name=self.name, sender=self.sender)
        if post_url:
            opening += f"\n{post_url}"
        return _letter(opening, asks, say("campaigns.letter.request_end")) if asks else None

    def offer(self, fee: int | None, tax: str | None, post_title: str | None) -> str:
        """To someone who has not applied. `post_title` is of the post that they were noticed for."""
        brief = self.brief
        noticed = say(
            "campaigns.letter.noticed_post" if post_title else "campaigns.letter.noticed_blog",
            title=post_title,
        )
        opening = say("campaigns.letter.offer", name=self.name, sender=self.sender, noticed=noticed)
        points = [say("campaigns.letter.goods", product=brief.product), _fee_line(fee, tax), *self.mission()]
        return _letter(
            opening,
            [*points, say("campaigns.letter.disclosed"), *brief.guide.reuse_rights],
            say("campaigns.letter.offer_end"),
        )

    def invitation(self, fee: int, tax: str | None) -> str:
        """To someone who is hired."""
        unwanted = self.brief.competitors + self.brief.banned_words + self.brief.guide.banned_claims
        points = (
            say("campaigns.ask.disclosure", sentence=self.disclosure()),
            *self.mission(),
            self.brief.guide.tag_line
            and say("campaigns.ask.missing_hashtags", words=self.brief.guide.tag_line),
            say("campaigns.letter.unwanted", words=unwanted) if unwanted else None,
            self.link and say("campaigns.ask.no_link", link=self.link),
            self.coupon and say("campaigns.letter.coupon", coupon=self.coupon),
            _fee_line(fee, tax),
            *self.brief.guide.reuse_rights,
        )
        opening = say("campaigns.letter.invitation", name=self.name, sender=self.sender)
        return _letter(opening, list(filter(None, points)), say("campaigns.letter.invitation_end"))

    def mission(self) -> list[str]:
        brief = self.brief
        places = (("title", brief.title_keywords), ("body", brief.body_keywords))
        repeats = [say(f"campaigns.letter.in_{place}", count=count) for place, count in places if count]
        terms = (
            brief.deadline and say("campaigns.letter.deadline", day=brief.deadline.isoformat()),
            repeats and say("campaigns.letter.keywords", words=brief.target_words, repeats=repeats),
            brief.min_photos and say("campaigns.letter.photos", count=brief.min_photos),
            brief.min_characters and say("campaigns.letter.characters", count=brief.min_characters),
            brief.min_videos and say("campaigns.letter.videos", count=brief.min_videos),
            brief.needs_map and say("campaigns.letter.map"),
            brief.retention_days and say("campaigns.letter.retention", days=brief.retention_days),
        )
        return [str(term) for term in terms if term]

    def disclosure(self) -> str:
        """Never a sentence that this blogger's post would fail with."""
        own = self.brief.disclosure
        return own if own and will_do(own, has_fee=self.has_fee) else self.default_disclosure()

    def default_disclosure(self) -> str:
        code = "campaigns.letter.disclosure_paid" if self.has_fee else "campaigns.letter.disclosure_free"
        return say(code, brand=self.brief.brand or say("campaigns.letter.company"))


def require_adequate_disclosure(brief: Brief, stored: str | None) -> None:
    """Only a new sentence is refused, so that a stored one blocks no other edit."""
    sentence = brief.disclosure
    if sentence and squeezed(sentence) != squeezed(stored or "") and not will_do(sentence):
        example = Letters(brief, "", None, has_fee=True).default_disclosure()
        raise UserError("papers.guide.weak_disclosure", sentence=sentence, example=example)


def _fee_line(fee: int | None, tax: str | None) -> str:
    if fee:
        return say(f"campaigns.letter.fee_{tax or 'plain'}", fee=fee)
    return say("campaigns.letter.fee_open" if fee is None else "campaigns.letter.fee_none")


def _letter(opening: str, points: Sequence[str], ending: str) -> str:
    numbered = "\n".join(f"{number}. {point}" for number, point in enumerate(points, 1))
    return f"{opening}\n\n{numbered}\n\n{ending}"
