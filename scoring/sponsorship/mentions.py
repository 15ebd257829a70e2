"""What a text says of who paid: the rules' findings, and the model's where they leave it open."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from scoring.sponsorship.evidence import PAID, Clarity, Kind, Mention
from scoring.sponsorship.passage import tidied
from scoring.sponsorship.sentences import candidate_spans
from scoring.sponsorship.trigger_patterns import HEDGED
from scoring.sponsorship.trigger_rules import calls_for_testers, denies_payment, find_mentions
from scoring.sponsorship.word_kinds import kinds_in, parts_of
from scoring.sponsorship.wording_model import shipped_model

# Probabilities of payment.
OVERRULES_BELOW = {"everyday": 0.3, "little": 0.05}
DISCLOSES_ABOVE = 0.5
HALF_A_DISCLOSURE_ABOVE = 0.7
OUTWEIGHS_DENIAL_ABOVE = 0.9

# What was gained, how it passed, for which post, and from whom. A sentence with only one is never read.
_ELEMENTS = (
    {"benefit", "membership", "earning", "supply", "advert"},
    {"passing", "exchange", "bear", "activity", "chosen"},
    {"writing", "me", "to_me", "link", "declare"},
    {"giver"},
)
_OTHER_READINGS = {"other_giver", "other_reason", "somebody_else", "wish", "seems", "refuse", "hearsay"}
_RECEIPTS = {"got", "getting", "gave"}
# A role, an invitation or a gift alone does not tell a reader what the blogger gained.
_GAINS = "fee commission sponsor advert cost reward back discount free supply lend draw"
_NAMES_THE_GAIN = frozenset(_GAINS.split())


@dataclass(frozen=True, slots=True)
class _OpenSentence:
    words: str
    start: int
    kinds: set[str]
    """Of its words, with the parts that they play."""
    doubted: list[Mention]

    @property
    def element_count(self) -> int:
        return sum(not element.isdisjoint(self.kinds) for element in _ELEMENTS)

    @property
    def clarity(self) -> Clarity:
        if _NAMES_THE_GAIN.isdisjoint(self.kinds):
            return "vague"
        return "hedged" if HEDGED.search(tidied(self.words)) else "clear"


def weighed_mentions(text: str, typed_length: int) -> list[Mention]:
    """Past `typed_length` stands OCR output, which only the rules can read."""
    ruled = find_mentions(text)
    sentences = list(_open_sentences(text[:typed_length], ruled))
    if not sentences:
        return ruled
    added: list[Mention] = []
    overruled: set[Mention] = set()
    readings = shipped_model().probabilities([sentence.words for sentence in sentences])
    for sentence, (payment, commission) in zip(sentences, readings, strict=True):
        overruled.update(each for each in sentence.doubted if payment < OVERRULES_BELOW[each.doubt])
        if not sentence.doubted and _discloses(sentence, payment, text):
            kind: Kind = "affiliate" if commission > 0.5 else "sponsored"
            end = sentence.start + len(sentence.words)
            added.append(Mention(kind, sentence.clarity, sentence.start, end, is_sentence=True))
    return [mention for mention in ruled if mention not in overruled] + added


def _open_sentences(text: str, ruled: list[Mention]) -> Iterator[_OpenSentence]:
    """The rules found no payment there, or a doubtful one beside another giver, reason or person."""
    paid = [mention for mention in ruled if mention.kind in PAID]
    starts = [mention.start for mention in paid]
    for start, end in candidate_spans(text):
        within = paid[bisect_left(starts, start) : bisect_left(starts, end)]
        if any(mention.doubt == "none" for mention in within):
            continue
        kinds = kinds_in(text[start:end])
        sentence = _OpenSentence(text[start:end], start, {*kinds, *parts_of(kinds)}, within)
        if (sentence.kinds & _OTHER_READINGS) if within else sentence.element_count > 1:
            yield sentence


def _discloses(sentence: _OpenSentence, payment: float, text: str) -> bool:
    if payment < (DISCLOSES_ABOVE if sentence.element_count > 2 else HALF_A_DISCLOSURE_ABOVE):
        return False
    # One sentence may deny a fee and admit a refund.
    admits = payment > OUTWEIGHS_DENIAL_ABOVE and not _RECEIPTS.isdisjoint(sentence.kinds)
    if not admits and denies_payment(sentence.words):
        return False
    # A call for testers lists what they will get, and tells them what to write.
    is_about_testers = sentence.clarity == "vague" or "trial" in sentence.kinds
    return not (is_about_testers and calls_for_testers(text))
