"""Word vectors trained so that a post's title, or a few of its words, find it among other posts."""

from typing import Any

import numpy as np
import torch
from scipy import sparse
from sklearn.utils.extmath import randomized_svd
from torch.nn import functional

from scoring.subjects.vectors import unit

WIDTH, EPOCHS, POSTS_PER_STEP, SHARPNESS = 160, 12, 2048, 14
QUERY_LENGTHS = (2, 5)
FEWEST_TERMS = 16
# A query's words are mostly hidden from its post, or it would learn only to match spellings.
HIDDEN_SHARE, KEPT_SHARE = 0.7, 0.7


class _SparseProduct(torch.autograd.Function):
    """SciPy's product is several times quicker on a CPU than torch's own."""

    @staticmethod
    def forward(context: Any, vectors: torch.Tensor, counts: sparse.csr_array) -> torch.Tensor:
        context.counts = counts
        return torch.from_numpy(counts @ vectors.detach().numpy())

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return torch.from_numpy(context.counts.T @ gradient.numpy()), None


def retrieval_vectors(
    bodies: sparse.csr_array, titles: sparse.csr_array, owners: np.ndarray, bloggers_with: np.ndarray
) -> np.ndarray:
    """`owners` are the posts' bloggers, and `bloggers_with` how many of them use each word."""
    random, counts = np.random.default_rng(0), (bodies + 2 * titles).tocsr()
    idf = np.log((owners.max() + 1) / bloggers_with).astype(np.float32)
    says = np.bincount(owners)[owners] ** -0.5
    vectors = torch.nn.Parameter(torch.tensor(_first_guess(counts, idf, says), dtype=torch.float32))
    steps = EPOCHS * (len(owners) // POSTS_PER_STEP)
    optimiser = torch.optim.Adam([vectors], lr=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, steps)
    chances = says * (np.diff(counts.indptr) >= FEWEST_TERMS)
    for _ in range(steps):
        chosen = random.choice(len(owners), POSTS_PER_STEP, replace=False, p=chances / chances.sum())
        bags = sparse.vstack([*_post_and_queries(counts[chosen], idf, random), titles[chosen].sign()], "csr")
        bags.eliminate_zeros()
        is_asked = torch.tensor(np.diff(bags.indptr) > 0)[POSTS_PER_STEP:]
        texts = functional.normalize(_SparseProduct.apply(vectors, bags.astype(np.float32)), dim=1)
        posts, queries = texts[:POSTS_PER_STEP], texts[POSTS_PER_STEP:][is_asked]
        answers = torch.arange(POSTS_PER_STEP).repeat(len(QUERY_LENGTHS) + 1)[is_asked]
        optimiser.zero_grad()
        cosines = (queries.bfloat16() @ posts.bfloat16().T).float()
        functional.cross_entropy(SHARPNESS * cosines, answers).backward()
        optimiser.step()
        schedule.step()
    return vectors.detach().numpy()


def _first_guess(counts: sparse.csr_array, idf: np.ndarray, says: np.ndarray) -> np.ndarray:
    weighted = counts.sqrt() @ sparse.diags_array(idf)
    scales = np.sqrt(says) / (np.sqrt(weighted.power(2).sum(axis=1)) + 1e-6)
    weighted = sparse.diags_array(scales.astype(np.float32)) @ weighted
    return unit(randomized_svd(weighted, WIDTH, n_iter=3, random_state=0)[2].T) * idf[:, None] / 5


def _post_and_queries(
    counts: sparse.csr_array, idf: np.ndarray, random: np.random.Generator
) -> list[sparse.csr_array]:
    rows = np.arange(counts.shape[0]).repeat(np.diff(counts.indptr))
    salience = (counts.data * idf[counts.indices]) ** 1.5
    salience /= np.bincount(rows, salience)[rows]
    picks = [random.random(len(rows)) < length * salience for length in QUERY_LENGTHS]
    is_hidden = np.any([pick & (random.random(len(rows)) < HIDDEN_SHARE) for pick in picks], axis=0)
    post = np.sqrt(counts.data) * ~is_hidden * (random.random(len(rows)) < KEPT_SHARE)
    return [
        sparse.csr_array((values.astype(np.float32), counts.indices, counts.indptr), counts.shape)
        for values in (post, *picks)
    ]
