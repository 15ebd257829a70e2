"""Signals from what users wrote: need satisfaction by aspect, emotion, and colour by mood."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from scoring.consumers.recommendations.blend import Signal, for_everyone
from scoring.consumers.recommendations.collaborative import shrunk_means
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.ratings import centred

ASPECTS = {
    "price": "price cost cheap expensive pricey afford affordable money value overpriced inexpensive bargain "
    "가격 가성비 비싸다 저렴 할인 세일 가격대 금액 돈값 价格 价钱 便宜 性价比 贵 实惠 划算 优惠",
    "quality": "quality sturdy durable flimsy broke reliable solid effective performance material "
    "품질 효과 성능 성분 튼튼 내구성 재질 불량 고장 효능 质量 品质 做工 性能 效果 耐用 材质",
    "look": "design color colour beautiful pretty ugly stylish cute packaging appearance "
    "디자인 색상 색감 예쁘다 이쁘다 귀엽다 패키지 용기 외관 外观 颜色 漂亮 好看 款式 设计 包装 颜值",
}
# How many mentions a group's habits count for in a member's own.
MENTION_DOUBT = 3.0
ITEM_DOUBT = 5.0

_WARM = re.compile(
    r"\b(red|orange|yellow|pink|coral|gold|brown|beige|peach)\b|레드|오렌지|옐로|핑크|코랄|골드|브라운|베이지|빨강|노랑|분홍|[红橙黄粉金棕]色",
    re.IGNORECASE,
)
_COOL = re.compile(
    r"\b(blue|green|black|gr[ae]y|navy|purple|silver)\b|블루|그린|블랙|그레이|네이비|퍼플|실버|파랑|검정|회색|[蓝绿黑灰紫银]色",
    re.IGNORECASE,
)


def warmth(text: str) -> float:
    """1 if the text names only warm colours, -1 if only cool ones, else NaN."""
    return float(bool(_WARM.search(text)) - bool(_COOL.search(text))) or np.nan


@dataclass(frozen=True)
class Needs:
    """Each has a column for each of `ASPECTS`."""

    emphasis: np.ndarray
    """The share of each user's attention. Someone who wrote little takes after their age group and gender."""
    expected: np.ndarray
    """How well each user's own choices met the need, 0 to 1."""
    met: np.ndarray
    """How well each item meets it, by its reviews."""

    @classmethod
    def of(cls, history: History, kind: str) -> Self:
        felt = np.column_stack([history.column(aspect) for aspect in ASPECTS])
        users, items = history.events["user"].to_numpy(), history.events[kind].to_numpy()
        user_count, is_known = history.size("user"), items >= 0
        mentions = np.column_stack([np.bincount(users, ~np.isnan(each), user_count) for each in felt.T])
        groups = np.zeros(user_count, int)
        if "group" in history.events:
            stated = history.events.dropna(subset="group")
            groups[stated["user"]] = pd.factorize(stated["group"], sort=True)[0] + 1
        usual = _shares(mentions.sum(axis=0, keepdims=True), np.full(len(ASPECTS), 1 / len(ASPECTS)))
        of_groups = _shares(pd.DataFrame(mentions).groupby(groups).transform("sum").to_numpy(), usual)
        means = pd.DataFrame(felt).mean().fillna(0.5).to_numpy()
        beyond = (felt - means).T
        expected = [shrunk_means(users, each, user_count, MENTION_DOUBT) for each in beyond]
        met = [
            shrunk_means(items[is_known], each[is_known], history.size(kind), ITEM_DOUBT) for each in beyond
        ]
        return cls(
            _shares(mentions, of_groups), means + np.column_stack(expected), means + np.column_stack(met)
        )

    def satisfaction(self, users: np.ndarray, items: np.ndarray) -> np.ndarray:
        """For pairs, by aspect: what is met less what is expected, weighted by emphasis."""
        return self.emphasis[users] * (self.met[items] - self.expected[users])


def _shares(counts: np.ndarray, prior: np.ndarray) -> np.ndarray:
    return (counts + MENTION_DOUBT * prior) / (counts.sum(axis=1, keepdims=True) + MENTION_DOUBT)


def user_emotions(history: History) -> np.ndarray:
    """Each user's calm and joy. A text counts half as much as the one after it. NaN with no text."""
    events = history.events.assign(calm=history.column("calm"), joy=history.column("joy")).dropna(
        subset="joy"
    )
    weights = 0.5 ** (events.groupby("user")["step"].rank(method="dense", ascending=False) - 1)
    sums = events[["calm", "joy"]].mul(weights, axis=0).groupby(events["user"]).sum()
    return (
        sums.div(weights.groupby(events["user"]).sum(), axis=0)
        .reindex(range(history.size("user")))
        .to_numpy()
    )


def rating_signal(history: History, kind: str) -> Signal:
    return for_everyone("rating", _item_means(history, kind, "rating"), history.size("user"), prior=0.5)


def text_signals(history: History, kind: str) -> list[Signal]:
    needs, felt = Needs.of(history, kind), user_emotions(history)
    own = np.nan_to_num(np.column_stack([centred(axis) for axis in felt.T]))
    aroused = np.array([_item_means(history, kind, axis) for axis in ("calm", "joy")])
    # The paper: warm colours for the relaxed and happy, cool ones for the sad and afraid.
    mood = np.sign(np.nan_to_num(felt).sum(axis=1, keepdims=True))
    colours = pd.Series(history.column("warmth")).groupby(history.events[kind]).mean()
    return [
        for_everyone("sentiment", 5 * _item_means(history, kind, "sentiment"), len(own), prior=0.2),
        Signal("needs", needs.emphasis, 5 * (needs.met - needs.met.mean(axis=0)).T, prior=0.3),
        Signal("emotion", 5 * own, 5 * aroused, prior=0.1),
        Signal(
            "colour", mood, colours.reindex(range(history.size(kind))).fillna(0).to_numpy()[None], prior=0.1
        ),
    ]


def _item_means(history: History, kind: str, name: str) -> np.ndarray:
    """How far each item's reviews are above the usual."""
    items = history.events[kind].to_numpy()
    values = centred(history.column(name))
    return shrunk_means(items[items >= 0], values[items >= 0], history.size(kind), ITEM_DOUBT)
