"""Words by which a shop or a venue is named: in a greeting, after "our", or above its address."""

from typing import NamedTuple

import numpy as np

from scoring.subjects.brands.letters import Letters, slot_set

OURS = "저희"
GREETINGS = "안녕하세요 안녕하십니까 반갑습니다"
# How "I am" and "it is" start after a name.
COPULAS = "입니다 이에요 이예요 인데요"
# The first three letters of a province, with which a map's card goes on after the place's name.
PROVINCES = """
    서울특 부산광 대구광 인천광 광주광 대전광 울산광 세종특 경기도 강원도 강원특 충청북 충청남
    전라북 전북특 전라남 경상북 경상남 제주특
"""
# The start of what follows a sponsor's name in a disclosure.
GIVERS = "로부터 으로부 측으로 에서제 에서지 에서협 에서무 체험단 서포터"


class Signposts(NamedTuple):
    """For each of some stretches."""

    is_ours: np.ndarray
    is_greeted: np.ndarray
    is_stated: np.ndarray
    has_address: np.ndarray
    is_giver: np.ndarray


def signposts(letters: Letters, starts: np.ndarray, ends: np.ndarray) -> Signposts:
    after = letters.slots(ends, ends + 3)
    # A branch's name may stand between a venue's and its address.
    next_word = letters.word_ends(ends)
    before = letters.word_starts[letters.word_of[starts - 1]]
    return Signposts(
        slot_set(OURS)[letters.slots(starts - 2, starts)],
        slot_set(GREETINGS)[letters.slots(before, starts)],
        slot_set(COPULAS)[after],
        slot_set(PROVINCES)[after] | slot_set(PROVINCES)[letters.slots(next_word, next_word + 3)],
        slot_set(GIVERS)[after],
    )
