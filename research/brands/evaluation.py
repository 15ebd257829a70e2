"""Measure brands and waves: python -m research.brands.evaluation CORPUS WORKSPACE_FOLDER.

The workspace holds the corpus's four files of posts, imported and run. Its brands are read anew, with
weights that must be those of `research.brands.training --hold-out-test`.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import sqlalchemy as sa

from ipsomun.demo.site.world import World
from ipsomun.demo.site.writing import PracticePost
from ipsomun.demo.waves import PlantedWave, plant_waves
from ipsomun.market.brands.posts import read_market
from ipsomun.market.brands.upkeep import update_brands
from ipsomun.warehouse.tables.market.brands import brand_spellings, post_brands
from ipsomun.warehouse.tables.products import products
from ipsomun.workspace import Workspace
from research.brands.corpus import KEY, as_posts, corpus_posts, label_of
from research.brands.training import weights_hold_out_test
from scoring.subjects.brands.model import Post, read_names
from scoring.subjects.brands.names import name_key
from scoring.subjects.brands.settling import Knowledge, Searched, settle
from scoring.subjects.brands.waves import DatedPost, find_waves

SHUFFLES, BASELINE_POSTS = 20, 10_000
# The rule for waves was chosen on the sites of seeds under 100.
PRACTICE_SEEDS = range(2000, 2100)
_WORD = re.compile(r"[가-힣A-Za-z0-9]{2,}")


def rarest_repeated_title_words(posts: pd.DataFrame, everything: pd.DataFrame) -> list[list[str]]:
    """The baseline: of the title's words that the text has twice, the one that fewest other posts have."""
    others = everything["text"].sample(BASELINE_POSTS, random_state=0)
    spread = Counter(word for text in others for word in set(_WORD.findall(text.casefold())))
    answers = []
    for title, text in zip(posts["title"], posts["text"].str.casefold(), strict=True):
        uses = Counter(_WORD.findall(text))
        repeated = [word for word in _WORD.findall(title.casefold()) if uses[word] > 1]
        answers.append(sorted(repeated, key=spread.__getitem__)[:1])
    return answers


def read_alone(posts: pd.DataFrame) -> list[list[str]]:
    """With no other post, product or shop to lean on."""
    settled = (settle({("", ""): names}, Knowledge()) for names in read_names(as_posts(posts)))
    return [[link.brand for link in links if link.is_main] for links, _ in settled]


def stored_brands(posts: pd.DataFrame, workspace: Workspace, *, any_spelling: bool) -> list[list[str]]:
    mains = workspace.warehouse.frame(sa.select(post_brands).where(post_brands.c.is_main))
    brands = posts[KEY].merge(mains, "left", KEY)["brand"].fillna("")
    spellings = workspace.warehouse.frame(sa.select(brand_spellings)).groupby("brand")["written"].agg(list)
    return [(spellings[brand] if any_spelling else [brand]) if brand else [] for brand in brands]


def measures(posts: pd.DataFrame, answers: list[list[str]]) -> pd.DataFrame:
    """An answer is right if one of its names is one of the label's."""
    pairs = zip(answers, posts["brands"], strict=True)
    counts = pd.DataFrame(
        {
            "posts": 1,
            "with_brand": posts["brands"].map(bool),
            "answered": list(map(bool, answers)),
            "right": [any(label_of(name_key(name)) in brands for name in names) for names, brands in pairs],
        }
    )
    parts = {
        "all": counts,
        "titled": counts[posts["title"] != ""],
        **dict(iter(counts.groupby(posts["file"]))),
    }
    sums = pd.DataFrame({name: part.sum() for name, part in parts.items()}).T
    return sums.assign(
        precision=sums["right"] / sums["answered"], recall=sums["right"] / sums["with_brand"]
    ).round(3)


def shuffled_waves(workspace: Workspace) -> dict[str, float]:
    """Waves with the real dates, and the mean with dates dealt anew within each product and across all."""
    names = [
        row["name"] for row in workspace.warehouse.rows(sa.select(products.c.name).order_by(products.c.name))
    ]
    markets = [
        [
            DatedPost(post.blog_id, post.day.toordinal(), post.brand)
            for post in read_market(workspace, name).posts
            if post.day
        ]
        for name in names
    ]
    dice, every_day = random.Random(0), [post.day for posts in markets for post in posts]
    found = {"products": sum(map(bool, markets)), "real": sum(len(find_waves(posts)) for posts in markets)}
    false: Counter[str] = Counter()
    for posts in markets * SHUFFLES:
        for kind, days in (("within", [post.day for post in posts]), ("across", every_day)):
            dealt = zip(posts, dice.sample(days, len(posts)), strict=True)
            false[kind] += len(find_waves([post._replace(day=day) for post, day in dealt]))
    return found | {kind: count / SHUFFLES for kind, count in false.items()}


def practice_waves(world: World, planted: dict[PlantedWave, list[PracticePost]]) -> tuple[int, int]:
    """How many planted waves are found with most of their posts, and how many others."""
    posts = {(post.blog_id, post.log_no): post for post in world.posts}
    read = dict(
        zip(
            posts,
            read_names([Post(post.title, post.text, post.tags) for post in posts.values()]),
            strict=True,
        )
    )
    hits = {
        each.name: [key for key, post in posts.items() if post.product == each.name]
        for each in world.products
    }
    links, _ = settle(
        read, Knowledge(products=[Searched([name], frozenset(own)) for name, own in hits.items()])
    )
    brands = {link[:2]: link.brand for link in links if link.is_main}
    waves = [
        [own[place] for place in places]
        for own in hits.values()
        for places in find_waves(
            [DatedPost(key[0], posts[key].posted_at.toordinal(), brands.get(key)) for key in own]
        )
    ]
    found = sum(
        any(
            brands[keys[0]] == wave.brand
            and 2 * sum((post.blog_id, post.log_no) in keys for post in own) > len(own)
            for keys in waves
        )
        for wave, own in planted.items()
    )
    return found, len(waves) - found


def main(corpus: Path, home: Path) -> None:
    if not weights_hold_out_test():
        sys.exit("These weights learned from the test. First run research.brands.training --hold-out-test.")
    everything, workspace = corpus_posts(corpus), Workspace.open(home)
    update_brands(workspace)
    test = everything[everything["part"] == "test"].reset_index(drop=True)
    for name, answers in {
        "rarest repeated title word": rarest_repeated_title_words(test, everything),
        "each post alone": read_alone(test),
        "post_brands": stored_brands(test, workspace, any_spelling=False),
        "post_brands, by any joined spelling": stored_brands(test, workspace, any_spelling=True),
    }.items():
        print(name, measures(test, answers), sep="\n", end="\n\n")
    print("waves in the corpus", shuffled_waves(workspace))
    worlds = [World(seed, 60, 0, None) for seed in PRACTICE_SEEDS]
    planted = list(map(plant_waves, worlds))
    found, others = map(sum, zip(*map(practice_waves, worlds, planted), strict=True))
    print(f"practice sites: {found} of {sum(map(len, planted))} planted waves, and {others} others")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
