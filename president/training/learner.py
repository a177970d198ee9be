"""Proximal policy optimisation, with a critic that sees every hand."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np
import torch

from president.bots.beliefs import Array
from president.bots.features import Features, features_of
from president.bots.network import Tensor, Weights, forward
from president.bots.position import Position
from president.training.experience import Experience, Hidden
from president.training.league import widened
from president.training.reader import HandReader

_WIDE, _NARROW = 256, 128
_BATCH = 3500
_EPOCHS = 2
_CLIP = 0.2
_MOMENTUM = 0.9
_DECAY = 0.02


class Learner:
    def __init__(
        self, random: np.random.Generator, bfloat16: bool, start: Weights, reads_hands: bool
    ) -> None:
        torch.set_num_threads(1)
        self._random = random
        self._precision = torch.bfloat16 if bfloat16 else torch.float32
        self._weights: dict[str, Tensor] = {}
        self._start = start
        self._reader = HandReader(random, self._precision, start) if reads_hands else None

    def weights(self) -> dict[str, Array]:
        weights = self._weights | (self._reader.weights if self._reader else {})
        return {name: it.detach().numpy().copy() for name, it in weights.items()}

    def judge(self, positions: list[Position], hidden: Hidden) -> tuple[Features, Array, Array]:
        reader = partial(self._reader.read, hidden.held) if self._reader else None
        features = features_of(positions, reader)
        if not self._weights:
            self._adopt(dict(self._first_weights(features, hidden.features)))
        with torch.inference_mode():
            verdicts, outlooks, _ = self._run(self._frozen, features, hidden.features)
        return features, verdicts[:, 0].numpy(), outlooks.numpy()

    def learn(self, experience: Experience, rate: float, curiosity: float) -> None:
        if self._reader:
            self._reader.learn(rate)
        self._adam.param_groups[0]["lr"] = rate
        for batch in (it for _ in range(_EPOCHS) for it in self._batches(experience)):
            self._loss(batch, curiosity).backward()
            torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
            self._adam.step()
            self._adam.zero_grad()
            self._muon_step(rate)
        self._freeze()

    def _muon_step(self, rate: float) -> None:
        """Steps along the orthogonalised momentum. `torch.optim.Muon` takes a second on a CPU."""
        for matrix, momentum in self._momenta:
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            matrix.grad = None
            tall = len(matrix) > matrix.shape[1]
            step = (momentum.T if tall else momentum) / (momentum.norm() + 1e-12)
            step = step.to(self._precision).contiguous()
            for _ in range(4):
                gram = step @ step.T.contiguous()
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            size = 0.2 * max(matrix.shape) ** 0.5
            matrix.data.mul_(1 - rate * _DECAY).sub_(step.T if tall else step, alpha=rate * size)

    def _adopt(self, weights: Weights) -> None:
        self._weights = {name: torch.tensor(it, requires_grad=True) for name, it in weights.items()}
        # Muon is for the matrices inside the network, and Adam for its outputs.
        inner = {name for name, it in weights.items() if it.shape[1] > 2}
        matrices = [it for name, it in self._weights.items() if name in inner]
        others = [it for name, it in self._weights.items() if name not in inner]
        self._momenta = [(it, torch.zeros_like(it)) for it in matrices]
        self._adam = torch.optim.Adam(others)
        self._freeze()

    def _freeze(self) -> None:
        self._frozen = {name: it.detach().to(self._precision) for name, it in self._weights.items()}

    def _first_weights(self, features: Features, hidden: Array) -> Iterator[tuple[str, Array]]:
        shapes = {
            "situation": (features.situations.shape[1], _WIDE),
            "summary": (_WIDE, _WIDE),
            "context": (_WIDE, _NARROW),
            "candidate": (features.candidates.shape[1], _NARROW),
            "first": (_NARROW, _NARROW),
            "second": (_NARROW, _NARROW // 2),
            "verdict": (_NARROW // 2, 2),
            "prospect": (_WIDE, 1),
            "critic_first": (_WIDE + hidden.shape[1], _WIDE),
            "critic_second": (_WIDE, _NARROW // 2),
            "critic_outlook": (_NARROW // 2, 2),
        }
        for name, (inputs, outputs) in shapes.items():
            scale = (2 / inputs) ** 0.5 if outputs > 2 else 0.01
            if name in self._start:
                yield name, widened(self._start[name], inputs)
            else:
                yield name, self._random.normal(0, scale, (inputs, outputs)).astype(np.float32)

    def _run(self, weights: Weights, features: Features, hidden: Array) -> tuple[Tensor, ...]:
        situations, candidates, hands = (
            torch.from_numpy(it).to(self._precision) for it in (*features[:2], hidden)
        )
        owners = torch.from_numpy(features.owners)
        summary, verdicts = forward(weights, Features(situations, candidates, owners), torch.relu)
        seen = (torch.cat([summary, hands], 1) @ weights["critic_first"]).relu()
        outlooks = (seen @ weights["critic_second"]).relu() @ weights["critic_outlook"]
        return verdicts.float(), outlooks.float(), (summary @ weights["prospect"]).float()

    def _batches(self, experience: Experience) -> Iterator[Experience]:
        (situations, candidates, owners), *columns = experience
        sizes = np.bincount(owners)
        starts = sizes.cumsum() - sizes
        order = self._random.permutation(np.flatnonzero(~np.isnan(experience.outcomes[:, 0])))
        edges = np.linspace(0, len(order), max(1, len(order) // _BATCH) + 1).astype(int)
        for low, high in pairwise(edges):
            picked = order[low:high]
            counts = sizes[picked]
            owners = np.repeat(np.arange(len(picked)), counts)
            rows = np.arange(len(owners)) + (starts[picked] - counts.cumsum() + counts)[owners]
            features = Features(situations[picked], candidates[rows], owners)
            yield Experience(features, *(column[picked] for column in columns))

    def _loss(self, batch: Experience, curiosity: float) -> Tensor:
        weights = {name: it.to(self._precision) for name, it in self._weights.items()}
        verdicts, outlooks, prospects = self._run(weights, batch.features, batch.hidden)
        owners, choices, old_log_chances, explored, expected, outcomes = map(
            torch.from_numpy, (batch.features.owners, *batch[2:])
        )
        sizes = owners.bincount()
        chosen = sizes.cumsum(0) - sizes + choices

        def total(values: Tensor) -> Tensor:
            return torch.zeros(len(sizes)).index_add(0, owners, values)

        preferences, places = verdicts.unbind(1)
        top = torch.segment_reduce(preferences.detach(), "max", lengths=sizes)
        shifted = preferences - top[owners]
        log_chances = shifted - total(shifted.exp()).log()[owners]
        chances = log_chances.exp()

        advantage, places_gained = (outcomes - expected).unbind(1)
        advantage = advantage / advantage.std()
        ratio = (log_chances[chosen] - old_log_chances).exp()
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage)
        entropy = -total(chances * log_chances)
        coaching = places[chosen] - total(chances.detach() * places) - places_gained
        critic = (outlooks - outcomes).square() @ torch.tensor([2.0, 0.3])
        critic += 0.1 * (prospects[:, 0] - outcomes[:, 1]).square()
        return (critic + 0.5 * coaching.square() - gain * ~explored - curiosity * entropy).mean()
