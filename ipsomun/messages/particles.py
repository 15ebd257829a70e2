"""Korean particles whose form depends on the sound that ends the word before them."""

AFTER_A_VOWEL = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로"}
_FINALS = 28
_RIEUL = 8
_DIGITS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))


def particle_after(word: str, particle: str) -> str:
    """`particle` is the form that follows a consonant. Both are given where spelling hides the sound."""
    last = next((letter for letter in reversed(word) if letter.isalnum()), "")
    last = _DIGITS.get(last, last)
    if not "가" <= last <= "힣":
        return "(으)로" if particle == "으로" else f"{particle}({AFTER_A_VOWEL[particle]})"
    final = (ord(last) - ord("가")) % _FINALS
    return AFTER_A_VOWEL[particle] if not final or (particle, final) == ("으로", _RIEUL) else particle
