"""Import, refresh and ask, as a user would."""

import csv

import pytest
import sqlalchemy as sa

from crawlers.records.blog import Post
from crawlers.records.consumer import Brand
from crawlers.records.shop import Review
from ipsomun.consumers import results
from ipsomun.consumers.brand_fit import brand_fit
from ipsomun.consumers.changes import needs_refresh
from ipsomun.consumers.inputs import imported_brands, load_events, load_lexicon
from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.demo.consumers import BRANDS, CONCERNS, seed_consumers
from ipsomun.operations.forget import forget
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.consumers.facts import analysis_opinions
from tests.refusals import refusal

JSONL = ("--format", "jsonl")


@pytest.fixture
def load(cli, tmp_path):
    def run(kind, *rows):
        with (path := tmp_path / f"{kind}.csv").open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(rows)
        return cli("import", kind, path, *JSONL)

    return run


@pytest.fixture
def tweets(load):
    load(
        "brands",
        ("Brand", "Tags", "crawl_date"),
        ("Ferrari", "cars; speed; luxury", "2024-05-01"),
        ("Oracle", "#database #cloud"),
        ("Bare", ""),
    )
    load(
        "opinions",
        ("user", "text"),
        ("@karmen", "I love fast cars and luxury is wonderful"),
        ("pedro", "Cars are nice"),
        ("pedro", "RT @karmen: I hate cars"),
        ("marian", "I hate cars but this database is excellent"),
        ("sonia", "It is raining"),
        ("jo**", "I love cars, speed and luxury"),
    )


def review(number, reviewer, product, **fields):
    return Review(shop="shop", review_id=str(number), reviewer=reviewer, product=product, **fields)


def test_an_audience_from_brands_and_opinions_alone(cli, tweets):
    rows = cli("consumers", "audience", "ferrari", *JSONL).rows
    assert [row["user"] for row in rows] == ["karmen", "pedro", "marian"]
    assert rows[-1]["compatibility"] < 0.5 and rows[-1]["reason"] == "Negative on cars"
    assert cli("consumers", "brands", "marian", *JSONL).rows[0]["brand"] == "Oracle"
    assert cli("consumers", "recommend", "sonia", *JSONL).rows == []


def test_refusals_name_the_cause(cli, tweets):
    for arguments, cause in [
        (("audience", "Bare"), "has no tags"),
        (("audience", "Ferari"), "Did you mean Ferrari"),
        (("brands", "nobody"), "no user nobody"),
        (("recommend", "jo**"), "masked"),
        (("rules", "--min-support", "0.1"), "no baskets"),
    ]:
        ran = cli("consumers", *arguments)
        assert ran.code == 1 and cause in ran.err


def test_an_empty_warehouse_says_what_to_import(cli):
    for arguments in (("consumers", "refresh"), ("consumers", "rules"), ("evaluate", "consumers")):
        ran = cli(*arguments)
        assert ran.code == 1 and "import" in ran.err.lower()


def test_a_refresh_pays_only_for_what_is_new(workspace, cli, load, tweets):
    first = refresh_consumers(workspace)
    assert not needs_refresh(workspace) and refresh_consumers(workspace) == first
    load("opinions", ("user", "text"), ("natan", "Speed is great"))
    assert needs_refresh(workspace)
    assert "Read 1 of 1 new" in cli("consumers", "refresh").err
    assert "natan" in [row["user"] for row in results.audience_rows(workspace, "Ferrari")]


def test_the_last_imported_tags_win(cli, load, tweets):
    load("brands", ("brand", "tags"), ("Ferrari", "api"), ("Ferrari", "database"))
    assert [row["user"] for row in cli("consumers", "audience", "Ferrari", *JSONL).rows] == ["marian"]


def test_forgetting_a_user_drops_their_words(workspace, tweets):
    refresh_consumers(workspace)
    forget(workspace, "marian")
    assert "database" not in str(workspace.warehouse.rows(sa.select(analysis_opinions.c.words)))
    assert results.audience_rows(workspace, "Oracle") == []


def test_forgetting_the_last_user_leaves_empty_results(workspace, load):
    load("opinions", ("user", "text"), ("ann", "I love cars"))
    refresh_consumers(workspace)
    forget(workspace, "ann")
    assert results.user_rows(workspace) == []


