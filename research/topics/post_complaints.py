"""How many of the complaints read in posts are complaints of the post's product."""

from pathlib import Path

import pandas as pd

from research.models.corpus import blog_posts, text_key
from research.topics.labelled import LABELS
from scoring.classifiers.measures import OURS, Figure, figure
from scoring.subjects.topics.post_complaints import as_post
from scoring.subjects.topics.reading import read_texts

_NAME = "complaints in posts"


def complaint_figures(corpus: Path) -> list[Figure]:
    labels = pd.read_csv(LABELS / "post_complaints.csv")
    keys = set(labels.key)
    posts = {key: text for text in blog_posts(corpus, is_test=True) if (key := text_key(text)) in keys}
    kept = {
        (key, opinion.topic)
        for (key, text), reading in zip(posts.items(), read_texts(list(posts.values())), strict=True)
        for clause in as_post(text, reading)
        for opinion in clause.topics
        if opinion.polarity == "negative"
    }
    labels["is_kept"] = [pair in kept for pair in zip(labels.key, labels.topic, strict=True)]
    drawn = labels[labels.is_random]
    parts = {
        (OURS, "precision"): labels.is_complaint[labels.is_kept],
        (OURS, "share of real ones kept"): drawn.is_kept[drawn.is_complaint],
        ("every clause of complaint", "precision"): drawn.is_complaint,
    }
    return [figure(_NAME, *names, part.mean(), len(part)) for names, part in parts.items()]
