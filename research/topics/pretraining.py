"""What an encoder learns before any label: the next word, a review's stars and the topics' everyday words."""

import numpy as np
import torch
from torch import nn

from research.topics.encoder import Batch, Encoder, Passages, fit
from scoring.classifiers.korean import SENTIMENT
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.storage import unpack
from scoring.classifiers.vocabulary import word_key
from scoring.subjects.topics.clauses import Clauses
from scoring.subjects.topics.network import POLARITY, TOPICS

FEWEST_TEXTS_FOR_WORD = 4


def starting_vectors(clauses: Clauses, is_training: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keys, word vectors and piece vectors: the sentiment model's, and room for the reviews' other words."""
    known, tokens = Lstm.from_arrays(unpack(SENTIMENT.weights.read_bytes())).weights, clauses.tokens
    uses = tokens.text_of_token << 32 | tokens.of_each_token(word_key, np.int64)
    keys, counts = np.unique(
        np.unique(uses[is_training[tokens.text_of_token]]) & 0xFFFFFFFF, return_counts=True
    )
    keys = np.union1d(known["word_keys"], keys[counts >= FEWEST_TEXTS_FOR_WORD]).astype(np.uint32)
    words = np.tile(known["word_vectors"][0], (len(keys) + 1, 1))
    words[np.searchsorted(keys, known["word_keys"]) + 1] = known["word_vectors"][1:]
    return keys, words, known["piece_vectors"]


def pretrain(
    encoder: Encoder,
    passages: Passages,
    chosen: np.ndarray,
    stars: np.ndarray,
    keywords: np.ndarray,
    epochs: int,
) -> None:
    """`stars` and `keywords` have a row for each clause."""
    units, width = encoder.output.in_features // 2, encoder.words.embedding_dim
    guessers = nn.ModuleList(nn.Linear(units, width) for _ in range(2))
    frequencies = nn.Embedding.from_pretrained(torch.zeros(encoder.words.num_embeddings, 1), freeze=False)
    liking = torch.tensor(((stars - 2) / 2.5).clip(0, 1), dtype=torch.float32)
    named = torch.tensor(keywords, dtype=torch.float32)
    entropy = nn.functional.binary_cross_entropy_with_logits

    def loss(batch: Batch) -> torch.Tensor:
        states = encoder.states(batch)
        # Guessing among the batch's own words teaches much the same as among all, and far sooner.
        words, targets = batch.rows[..., 0][batch.is_token].unique(return_inverse=True)
        passage = batch.is_token.nonzero()[:, 0]
        is_pair = passage[1:] == passage[:-1]
        guesses = ((states[:-1, :units], targets[1:]), (states[1:, units:], targets[:-1]))
        total = torch.zeros(())
        for guesser, (seen, target) in zip(guessers, guesses, strict=True):
            with torch.autocast("cpu"):
                scores = nn.functional.linear(guesser(seen), encoder.words(words), frequencies(words)[:, 0])
            total = total + nn.functional.cross_entropy(scores, target.where(is_pair, -100)).float() / 2
        logits, liked = encoder.logits(encoder.pooled(batch, states)), liking[batch.clauses]
        errors = entropy(logits[:, POLARITY], liked.nan_to_num(), ~liked.isnan())
        return total + errors + 5 * entropy(logits[:, TOPICS], named[batch.clauses])

    encoder.dropout = 0.2
    everything = nn.ModuleList([encoder, guessers, frequencies])
    fit(everything, loss, passages, chosen, epochs=epochs, size=64, rate=5e-3)
