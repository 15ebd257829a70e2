"""What is not known never helps, and widens the interval."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from crawlers.records.blog import Comment
from ipsomun.analysis.new_texts import analyse
from ipsomun.collecting.imports import import_files
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.explain import explain
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.ranking.publish import current_ranking
from scoring.influencers.evaluation.hidden_cells import without_cells
from scoring.influencers.matrix.column import Target
from tests.ranking.world import blogger, codes, crowd, everyone, listed, post, publish

NO_COUNTS = {"like_count": None, "comment_count": None}
FIGURES = [
    ("bloggers", "daily_visitors"),
    ("bloggers", "neighbor_count"),
    ("posts", "like_count"),
    ("posts", "comment_count"),
]
# Hiding a value also moves the averages that everybody is measured against, a little.
DRIFT = 0.002


def varied(pick, size=25):
    records = []
    for number in range(size):
        blog_id = f"some{number:02}"
        records += blogger(blog_id, int(10 ** pick.uniform(1, 4)), neighbor_count=pick.randrange(3000))
        for log_no in range(pick.choice([1, 1, 2, 5])):
            subject, likes = pick.choice(["우산", "양산", "맛집"]), int(10 ** pick.uniform(0, 2.3)) - 1
            records += post(blog_id, log_no, subject, likes, days_ago=pick.randrange(400))
            if likes >= 3 and pick.random() < 0.5:
                records.append(Comment(blog_id=blog_id, log_no=str(log_no), text="어디서 사셨어요?"))
    return records


def countless(subject, size=12):
    return [record for n in range(size) for record in post(f"blank{n:02}", 1, subject, **NO_COUNTS)]


def with_one_hidden(ranking, pick):
    """A blogger, and the ranking without one of their figures, on one post or on all."""
    facts = ranking.facts
    part, name = pick.choice([each for each in FIGURES if getattr(facts, each[0])[each[1]].notna().any()])
    table = getattr(facts, part)
    row = pick.choice(np.flatnonzero(table[name].notna()))
    owners = table.index if part == "bloggers" else table["blogger"]
    is_hidden = table.index == row if pick.random() < 0.5 else owners == owners[row]
    hidden = table.assign(**{name: table[name].mask(is_hidden)})
    return owners[row], replace(ranking, facts=replace(facts, **{part: hidden}))


def scores_and_widths(ranking, who):
    found = []
    for product in range(len(ranking.facts.products)):
        column = ranking.fill.column(Target(product), np.array([who]))
        row = column.rows_of(np.array([who]))
        low, high = column.interval(row)
        found.append((column.score[row][0], (high - low)[0]))
    return np.array(found).T


def assert_hiding_never_helps(ranking, pick, trials):
    lowered = 0
    for _ in range(trials):
        who, hidden = with_one_hidden(ranking, pick)
        scores, widths = scores_and_widths(hidden, who) - scores_and_widths(ranking, who)
        assert scores.max() <= DRIFT and widths.min() >= -DRIFT
        lowered += scores.min() < -DRIFT and widths.max() > DRIFT
    assert lowered > trials / 2


@pytest.mark.parametrize("is_mixed", [False, True])
def test_hiding_a_value_never_raises_a_score_or_narrows_an_interval(workspace, is_mixed):
    pick = random.Random(13)
    publish(workspace, varied(pick) + (countless("키보드") if is_mixed else []))
    assert_hiding_never_helps(current_ranking(workspace), pick, 30)


@pytest.mark.corpus
def test_the_same_where_real_posts_with_and_without_counts_are_mixed(workspace, corpus, tmp_path):
    for name in ("keyword_posts", "wide_posts"):
        rows = pd.read_csv(corpus / "blog" / f"{name}.csv.gz", dtype=str, nrows=2000)
        rows.sample(120, random_state=1).to_csv(tmp_path / f"{name}.csv", index=False)
        import_files(workspace, "posts", [tmp_path / f"{name}.csv"])
    analyse(workspace)
    assert_hiding_never_helps(current_ranking(workspace), random.Random(13), 15)


def test_hiding_the_only_known_value_helps_nobody(workspace):
    publish(workspace, countless("우산") + blogger("blank00", 5))
    ranking = current_ranking(workspace)
    bloggers = ranking.facts.bloggers.assign(daily_visitors=np.nan)
    hidden = replace(ranking, facts=replace(ranking.facts, bloggers=bloggers))
    scores, widths = scores_and_widths(hidden, 0) - scores_and_widths(ranking, 0)
    assert scores.max() < 0 < widths.min()


def test_bloggers_with_no_counts_come_last_with_the_widest_intervals(workspace):
    publish(workspace, crowd() + countless("우산", 5))
    rows = [row for row in ranking_rows(workspace, "우산", top=None) if row["basis"] == "observed"]
    known, blank = rows[:-5], rows[-5:]
    assert all(row["blog_id"].startswith("blank") for row in blank)
    widths = [[row["score_high"] - row["score_low"] for row in part] for part in (known, blank)]
    assert min(widths[1]) > 2 * max(widths[0])
    assert (blank[0]["sponsored_likes"], blank[0]["reactions_high"]) == (None, None)
    assert len(blank[0]["reason_notes"][-1]["figures"]) == 3
    parts = explain(workspace, blank[0]["blog_id"], "우산")["parts"]
    assert {part["part"]: part["value"] for part in parts}["unknown_figures"] < -0.3


def test_a_field_with_no_counts_does_not_pass_for_average_elsewhere(workspace):
    publish(workspace, crowd() + countless("맛집"))
    add_product(workspace, "맛집")
    publish(workspace)
    rows = everyone(workspace)
    assert rows["blank00"]["expected_score"] < rows["keys00"]["expected_score"]


def test_without_any_count_the_list_goes_by_what_they_wrote(workspace):
    often = [record for log_no in range(2, 6) for record in post("blank07", log_no, "우산", **NO_COUNTS)]
    old = post("gone", 1, "우산", days_ago=3000, **NO_COUNTS)
    publish(workspace, countless("우산") + often + old + post("typist", 1, "키보드", **NO_COUNTS))
    rows = ranking_rows(workspace, "우산", top=None)
    assert (rows[0]["blog_id"], rows[-1]["blog_id"], len(rows)) == ("blank07", "gone", 13)
    assert all(row["pcr_score"] > 0 and row["score_high"] > 0.75 for row in rows)
    assert "unknown_figures" in codes(rows[0]["reason_notes"])


def test_a_minimum_of_visitors_leaves_out_the_unknown_unless_asked(workspace, cli):
    publish(workspace, crowd() + post("hidden", 1, "우산"))
    asked = ("rank", "우산", "--min-visitors", 1800, "--format", "jsonl")
    assert [row["blog_id"] for row in cli(*asked).rows] == ["rain11"]
    assert [row["blog_id"] for row in cli(*asked, "--include-unknown").rows] == ["rain11", "hidden"]
    assert "hidden" in listed(workspace, min_visitors=0, max_visitors=200)


def test_a_blogger_with_no_post_is_expected_to_lack_what_the_products_writers_lack(workspace):
    add_product(workspace, "맛집")
    publish(workspace, crowd() + countless("맛집"))
    ranking = current_ranking(workspace)
    hidden = ranking.observed[ranking.observed["withheld"] > 0.5].head(1)
    [cell] = hidden.itertuples()
    column = without_cells(ranking, hidden).fill.column(Target(cell.product), np.array([cell.blogger]))
    [expected] = column.expected[column.bloggers == cell.blogger]
    assert expected == pytest.approx(cell.pcr_score, abs=0.1)
