"""How well VADER agrees with people."""

from pathlib import Path

from scipy.stats import pearsonr

from research.models.corpus import read_table
from scoring.classifiers.measures import Figure, figure, score
from scoring.consumers.english_sentiment import positive_probabilities


def english_figures(corpus: Path) -> list[Figure]:
    """Against the mean of twenty crowd raters, and airline tweets that were not rated neutral."""
    figures = []
    for name in ("tweets", "amazon_snippets"):
        rated = read_table(corpus, f"consumer/vader_ground_truth/{name}.csv.gz", "mean_valence", "text")
        agreement = pearsonr(positive_probabilities(rated.text.tolist()), rated.mean_valence.astype(float))
        figures.append(figure(name, "VADER", "correlation", agreement.statistic, len(rated)))
    tweets = read_table(corpus, "consumer/airline_tweets/tweets.csv.gz", "sentiment", "text")
    tweets = tweets[tweets.sentiment != "neutral"]
    labels = (tweets.sentiment == "positive").to_numpy()
    accuracy = score("accuracy", labels, positive_probabilities(tweets.text.tolist()))
    return [
        *figures,
        figure("airline_tweets", "VADER", "accuracy", accuracy, len(tweets)),
        figure("airline_tweets", "majority class", "accuracy", 1 - labels.mean(), len(tweets)),
    ]
