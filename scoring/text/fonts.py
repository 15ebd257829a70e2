"""The installed fonts that can draw Korean."""

import re
from functools import cache
from pathlib import Path

from scoring.errors import ScoringError

_KOREAN = re.compile("Nanum|Noto(Sans|Serif)(CJK|KR)|AppleSDGothic|AppleGothic|malgun", re.IGNORECASE)


@cache
def korean_fonts() -> list[Path]:
    """A plain one first."""
    from matplotlib import font_manager

    paths = {Path(path) for path in font_manager.findSystemFonts() if _KOREAN.match(Path(path).name)}
    if not paths:
        raise ScoringError("analysis.no_font")
    return sorted(paths, key=lambda path: (not path.stem.startswith(("NanumGothic", "Apple")), path.stem))