def test_the_demo_data_gives_believable_results(cli, workspace, database):
    seed_consumers(workspace)
    refresh_consumers(workspace)
    for number in range(1, 31, 3):
        best = results.preference_rows(workspace, f"poster{number:02}")[0]
        audience = results.audience_rows(workspace, best["brand"], None, only_new=True)
        assert next(row for row in audience if row["user"] == f"poster{number:02}")["compatibility"] > 0.5
    assert results.brand_profile(workspace, "물빛담")["tags"] == list(CONCERNS[BRANDS["물빛담"]])
    rows = cli("consumers", "recommend", "shopper001", *JSONL).rows
    assert len(rows) == 10 and all(row["reason"] and 1 <= row["predicted_rating"] <= 5 for row in rows)
    rule = cli("consumers", "rules", "--level", "brand", "--min-support", "0.1", *JSONL).rows[0]
    assert BRANDS[rule["antecedent"][0]] == BRANDS[rule["consequent"]]
    trials = {
        row[:3]: row[3] for row in map(tuple, map(dict.values, cli("evaluate", "consumers", *JSONL).rows))
    }
    assert (
        trials["next product", "blend", "hit rate@10"] > trials["next product", "popularity", "hit rate@10"]
    )


def test_ratings_alone_are_enough_and_a_paper_method_can_be_set(cli, workspace, monkeypatch):
    had = [
        ("ann", "tea"),
        ("bob", "tea"),
        ("bob", "jam"),
        ("cy", "jam"),
        ("cy", "oil"),
        ("di", "oil"),
        ("ed", "oil"),
    ]
    store_records(workspace.warehouse, [review(n, *pair, rating=5) for n, pair in enumerate(had)])
    for method, product in (("user_cf", "jam"), ("popularity", "oil")):
        monkeypatch.setenv("IPSOMUN_CONSUMERS__RECOMMENDER", method)
        assert cli("consumers", "recommend", "ann", *JSONL).rows[0]["product"] == product


def test_masked_names_copies_and_free_trials(workspace):
    text = "촉촉하고 순해서 계속 쓰고 있는 크림이에요 추천합니다"
    records = [
        review(1, "ann", "[특가] 물빛 크림 50ml 기획 (+10ml)", brand="Mul Bit", text=text),
        review(2, "ann", "물빛 크림 80ml", brand="MULBIT", text=text),
        review(3, "ki***", "물빛 크림 80ml", brand="Mul Bit", is_reviewer_masked=True),
        review(4, "Amazon Customer", "물빛 세럼", brand="Mul Bit"),
        review(5, "bob", "물빛 세럼", brand="Mul Bit", rating=5, text="최고", is_sponsored=True),
    ]
    store_records(workspace.warehouse, records)
    events = load_events(workspace, imported_brands(workspace))
    assert events["user"].fillna("").tolist() == ["ann", "", "", "bob"]
    assert events["product_name"].tolist() == ["물빛 크림 80ml"] * 2 + ["물빛 세럼"] * 2
    assert set(events["brand"]) == {"Mul Bit"} and events.iloc[3][["rating", "text"]].isna().all()


def test_brand_fit_of_bloggers_needs_no_refresh(workspace):
    texts = {
        "fan": "보습이 정말 좋아요 최고예요",
        "foe": "보습이 너무 별로예요 최악",
        "other": "오늘은 등산을 했다",
    }
    posts = [Post(blog_id=blog_id, log_no="1", text=text) for blog_id, text in texts.items()]
    store_records(workspace.warehouse, [Brand(brand="물빛담", tags=["보습"]), *posts])
    fan, foe, *silent = brand_fit(workspace, "물빛담", [*texts, "unknown"]).values()
    assert fan > 0.7 > 0.3 > foe and silent == [None, None]
    with refusal("import brands"):
        brand_fit(workspace, "없는브랜드", ["fan"])


def test_tags_from_a_saved_page(cli, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(
        "<meta name=keywords content='pasta'><script>var tracker</script><p>Barilla sauces. Sauce!</p>"
    )
    assert cli("consumers", "describe", "Barilla", page).out == "Tags of Barilla: pasta, sauce.\n"


def test_lexicons_of_three_kinds(workspace, load):
    [report] = load(
        "lexicon", ("word", "polarity"), ("Snug", "positive"), ("saggy", "-2"), ("odd", "maybe")
    ).rows
    assert (report["added"], report["rejected"]) == (2, 1)
    load("lexicon", ("word", "definition"), ("男人", "human|人,male|男"), ("女人", "human|人,female|女"))
    load("lexicon", ("id", "sememe", "parent_id"), (0, "sex|性", 0), (1, "male|男", 0), (2, "female|女", 0))
    polarities, hownet = load_lexicon(workspace)
    assert polarities == {"snug": 1, "saggy": -2}
    assert hownet.similarity("男人", "女人") == pytest.approx(0.722, abs=1e-3)


def test_rules_from_a_file_of_baskets(cli, tmp_path):
    (path := tmp_path / "baskets.csv").write_text(
        "basket,item\n1,tea\n1,jam\n1,jam\n2,tea\n2,jam\n3,jam\n4,oil\n"
    )
    [rule] = cli(
        "consumers", "rules", "--baskets", path, "--min-support", "0.5", "--min-confidence", "1", *JSONL
    ).rows
    assert (rule["antecedent"], rule["consequent"], rule["support"]) == (["tea"], "jam", 0.5)
    assert rule["lift"] == pytest.approx(4 / 3)
