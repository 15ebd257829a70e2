"""What a text says of who paid: the rules' findings, and the model's where they leave it open."""

from bisect import bisect_left

from scoring.sponsorship.evidence import PAID, Clarity, Kind, Mention
from scoring.sponsorship.passage import tidied
from scoring.sponsorship.sentences import candidate_spans
from scoring.sponsorship.trigger_patterns import HEDGED
from scoring.sponsorship.trigger_rules import calls_for_testers, denies_payment, find_mentions
from scoring.sponsorship.word_kinds import kinds_in, parts_of
from scoring.sponsorship.wording_model import shipped_model

# Probabilities of payment. Between the two, the rules have the last word.
OVERRULES_BELOW = 0.3
DISCLOSES_ABOVE = 0.6
# One sentence may deny a fee and admit a refund.
OUTWEIGHS_DENIAL_ABOVE = 0.9

# A role, an invitation or a gift alone does not tell a reader what the blogger gained.
_GAINS = "fee commission sponsor advert cost reward back discount free supply lend draw"
_NAMES_THE_GAIN = frozenset(_GAINS.split())
_OTHER_READINGS = {"other_giver", "other_reason", "somebody_else", "wish", "seems", "refuse", "hearsay"}


def weighed_mentions(text: str, typed_length: int) -> list[Mention]:
    """Past `typed_length` stands OCR output, which only the rules can read."""
    ruled = find_mentions(text)
    spans = list(candidate_spans(text[:typed_length]))
    if not spans:
        return ruled
    paid = [mention for mention in ruled if mention.kind in PAID]
    starts = [mention.start for mention in paid]
    added: list[Mention] = []
    overruled: set[Mention] = set()
    readings = shipped_model().probabilities([text[start:end] for start, end in spans])
    for (start, end), (payment, commission) in zip(spans, readings, strict=True):
        within = paid[bisect_left(starts, start) : bisect_left(starts, end)]
        if within and payment < OVERRULES_BELOW and _has_another_reading(text[start:end]):
            overruled.update(mention for mention in within if mention.is_doubtful)
        elif not within and _discloses(text[start:end], payment, text):
            kind: Kind = "affiliate" if commission > 0.5 else "sponsored"
            added.append(Mention(kind, _clarity(text[start:end]), start, end, is_sentence=True))
    return [mention for mention in ruled if mention not in overruled] + added


def _has_another_reading(sentence: str) -> bool:
    """It names another giver, reason or person, or is a wish or hearsay. A bare formula always stands."""
    kinds = kinds_in(sentence)
    return not _OTHER_READINGS.isdisjoint([*kinds, *parts_of(kinds)])


def _discloses(sentence: str, payment: float, text: str) -> bool:
    if payment < DISCLOSES_ABOVE or (payment < OUTWEIGHS_DENIAL_ABOVE and denies_payment(sentence)):
        return False
    # A call for testers lists what they will get, and tells them what to write.
    is_about_testers = _clarity(sentence) == "vague" or "trial" in kinds_in(sentence)
    return not (is_about_testers and calls_for_testers(text))


def _clarity(sentence: str) -> Clarity:
    if _NAMES_THE_GAIN.isdisjoint(kinds_in(sentence)):
        return "vague"
    return "hedged" if HEDGED.search(tidied(sentence)) else "clear"
