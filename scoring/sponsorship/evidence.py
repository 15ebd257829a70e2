"""What a verdict rests on, and what it is."""

from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from scoring.notes import Note

Sponsorship = Literal["sponsored", "affiliate", "self_paid", "none_found", "unknown"]
Kind = Literal["sponsored", "affiliate", "self_paid"]
Clarity = Literal["clear", "hedged", "vague", "unread"]
# A label or a hashtag is beyond doubt. In running text 협찬 leaves a little, and 제공 more.
Doubt = Literal["none", "little", "everyday"]
Place = Literal["title", "late_in_title", "start", "middle", "end"]

VERDICTS = get_args(Sponsorship)
PAID = ("sponsored", "affiliate")


class CandidateImage(TypedDict):
    """An image of a post that may carry a disclosure."""

    url: str
    place: Literal["start", "middle", "end"]
    is_sticker: bool
    text_offset: int


@dataclass(frozen=True, slots=True)
class Mention:
    """Words at `start:end` of a text that say who paid."""

    kind: Kind
    clarity: Clarity
    start: int
    end: int
    doubt: Doubt = "none"
    is_sentence: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    """`source` says what was seen. An agency's banner is never read, so its clarity is `unread`."""

    kind: Kind
    clarity: Clarity
    place: Place
    source: Note


@dataclass(frozen=True, slots=True)
class ImageReading:
    """The text in an image, or why there is none. A passing failure is worth another try."""

    text: str | None = None
    failure: Note | None = None
    is_passing: bool = False
