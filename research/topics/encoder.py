"""The clause reader in PyTorch, which trains it. `scoring.subjects.topics.network` runs what it learns."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import nn

from scoring.classifiers.storage import Arrays
from scoring.subjects.topics.clauses import Clauses
from scoring.subjects.topics.network import OPINION, OUTPUT_COUNT, POLARITY, TOPIC_POLARITIES, TOPICS


@dataclass(frozen=True)
class Batch:
    """Some passages, filled to one length."""

    rows: torch.Tensor
    is_token: torch.Tensor
    begins_clause: torch.Tensor
    clauses: np.ndarray


@dataclass(frozen=True)
class Passages:
    clauses: Clauses
    rows: np.ndarray
    """The `vocabulary.input_rows` of each distinct morpheme."""

    def holding(self, clauses: np.ndarray) -> np.ndarray:
        return np.unique(np.searchsorted(self.clauses.passage_starts, clauses, "right") - 1)

    def batches(self, passages: np.ndarray, size: int, random: np.random.Generator) -> Iterator[Batch]:
        """Passages of about one length go together, which leaves little padding."""
        firsts, starts = self.clauses.passage_starts, self.clauses.starts
        bounds = starts[firsts]
        lengths = np.diff(bounds)
        begins_clause = np.zeros(starts[-1] + 1, bool)
        begins_clause[starts] = True
        ordered = passages[np.argsort(lengths[passages] * random.uniform(0.9, 1.1, len(passages)))]
        for start in random.permutation(np.arange(0, len(ordered), size)):
            own = ordered[start : start + size]
            # Few distinct lengths, because the LSTM's kernels are compiled for each.
            places = bounds[own, None] + np.arange(-(-lengths[own].max() // 4) * 4)
            is_token = places < bounds[own + 1, None]
            yield Batch(
                torch.from_numpy(self.rows[self.clauses.tokens.ids.take(places, mode="clip")]).long(),
                torch.from_numpy(is_token),
                torch.from_numpy(begins_clause.take(places, mode="clip") & is_token),
                np.concatenate([np.arange(firsts[each], firsts[each + 1]) for each in own]),
            )


class Encoder(nn.Module):
    def __init__(self, words: np.ndarray, pieces: np.ndarray, units: int) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(torch.tensor(words), freeze=False)
        self.pieces = nn.EmbeddingBag.from_pretrained(torch.tensor(pieces), freeze=False, mode="sum")
        width = words.shape[1] + pieces.shape[1]
        self.clause_start = nn.Parameter(torch.randn(width) * 0.2)
        self.directions = nn.ModuleList(nn.LSTM(width, units, batch_first=True) for _ in range(2))
        self.output = nn.Linear(2 * units, OUTPUT_COUNT)
        self.dropout = 0.0

    def states(self, batch: Batch) -> torch.Tensor:
        """Both directions' states at each token, padding left out."""
        count, length = batch.is_token.shape
        words = batch.rows[..., 0]
        if self.training:
            words = words * (torch.rand(words.shape) >= self.dropout / 3)
        pieces = self.pieces(batch.rows[..., 1:].flatten(0, 1)).view(count, length, -1)
        read = torch.cat([self.words(words), pieces], -1) + batch.begins_clause[..., None] * self.clause_start
        read = read * nn.functional.dropout(torch.ones_like(read[:, :1]), self.dropout / 2, self.training)
        origins = torch.arange(count)[:, None] * length
        mirrored = origins + (batch.is_token.sum(1, keepdim=True) - 1 - torch.arange(length)) % length
        with torch.autocast("cpu"):
            forward = self.directions[0](read)[0]
            backward = self.directions[1](
                read.flatten(0, 1).index_select(0, mirrored.flatten()).view_as(read)
            )[0]
        tokens = batch.is_token.flatten().nonzero()[:, 0]
        halves = [
            forward.flatten(0, 1).index_select(0, tokens),
            backward.flatten(0, 1).index_select(0, mirrored.flatten()[tokens]),
        ]
        return torch.cat(halves, -1).float()

    def pooled(self, batch: Batch, states: torch.Tensor) -> torch.Tensor:
        starts = batch.begins_clause[batch.is_token].nonzero()[:, 0]
        peaks = nn.functional.embedding_bag(torch.arange(len(states)), states, starts, mode="max")
        return nn.functional.dropout(peaks, self.dropout, self.training)

    def logits(self, pooled: torch.Tensor) -> torch.Tensor:
        """A topic's polarity is the clause's, plus a correction of its own."""
        logits = self.output(pooled)
        is_corrected = torch.zeros(OUTPUT_COUNT)
        is_corrected[TOPIC_POLARITIES] = 1
        return logits + logits[:, POLARITY, None] * is_corrected

    def forward(self, batch: Batch) -> torch.Tensor:
        return self.logits(self.pooled(batch, self.states(batch)))

    @torch.no_grad()
    def read(self, passages: Passages, chosen: np.ndarray) -> np.ndarray:
        """A row of logits for every clause, zero outside the `chosen` passages."""
        self.eval()
        logits = np.zeros((len(passages.clauses), OUTPUT_COUNT), np.float32)
        for batch in passages.batches(chosen, 128, np.random.default_rng(0)):
            logits[batch.clauses] = self(batch).numpy()
        return logits

    @torch.no_grad()
    def weights(self) -> Arrays:
        bias = self.logits(torch.zeros(1, self.output.in_features))[0]
        weights = {
            "word_vectors": self.words.weight,
            "piece_vectors": self.pieces.weight,
            "clause_start": self.clause_start,
            "output_kernel": self.logits(torch.eye(self.output.in_features)) - bias,
            "output_bias": bias,
        }
        arrays = {name: weight.numpy().copy() for name, weight in weights.items()}
        return arrays | {"exported": _exported(*self.directions)}


