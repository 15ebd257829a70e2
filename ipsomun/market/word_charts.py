"""The report's pictures, as `data:` addresses. They are drawn here, so their Korean shows on any machine."""

import base64
import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from wordcloud import WordCloud

from ipsomun.messages.wording import Wording
from scoring.market.word_counts import Side
from scoring.text.fonts import korean_fonts

COLOURS = ("#b4530a", "#1f6a9c")
_BINS = 24


def word_cloud(frequencies: Mapping[str, float], colour: str) -> str | None:
    if not frequencies:
        return None
    cloud = WordCloud(
        str(korean_fonts()[0]),
        width=240,
        height=140,
        scale=3,
        margin=4,
        max_font_size=38,
        prefer_horizontal=1,
        background_color="white",
        color_func=lambda *_, **__: colour,
        random_state=0,
    )
    picture = io.BytesIO()
    try:
        cloud.generate_from_frequencies(frequencies).to_image().quantize(16).save(picture, "PNG")
    except ValueError:  # Not even the first word fits.
        return None
    return _address(picture)


def length_and_ratio_plots(sides: Sequence[Side], names: Sequence[str], wording: Wording) -> list[str]:
    """How the words of a text, and its nouns to a josa, are spread on each side; then the two together.

    Three pictures, so that a phone can stack them at full size.
    """
    font = FontProperties(fname=korean_fonts()[0], size=10)
    figures = [Figure((3.4, 2.8), dpi=160) for _ in range(3)]
    lengths, ratios, both = (figure.add_axes((0.18, 0.18, 0.78, 0.79)) for figure in figures)
    length_bins = _bins([side.word_counts for side in sides])
    ratio_bins = _bins([side.noun_josa_ratios for side in sides])
    for side, name, colour in zip(sides, names, COLOURS, strict=True):
        # The last bin also holds what lies beyond it.
        length = np.minimum(side.word_counts, length_bins[-1])
        ratio = np.minimum(side.noun_josa_ratios, ratio_bins[-1])
        for axes, values, bins in ((lengths, length, length_bins), (ratios, ratio, ratio_bins)):
            counts = np.histogram(values[~np.isnan(values)], bins)[0]
            axes.stairs(
                100 * counts / max(counts.sum(), 1), bins, color=colour, fill=True, alpha=0.45, label=name
            )
        both.scatter(length[:400], ratio[:400], s=9, color=colour, alpha=0.45, linewidths=0)
    labels = (lengths, "length", "share"), (ratios, "ratio", "share"), (both, "length", "ratio")
    for axes, across, up in labels:
        axes.set_xlabel(wording.term("market.axis", across), fontproperties=font)
        axes.set_ylabel(wording.term("market.axis", up), fontproperties=font)
        axes.locator_params(nbins=4)
        axes.spines[["top", "right"]].set_visible(False)
    lengths.legend(prop=font, frameon=False)
    return [_drawn(figure) for figure in figures]


def _drawn(figure: Figure) -> str:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return _address(picture)


def _bins(groups: Sequence[np.ndarray]) -> np.ndarray:
    values = np.concatenate([*groups, [1]])
    return np.linspace(0, max(np.nanpercentile(values, 98), 1), _BINS + 1)


def _address(picture: io.BytesIO) -> str:
    return "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()
