"""A brand's tags, where none are given: from its description, or from what sets its reviews apart."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.consumers.matrices import row_of_entry, with_values
from scoring.consumers.reading.clauses import NEGATORS, split_clauses
from scoring.text.normalise import squeezed

TAG_COUNT = 6
FEWEST_WRITERS = 3
MANY_BRANDS = 10
GREATEST_OWN_SHARE = 0.5
# Added to a word's count and to its expected count, so that three writers do not make a theme.
DOUBT = 5

_SHORT_TOPICS = frozenset(["향", "결", "팩", "젤", "밤", "맛", "핏", "톤", "광", "잔향"])
# Words of any review or shop page, which say nothing of one brand.
_COMMONPLACES = """
thanks thx appreciate guy anti star favorite
제품 사용 구매 구입 생각 정도 느낌 추천 만족 리뷰 후기 이번 요즘 처음 다음 평소 때문 부분 경우 이상 자체
상품 브랜드 재구매 사람 하나 시간 주문 배송 감사 최고 마음 개인 기대 필요 가능 확실 적당 충분 타입 기획
구성 증정 본품 의사 예정 지금 오늘 사용감 고민 걱정 도움 기분 전체 살짝 이후 동안 기존 원래 제공 작성
체험 체험단 사진 참고 정보 소개 고객 공식 회사 올영 올리브영 올리브 쿠팡 네이버 로그인 장바구니 위해 대한
통해 보통 나중 최근 진짜 완전 조금 장점 단점 총평 솔직 무난 사용후 궁금 신청 영체 라인 일반 추가 결과
주변 관심 필수 세일 행사 리필 세트 선택 비교 차이 이유 방법 특징 리뉴얼 업그레이드 신상 샘플 출시 오랜만
product use buy purchase review really just like love good great make try time day week month year thing
work want need recommend feel look come know think say bit lot little item order brand company shop store
official site new best read thank definitely actually way start leave help far ve nice amazing sephora
amazon offer world cart sign home 东西 这个 那个 一个 我们 你们 他们 自己 非常 真的 感觉 觉得 还是 就是
可以 不错 已经 什么 这样 比较 因为 所以 而且 如果 时候 购买 产品 商品 京东 一直 一下 一点 有点 还有 知道
现在 第一次 品牌 公司 喜欢 满意 不是 很多 特别 提供
"""


@cache
def _stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS | NEGATORS | frozenset(_COMMONPLACES.split())


def is_topic(word: str) -> bool:
    """A word that can be a tag or stand in a cloud. Korean verbs and adjectives end in 다."""
    is_long = len(word) > (2 if word.isascii() else 1) or word in _SHORT_TOPICS
    is_letters = word.isalpha() and not "ㄱ" <= word[-1] <= "ㅣ"
    return is_long and is_letters and not word.endswith("다") and word not in _stop_words()


def names_brand(word: str, brand: str) -> bool:
    """MeCab cuts a name that it does not know, so a piece of the name counts as the name."""
    name = squeezed(brand)
    if word.isascii():
        return word == name or word in brand.lower().split()
    return (len(word) > 1 and word in name) or (len(name) > 1 and name in word)


def stated_tags(
    imported: pd.DataFrame, brands: Sequence[str], user_dictionary: Path | None = None
) -> dict[str, list[list[str]]]:
    """Each brand's `given` tags and those of its `description`. Of two spellings, the last row wins."""
    said = imported.groupby(imported["brand"].map(squeezed)).last()
    described = described_tags(
        said["brand"].tolist(), said["description"].fillna("").tolist(), user_dictionary
    )
    sources = {
        "given": dict(said["tags"].items()),
        "description": dict(zip(said.index, described, strict=True)),
    }
    return {name: [tags.get(squeezed(brand)) or [] for brand in brands] for name, tags in sources.items()}


def described_tags(
    brands: Sequence[str], descriptions: Sequence[str], user_dictionary: Path | None = None
) -> list[list[str]]:
    """Each description's topics by TF-IDF among the descriptions; of equals, the first written."""
    clauses = split_clauses(descriptions, user_dictionary)
    counts: list[Counter[str]] = [Counter() for _ in brands]
    for owner, words in zip(clauses.owners, clauses.words.to_pylist(), strict=True):
        counts[owner].update(
            word for word in words if is_topic(word) and not names_brand(word, brands[owner])
        )
    spread = Counter(word for count in counts for word in count)
    weights = [{word: n * np.log1p(len(brands) / spread[word]) for word, n in own.items()} for own in counts]
    return [sorted(own, key=own.__getitem__, reverse=True)[:TAG_COUNT] for own in weights]


def distinctive_tags(brands: Sequence[str], praise: sparse.csr_array, words: np.ndarray) -> list[list[str]]:
    """From how many writers praise each of `words` in each brand: the words most above their usual share."""
    praise = praise.sorted_indices()  # Else `sum` sorts them in place, under the arrays taken before it.
    own = praise.data
    totals, sizes = praise.sum(axis=0)[praise.indices], praise.sum(axis=1)[row_of_entry(praise)]
    scores = np.log((own + DOUBT) / (sizes * totals / max(praise.sum(), 1) + DOUBT)) * np.log1p(own)
    # A lone brand has no others to differ from, so its commonest words come first.
    is_usable = own >= FEWEST_WRITERS
    if np.count_nonzero(np.diff(praise.indptr)) >= MANY_BRANDS:
        # A word that only this brand's reviews have is the name of a product, and would find no one new.
        is_usable &= own <= GREATEST_OWN_SHARE * totals
    scored = with_values(praise, np.where(is_usable, scores + 1e-3 * np.log1p(own), 0))
    tags = []
    for place, brand in enumerate(brands):
        span = slice(scored.indptr[place], scored.indptr[place + 1])
        best = np.argsort(-scored.data[span], kind="stable")[: 5 * TAG_COUNT]
        chosen: list[str] = []
        for word in words[scored.indices[span][best[scored.data[span][best] > 0]]]:
            is_repeat = not word.isascii() and any(word in other or other in word for other in chosen)
            if not is_repeat and not names_brand(word, brand):
                chosen.append(word)
        tags.append(chosen[:TAG_COUNT])
    return tags
