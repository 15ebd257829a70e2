"""Writing made-up posts and comments in each made-up blogger's manner."""

import random
import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from ipsomun.demo.site import phrases
from ipsomun.demo.site.phrases import PracticeProduct

Sponsorship = Literal["none", "self_paid", "affiliate", "text", "banner", "agency"]
"""How a post discloses. The last three are sponsored: in words, a picture of words, an agency's image."""
SPONSORED: tuple[Sponsorship, ...] = ("text", "banner", "agency")


@dataclass
class Block:
    kind: Literal["text", "photo", "banner", "outside_image", "sticker", "gif", "video", "map", "link"]
    value: str = ""
    """The words of a text or banner, or the address of a link or outside image."""


@dataclass
class PracticeComment:
    author_id: str
    text: str
    is_real: bool = True
    is_reply: bool = False
    is_secret: bool = False


@dataclass
class PracticePost:
    blog_id: str
    log_no: str
    title: str
    blocks: list[Block]
    posted_at: datetime
    editor: int = 4
    product: str | None = None
    sponsorship: Sponsorship = "none"
    tags: list[str] = field(default_factory=list)
    comments: list[PracticeComment] = field(default_factory=list)
    likes: int = 0
    state: Literal["live", "private", "gone"] = "live"

    @property
    def text(self) -> str:
        return "\n".join(block.value for block in self.blocks if block.kind == "text")

    @property
    def url(self) -> str:
        return f"https://blog.naver.com/{self.blog_id}/{self.log_no}"


@dataclass
class PracticeBlog:
    blog_id: str
    blog_no: int
    nickname: str
    daily_visitors: int
    care: float
    """From 0 to 1: careful bloggers write longer, give more facts, and draw real comments."""
    paid_share: float
    is_counter_hidden: bool = False
    is_seller: bool = False
    posts: dict[str, PracticePost] = field(default_factory=dict)


def spun(dice: random.Random, pattern: str) -> str:
    def choose(found: re.Match[str]) -> str:
        if span := re.fullmatch(r"(\d+)-(\d+)", found[1]):
            return str(dice.randint(int(span[1]), int(span[2])))
        return dice.choice(found[1].split("|"))

    return re.sub(r"\{([^}]*)\}", choose, pattern)


class Writer:
    """Writes one post: a review of `product`, or without one an everyday post."""

    def __init__(
        self,
        dice: random.Random,
        blog: PracticeBlog,
        product: PracticeProduct | None,
        brand: str | None = None,
    ) -> None:
        self._dice, self._blog, self._product = dice, blog, product
        self._brand = brand or (dice.choice(product.brands) if product else "")

    def lines(self, stock: tuple[str, ...], count: float = 1) -> list[str]:
        name = self._product.name if self._product else ""
        return [
            spun(self._dice, line)
            .replace("BRAND", self._brand)
            .replace("NAME", name)
            .replace("NICK", self._blog.nickname)
            for line in self._dice.sample(stock, min(round(count), len(stock)))
        ]

    def title(self) -> str:
        return self.lines(phrases.TITLES if self._product else phrases.EVERYDAY_TITLES)[0]

    def sponsorship(self) -> Sponsorship:
        if not self._product or self._blog.is_seller:
            return "none"
        if self._dice.random() < self._blog.paid_share:
            return self._dice.choice((*SPONSORED, "banner", "affiliate"))
        return "self_paid" if self._dice.random() < 0.5 else "none"

    def paragraphs(self, sponsorship: Sponsorship) -> list[str]:
        product, care = self._product, self._blog.care
        if not product:
            return self.lines(phrases.EVERYDAY, self._dice.randint(4, 9))
        if self._blog.is_seller:
            return self.lines(phrases.SELLING, 4) + self.lines(product.facts, 3)
        is_paid = sponsorship in (*SPONSORED, "affiliate")
        body = self.lines(product.facts, 1 + 7 * care) + self.lines(
            product.opinions, self._dice.randint(2, 4)
        )
        body += self.lines(phrases.HYPE, 3 * (1 - care) + is_paid)
        body += self.lines(product.complaints, 0 if is_paid else 2 * care)
        self._dice.shuffle(body)
        return self.lines(phrases.OPENINGS, 2) + body + self.lines(phrases.CLOSINGS, 1 + care)

    def illustrated(self, paragraphs: list[str]) -> list[Block]:
        blocks = []
        for paragraph in paragraphs:
            blocks.append(Block("text", paragraph))
            if self._dice.random() < 0.2 + 0.5 * self._blog.care:
                kinds = self._dice.choices(("photo", "sticker", "gif", "video", "map"), (24, 4, 2, 1, 1))
                blocks.append(Block(kinds[0]))  # type: ignore[arg-type]
        return blocks

    def disclosed(
        self, blocks: list[Block], sponsorship: Sponsorship, *, is_at_start: bool, is_labelled: bool = False
    ) -> list[Block]:
        """A text that is labelled as an advert suits a blogger with a fee too."""
        label = "[광고] " if is_labelled else ""
        campaign = self._dice.randrange(10**6)
        disclosure = {
            "none": [],
            "self_paid": [Block("text", *self.lines(phrases.SELF_PAID))],
            "affiliate": [
                Block("text", *self.lines(phrases.AFFILIATE)),
                Block("link", f"https://link.coupang.com/a/made-up-{campaign}"),
            ],
            "text": [Block("text", label + self.lines(phrases.SPONSORED)[0])],
            "banner": [Block("banner", *self.lines(phrases.SPONSORED))],
            "agency": [Block("outside_image", f"https://www.revu.net/campaign/img.php?p=made-up-{campaign}")],
        }[sponsorship]
        return disclosure + blocks if is_at_start else blocks + disclosure

    def comments(self) -> list[PracticeComment]:
        dice, product, care = self._dice, self._product, self._blog.care
        real: tuple[str, ...] = phrases.CHAT
        if product:
            real = product.questions + phrases.PRAISE + (phrases.CRITICISM if dice.random() > care else ())
        comments = []
        for _ in range(dice.choice((0, 0, 1, 2, 4, 6, 9))):
            is_real = dice.random() < 0.1 + 0.8 * care
            text = self.lines(real if is_real else phrases.STOCK_COMMENTS)[0]
            reader = f"madeup_reader{dice.randrange(300)}"
            comments.append(PracticeComment(reader, text, is_real, is_secret=dice.random() < 0.04))
            if is_real and dice.random() < care:
                reply = self.lines(phrases.OWNER_REPLIES)[0]
                comments.append(PracticeComment(self._blog.blog_id, reply, is_reply=True))
        return comments
