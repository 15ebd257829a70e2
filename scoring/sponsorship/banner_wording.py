"""Finding a disclosure in text that OCR has garbled."""

from scoring.sponsorship.evidence import Mention
from scoring.sponsorship.wording import find_mentions


def banner_mention(text: str) -> Mention | None:
    return next(iter(find_mentions(text)), None)
