"""The stretches of a post that may be its brand, and every use of each."""

from typing import NamedTuple

import numpy as np

from scoring.subjects.brands.letters import FILLER, Letters, is_one_of, slot_set, slots_of
from scoring.subjects.brands.lexicon import STEPS, Lexicon, around, within
from scoring.subjects.brands.signposts import COPULAS, GIVERS, PROVINCES, signposts

LONGEST_NAME, MOST_WORDS = 12, 3
SEEDS_IN_TEXT, OPENING_WORDS = 7, 3
PARTICLES = """
    은 는 이 가 을 를 의 에 와 과 로 도 만 랑 란 라는 이라는 라고 이라고 에서 에서는 에서도 으로 에는
    이랑 만의 로부터 으로부터 입니다 에요 예요 이에요 이예요 인데요 랍니다 측 꺼
"""
# These are seldom a name's last syllable.
PLAIN_PARTICLES = "은는을를의에"
# In the lexicon's steps. A word that so many bloggers use may follow a name with no space between.
KNOWN_SPREAD = 2.5 * STEPS
# A word that so many use, and that is so seldom a brand, is no candidate.
EVERYDAY_SPREAD, LEAST_NAMEHOOD = 3.5 * STEPS, -1.5 * STEPS
_FULL_SPREAD = 8.5 * STEPS
_PAIR_BITS = 21


class Candidates(NamedTuple):
    """In order of post. Part 2p of the letters is post p's title, and part 2p + 1 its text."""

    post: np.ndarray
    start: np.ndarray
    end: np.ndarray


class Uses(NamedTuple):
    """In order of candidate and place."""

    candidate: np.ndarray
    start: np.ndarray
    end: np.ndarray


def stems(letters: Letters) -> tuple[np.ndarray, np.ndarray]:
    """Where each word starts, and ends without a plain particle."""
    starts, ends = letters.word_starts[letters.words], letters.word_starts[letters.words + 1]
    return starts, ends - (is_one_of(letters.codes[ends - 1], PLAIN_PARTICLES) & (ends - starts > 2))


def find_candidates(letters: Letters, lexicon: Lexicon) -> tuple[Candidates, Uses]:
    found = _stretches(letters, lexicon, _seeds(letters, lexicon))
    uses = _uses(letters, found)
    counts = np.bincount(uses.candidate, minlength=len(found.post))
    word_count = letters.word_of[found.end - 1] - letters.word_of[found.start] + 1
    is_in_title = letters.part_of[found.start] % 2 == 0
    # A stretch that ends inside a Latin word has no use: the rest only shares its slot with a particle.
    is_kept = (counts > 1) | ((counts == 1) & (word_count + ~is_in_title <= 2))
    kept, renumbered = is_kept[uses.candidate], np.cumsum(is_kept) - 1
    return (
        Candidates(*(column[is_kept] for column in found)),
        Uses(renumbered[uses.candidate[kept]], uses.start[kept], uses.end[kept]),
    )