class _BothWays(nn.Module):
    def __init__(self, forward: nn.LSTM, backward: nn.LSTM) -> None:
        super().__init__()
        self.lstm = nn.LSTM(forward.input_size, forward.hidden_size, batch_first=True, bidirectional=True)
        reverse = {f"{name}_reverse": weight for name, weight in backward.state_dict().items()}
        self.lstm.load_state_dict(forward.state_dict() | reverse)

    def forward(self, read: torch.Tensor) -> torch.Tensor:
        return self.lstm(read)[0]


def _exported(forward: nn.LSTM, backward: nn.LSTM) -> np.ndarray:
    """PyTorch's own ONNX graph of the two directions, as bytes."""
    graph = io.BytesIO()
    torch.onnx.export(
        _BothWays(forward, backward),
        (torch.zeros(1, 2, forward.input_size),),
        graph,
        input_names=["read"],
        dynamic_axes={"read": {0: "passages", 1: "tokens"}},
        dynamo=False,
    )
    return np.frombuffer(graph.getvalue(), np.uint8)


def descend(
    model: nn.Module, loss: Callable[[Any], torch.Tensor], batches: Iterator[Any], steps: int, rate: float
) -> None:
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.Adam(trained, rate, (0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: max(0, min((step + 1) / (0.06 * steps), 1.06 - 1.06 * step / steps, 1))
    )
    model.train()
    for batch in batches:
        optimizer.zero_grad()
        loss(batch).backward()
        optimizer.step()
        schedule.step()


def fit(
    model: nn.Module,
    loss: Callable[[Batch], torch.Tensor],
    passages: Passages,
    chosen: np.ndarray,
    *,
    epochs: int,
    size: int,
    rate: float,
    seed: int = 0,
) -> None:
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    batches = (batch for _ in range(epochs) for batch in passages.batches(chosen, size, random))
    descend(model, loss, batches, epochs * -(-len(chosen) // size), rate)


def target_loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """A polarity counts as far as its topic, or its opinion, is there."""
    weights = (~targets.isnan()).float()
    targets = targets.nan_to_num()
    weights[:, TOPIC_POLARITIES] *= targets[:, TOPICS]
    weights[:, POLARITY] *= targets[:, OPINION]
    total = nn.functional.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
    return total / weights[:, OPINION].sum().clamp(min=1)
