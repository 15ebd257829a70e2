"""What a post's letters say for and against each candidate."""

import numpy as np

from scoring.subjects.brands.candidates import PARTICLES, Candidates, Uses
from scoring.subjects.brands.letters import Letters, is_one_of, slot_set
from scoring.subjects.brands.lexicon import STEPS, Lexicon, around, nearby, throughout, within
from scoring.subjects.brands.signposts import signposts

OPENING_LETTERS, CLOSING_LETTERS = 40, 120
# A trader's words to customers. The title of such a post names the job, not the firm.
TRADE_WORDS = "고객 문의 상담 예약 입고 작업 시공 수업 수강 정비 견적"
_OPENERS, _CLOSERS = "[<('\"‘“【《「", "]>)'\"’”】》」"

Columns = list[np.ndarray]


def letter_evidence(letters: Letters, found: Candidates, uses: Uses, lexicon: Lexicon) -> np.ndarray:
    """A row for each candidate."""
    counts = np.bincount(uses.candidate, minlength=len(found.post))
    columns = [
        *_of_name(letters, found, lexicon),
        *_of_post(letters, found, lexicon),
        *_of_uses(letters, found, uses, counts, lexicon),
        *_of_extent(letters, found, uses, counts),
    ]
    return np.array(columns, np.float32).T


def _of_name(letters: Letters, found: Candidates, lexicon: Lexicon) -> Columns:
    start, end = found.start, found.end
    length, slots = end - start, letters.slots(start, end)
    first_end, last_start = (
        letters.word_ends(start).clip(max=end),
        letters.word_starts[letters.word_of[end - 1]],
    )
    digits = letters.codes <= ord("9")
    columns = [
        *(table[slots] / STEPS for table in (lexicon.spread, lexicon.breadth, lexicon.namehood)),
        *(lexicon.cues[cue] / STEPS for cue in within(letters, start, end)),
        *(np.log(length), length == 2, length == 3),
        *(letters.is_hangul[start], letters.is_hangul[end - 1], digits[start], digits[end - 1]),
        letters.word_of[end - 1] - letters.word_of[start],
    ]
    # A name that holds an everyday word, or another name, is more often too long.
    parts = [(start, first_end), (last_start, end), (start, end - 1), (start, end - 2), (start, start + 2)]
    for part_start, part_end in (*parts, (end - 2, end), (end - 3, end)):
        is_part = (part_start >= start) & (part_end - part_start < length) & (part_end > part_start)
        part = letters.slots(part_start, part_end)
        columns += [is_part * table[part] / STEPS for table in (lexicon.spread, lexicon.namehood)]
    return columns


def _of_post(letters: Letters, found: Candidates, lexicon: Lexicon) -> Columns:
    parts, cues = throughout(letters)
    size = len(letters.part_starts)
    manner = np.bincount(parts, lexicon.cues[cues], size) / (np.bincount(parts, minlength=size) + 2) / STEPS
    title_start, text_start, text_end = (letters.part_starts[2 * found.post + step] for step in range(3))
    is_in_title = found.start < text_start
    place = letters.word_of[found.start] - letters.word_of[title_start]
    starts = letters.word_starts[letters.words]
    trade = np.bincount(parts, slot_set(TRADE_WORDS)[letters.slots(starts, starts + 2)], size)
    return [
        np.log1p(trade[2 * found.post + 1]),
        3 * manner[2 * found.post],
        10 * manner[2 * found.post + 1],
        title_start == text_start,
        np.log1p(text_end - text_start),
        is_in_title,
        is_in_title * np.log1p(place),
        is_in_title & (place == 0),
        is_in_title & (found.end == text_start),
    ]


def _of_uses(
    letters: Letters, found: Candidates, uses: Uses, counts: np.ndarray, lexicon: Lexicon
) -> Columns:
    start, end, firsts = uses.start, uses.end, counts.cumsum() - counts

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, firsts, dtype=np.float32)

    before, after = letters.signs[letters.at[start] - 1], letters.signs[letters.at[end - 1] + 1]
    is_text, word_end = letters.part_of[start] % 2 == 1, letters.word_ends(end - 1)
    has_particle = slot_set(PARTICLES)[letters.slots(end, word_end)]
    text_start, text_end = (letters.part_starts[2 * found.post + step] for step in (1, 2))
    offset = start - text_start[uses.candidate]
    shares = (
        letters.starts_word[start],
        letters.starts_word[end],
        has_particle,
        letters.word_of[end - 1] == letters.word_of[start],
    )
    signs = (
        is_text,
        is_text & (offset < OPENING_LETTERS),
        letters.starts_word[start] & (letters.starts_word[end] | has_particle),
        before == ord("#"),
        is_one_of(before, _OPENERS),
        is_one_of(after, _CLOSERS),
        after == ord("("),
        letters.is_hangul[end] != letters.is_hangul[end - 1],
        is_text & (text_end[uses.candidate] - end < CLOSING_LETTERS),
        *signposts(letters, start, end),
    )
    length = (text_end - text_start).clip(1)
    columns = [
        *(total(share) / counts for share in shares),
        *(np.log1p(total(sign)) for sign in signs),
        np.minimum.reduceat(np.where(is_text, offset, length[uses.candidate]), firsts) / length,
        offset[firsts + counts - 1].clip(0) / length,
    ]
    for cue in (*around(letters, start, end), *nearby(letters, start, end)):
        odds = lexicon.cues[cue]
        columns += [total(odds) / counts / STEPS, np.maximum.reduceat(odds, firsts) / STEPS]
    previous = letters.slots(letters.word_starts[letters.word_of[start - 1]], start)
    for neighbour in (previous, letters.slots(end, letters.word_ends(end))):
        columns += [total(table[neighbour]) / counts / STEPS for table in (lexicon.spread, lexicon.namehood)]
    return columns


def _of_extent(letters: Letters, found: Candidates, uses: Uses, counts: np.ndarray) -> Columns:
    """A whole name is met beside many different letters; a part of one always beside the same."""
    columns = []
    for place in (uses.end, uses.start - 1):
        keys = np.sort(uses.candidate << 16 | letters.codes[place])
        runs = np.flatnonzero(np.diff(keys, prepend=-1))
        firsts = np.flatnonzero(np.diff(keys[runs] >> 16, prepend=-1))
        longest = np.maximum.reduceat(np.diff(runs, append=len(keys)), firsts)
        columns += [(longest - 1) / counts, np.log(np.diff(firsts, append=len(runs)))]
    has_shorter = np.diff(found.start, prepend=-1) == 0
    has_longer = np.roll(has_shorter, -1)
    most = np.zeros(len(letters.part_starts))
    np.maximum.at(most, found.post, counts)
    return [
        *columns,
        has_shorter * counts / np.roll(counts, 1),
        has_longer * np.roll(counts, -1) / counts,
        counts / most[found.post],
    ]
