import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from scoring.influencers.matrix.column import Target
from scoring.influencers.matrix.fill import top_lists
from scoring.influencers.matrix.fitting import fit_paper_fill, fit_residual_fill
from scoring.influencers.matrix.model import pack, unpack
from scoring.influencers.posts import scaling
from scoring.influencers.posts.catalogue import alike_by_properties
from scoring.influencers.posts.signals import fingerprint
from scoring.influencers.posts.vectors import unpack_counts
from scoring.influencers.product import Product
from scoring.text.phrases import PhraseCounter, phrase_key, spellings

PRODUCTS, BLOGGERS = 4, 12
counts = st.lists(st.one_of(st.just(np.nan), st.integers(0, 10**9).map(float)), min_size=1, max_size=30)


@st.composite
def fills(draw):
    places = st.tuples(st.integers(0, PRODUCTS - 1), st.integers(0, BLOGGERS - 1))
    scored = draw(
        st.dictionaries(
            places,
            st.tuples(st.floats(0, 1), st.integers(1, 5)),
            min_size=draw(st.sampled_from([12, 0])),
            max_size=40,
        )
    )
    rows = [(*place, *scored[place]) for place in sorted(scored)]
    kinds = {"product": int, "blogger": int, "pcr_score": float, "post_count": int}
    cells = (
        pd.DataFrame(rows, columns=list(kinds))
        .astype(kinds)
        .assign(variance=0.0, evidence=1.0, relevance=1.0)
    )
    sheet = st.fixed_dictionaries({"x": st.integers(1, 2), "y": st.integers(0, 2)}) | st.just({})
    similar = alike_by_properties([Product(str(key), "", properties=draw(sheet)) for key in range(PRODUCTS)])
    if draw(st.booleans()):
        return fit_paper_fill(cells, similar, BLOGGERS)
    activity = np.array(draw(st.lists(st.sampled_from([0.5, 1]), min_size=BLOGGERS, max_size=BLOGGERS)))
    return fit_residual_fill(cells, similar, sparse.csr_array((PRODUCTS, BLOGGERS)), activity)


@pytest.mark.parametrize("scale", [scaling.min_max, scaling.ranks, scaling.robust_counts])
@given(counts)
def test_scaling_keeps_the_order_and_what_is_unknown(scale, values):
    values = np.array(values)
    scaled, known = scale(values, np.zeros(len(values), int)), ~np.isnan(values)
    assert np.array_equal(np.isnan(scaled), ~known)
    in_order = scaled[known][np.argsort(values[known])]
    assert (np.diff([0, *in_order, 1]) >= 0).all()


def test_one_outlier_does_not_flatten_the_rest():
    visitors = np.append(np.linspace(100, 1000, 20), 1e6)
    assert np.ptp(scaling.robust_counts(visitors, np.zeros(21, int))[:20]) > 0.5


@given(fills(), st.integers(0, PRODUCTS - 1))
def test_every_cell_is_answered_within_its_interval_and_its_parts_add_up(fill, product):
    column = fill.column(Target(product), np.arange(BLOGGERS))
    low, high = column.interval(np.arange(BLOGGERS))
    assert sorted(column.bloggers) == list(range(BLOGGERS))
    assert ((low >= 0) & (low <= column.score) & (column.score <= high) & (high <= 1)).all()
    assert [sum(column.parts_of(row).values()) for row in range(BLOGGERS)] == pytest.approx(
        column.score, abs=1e-6
    )


@given(fills(), st.lists(st.booleans(), min_size=BLOGGERS, max_size=BLOGGERS), st.integers(1, 3))
def test_the_quick_top_lists_equal_scoring_everyone(fill, wanted, count):
    for product, (column, rows) in enumerate(top_lists(fill, PRODUCTS, np.array(wanted), count)):
        whole = fill.column(Target(product), np.arange(BLOGGERS))
        assert (
            column.bloggers[rows].tolist()
            == whole.bloggers[whole.best(np.array(wanted), None)][:count].tolist()
        )


@given(fills(), st.sets(st.integers(0, BLOGGERS - 1), min_size=1), st.integers(0, PRODUCTS - 1))
def test_a_stored_or_narrowed_fill_gives_the_same_scores(fill, some, product):
    some = np.array(sorted(some))
    columns = [
        one.column(Target(product), some) for one in (fill, unpack(type(fill), pack(fill)), fill.among(some))
    ]
    assert len({tuple(column.score[column.rows_of(some)]) for column in columns}) == 1


@pytest.mark.parametrize(
    ("phrase", "text", "mentions"),
    [
        ("우산", "장우산을 샀다. 우산식당 말고 우산!", 3),
        ("우산", "겨우 산 물건", 0),
        ("캡슐 세제", "캡슐세제와 캡 슐 세 제", 2),
        ("LED", "led등은 OLED나 ledger가 아니다", 1),
    ],
)
def test_counting_names(phrase, text, mentions):
    key = phrase_key(phrase)
    found = unpack_counts([[PhraseCounter([key]).count(*spellings(text))]])
    assert found.of_phrases([key]).toarray().tolist() == [[mentions]]


@given(st.text(max_size=400))
def test_spacing_changes_no_fingerprint(text):
    assert fingerprint(spellings(text * 3)[1]) == fingerprint(spellings(" ".join([text] * 3))[1])