def _is_everyday(slots: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    is_everyday = lexicon.spread[slots] >= EVERYDAY_SPREAD
    is_everyday[is_everyday] = lexicon.namehood[slots[is_everyday]] < LEAST_NAMEHOOD
    return is_everyday


def _seeds(letters: Letters, lexicon: Lexicon) -> np.ndarray:
    """Where the title's words start, and the text's first words and those that it dwells on."""
    starts, ends = stems(letters)
    parts = letters.part_of[starts]
    place = letters.words - letters.word_of[letters.part_starts][parts]
    is_title = parts % 2 == 0
    sure = starts[is_title | (place < OPENING_WORDS)]
    is_open = ~is_title & (ends - starts > 1)
    starts, ends, parts = starts[is_open], ends[is_open], parts[is_open]
    slots = letters.slots(starts, ends)
    rare = np.flatnonzero(~_is_everyday(slots, lexicon))
    uncommon = rare[lexicon.spread[slots[rare]] < KNOWN_SPREAD]
    signposted = _signposted(letters, starts[uncommon], ends[uncommon])
    keys = np.sort((parts[rare].astype(np.int64) << 23 | slots[rare]) << 24 | rare)
    firsts = np.flatnonzero(np.diff(keys >> 24, prepend=-1))
    words, counts = keys[firsts] & 0xFFFFFF, np.diff(firsts, append=len(keys))
    starts, slots, parts = starts[words], slots[words], parts[words]
    is_tag = letters.signs[letters.at[starts] - 1] == ord("#")
    rarity = (_FULL_SPREAD - lexicon.spread[slots]).clip(STEPS) + 2.0 * lexicon.namehood[slots]
    cues = (*around(letters, starts, ends[words])[1:], within(letters, starts, ends[words])[1])
    cue = lexicon.cues[np.stack(cues)].sum(axis=0)
    weights = (counts - 0.6 + 0.3 * is_tag) * (rarity + cue).clip(1)
    return np.concatenate([sure, signposted, starts[best_of_each(parts, weights, SEEDS_IN_TEXT)]])


def _signposted(letters: Letters, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Of some rare words, where those start that a signpost points at, though the text has them once."""
    is_named = np.any(signposts(letters, starts, ends), axis=0)
    for length in (3, 5):
        ending = letters.slots(ends - length, ends - length + 3)
        is_named |= slot_set(COPULAS + " " + PROVINCES + " " + GIVERS)[ending] & (ends - starts > length + 1)
    return starts[is_named]


def best_of_each(groups: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    """The places of each group's heaviest, in order of group and falling weight."""
    order = np.lexsort((-weights, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]


def _stretches(letters: Letters, lexicon: Lexicon, seeds: np.ndarray) -> Candidates:
    """From each seed to the end of a word, or to where a particle or a known word runs on."""
    starts = np.sort(seeds).repeat(LONGEST_NAME - 1)
    ends = starts + np.tile(np.arange(2, LONGEST_NAME + 1), len(seeds))
    fits = (letters.part_of[ends - 1] == letters.part_of[starts]) & (
        letters.word_of[ends - 1] - letters.word_of[starts] < MOST_WORDS
    )
    fits &= letters.codes[ends - 1] != FILLER
    starts, ends = starts[fits], ends[fits]
    word_ends = letters.word_ends(ends - 1)
    rest, is_first_word = letters.slots(ends, word_ends), word_ends == letters.word_ends(starts)
    runs_on = lexicon.spread[rest] >= KNOWN_SPREAD
    for length in (2, 3):
        is_long = ends + length < word_ends
        runs_on |= is_long & (lexicon.spread[letters.slots(ends, ends + length)] >= EVERYDAY_SPREAD)
    runs_on &= is_first_word & letters.is_hangul[ends] & (word_ends - ends > 1)
    can_end = (ends == word_ends) | runs_on | slot_set(PARTICLES)[rest]
    is_inflected = is_one_of(letters.codes[ends - 1], PLAIN_PARTICLES) & (ends - starts > 2)
    can_end &= ~is_inflected | (lexicon.spread[letters.slots(starts, ends - 1)] < KNOWN_SPREAD)
    can_end &= ~is_inflected | is_one_of(letters.codes[ends - 1], "은에")
    starts, ends = starts[can_end], ends[can_end]
    slots, posts = letters.slots(starts, ends), letters.part_of[starts].astype(np.int64) // 2
    firsts = np.sort(np.unique(posts << 23 | slots, return_index=True)[1])
    kept = firsts[~_is_everyday(slots[firsts], lexicon)]
    return Candidates(posts[kept], starts[kept], ends[kept])


def _uses(letters: Letters, found: Candidates) -> Uses:
    """Anywhere in the candidate's post, since some files join lines with no space."""
    codes = letters.codes.astype(np.uint64)
    pairs = (
        (letters.part_of[:-1] // 2).astype(np.uint64) << np.uint64(32)
        | codes[:-1] << np.uint64(16)
        | codes[1:]
    )
    wanted = np.zeros(2**_PAIR_BITS, bool)
    slots = slots_of(pairs, _PAIR_BITS)
    wanted[slots[found.start]] = True
    places = np.flatnonzero(wanted[slots])
    places = places[np.argsort(pairs[places], kind="stable")]
    lows, highs = (np.searchsorted(pairs[places], pairs[found.start], side) for side in ("left", "right"))
    counts = highs - lows
    owners = np.arange(len(counts)).repeat(counts)
    starts = places[np.arange(len(owners)) + (lows - counts.cumsum() + counts)[owners]]
    ends = starts + (found.end - found.start)[owners]
    is_same = letters.hashes(starts, ends) == letters.hashes(found.start, found.end)[owners]
    is_same &= letters.starts_word[starts] | (letters.is_hangul[starts] & (ends - starts > 2))
    is_same &= letters.starts_word[ends] | letters.is_hangul[ends]
    return Uses(owners[is_same], starts[is_same], ends[is_same])
