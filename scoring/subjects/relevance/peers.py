"""How a post compares with the others that searches for the product found."""

import numpy as np
import pandas as pd

from scoring.subjects.vectors import unit

# With this many other bloggers surely on the product, the comparison has half its weight.
HALF_TRUSTED = 6
MOST_PEERS = 300
SHARPNESS = 8
USUAL_CHANCE, USUAL_LIKENESS, USUAL_NAMED_SHARE = 0.75, 0.6, 0.7
# An untitled post that says the name this often names it about two thirds as plainly as a title does.
PLAIN_USES = 4
RIDGE = 1
PEER_COLUMNS = (
    "likeness",
    "crowding",
    "neighbours",
    "headlined",
    "said_excess",
    "goods_excess",
    "titled_goods_excess",
    "named_share",
)


def beside_peers(
    leads: pd.DataFrame, chances: np.ndarray, vectors: np.ndarray, bloggers: np.ndarray
) -> pd.DataFrame:
    """For one product's leads, from each one's chance by itself. All is zero where there are no peers.

    `likeness` is to the centre of the sure hits and `crowding` is how many of them are near. `neighbours` is
    the chance of the nearest hits. Where few hits name the product (`named_share`), their centre is the
    nearest other subject, and likeness to it says little. `headlined` is how much the post reads like the
    sure hits that name the product plainly, and not like the rest. `*_excess` are over the sure hits' mean.
    """
    is_peer = (leads["is_hit"] & ~leads["is_excluded"]).to_numpy()
    peers = np.flatnonzero(is_peer)
    if len(np.unique(bloggers[peers])) < 2:
        return pd.DataFrame(0.0, leads.index, PEER_COLUMNS)
    # A blog counts once, or one shop's hundred posts would define the product.
    owners = np.unique(bloggers, return_inverse=True)[1]
    shares = is_peer / np.bincount(owners, is_peer).clip(1)[owners]
    weights = (shares * chances**2).astype(np.float32)

    likeness = (vectors * unit(weights @ vectors - weights[:, None] * vectors)).sum(axis=1)
    sample = peers[:: -(-len(peers) // MOST_PEERS)]
    cosines = vectors @ vectors[sample].T
    nearness = np.exp(SHARPNESS * (cosines - 1))
    nearness[sample, np.arange(len(sample))] = 0
    crowding = nearness @ weights[sample]
    titled, untitled = leads["title_all"].to_numpy(), leads["untitled"].to_numpy(bool)
    named = np.where(untitled, -np.expm1(-np.expm1(leads["said_least"]) / PLAIN_USES), titled**2)

    def excess(values: np.ndarray) -> np.ndarray:
        return values - np.average(values, weights=weights)

    columns = {
        "named_share": np.average(named, weights=shares) - USUAL_NAMED_SHARE,
        "likeness": likeness - USUAL_LIKENESS,
        "crowding": np.log(crowding / np.average(crowding, weights=weights)),
        "neighbours": nearness**2 @ chances[sample] / (nearness**2).sum(axis=1) - USUAL_CHANCE,
        "headlined": _foretold(cosines, sample, (chances * named)[sample], shares[sample]),
        "said_excess": excess(leads["said_in_all"].to_numpy()),
        "goods_excess": excess(leads["goods_share"].to_numpy()),
        "titled_goods_excess": excess(leads["goods_in_title"].to_numpy()) * ~untitled,
    }
    others = weights.sum() - weights
    return pd.DataFrame(columns, leads.index).mul(others / (others + HALF_TRUSTED), axis=0)


def _foretold(cosines: np.ndarray, sample: np.ndarray, values: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Each row's value, less the mean, by a ridge regression on the sample that leaves the row itself out.

    `cosines` are of all rows with those of `sample`, to which `values` and `shares` belong.
    """
    mean = shares / shares.sum()
    centred = cosines - (cosines @ mean)[:, None]
    centred -= mean @ centred[sample]
    values = values - mean @ values
    inverse = np.linalg.inv(centred[sample] + np.diag(RIDGE / shares))
    slopes = inverse @ values
    foretold = centred @ slopes
    foretold[sample] = values - slopes / inverse.diagonal()
    return foretold
