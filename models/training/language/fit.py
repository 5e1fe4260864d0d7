"""Train the networks on mixed batches."""

import sys
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

from models.language.lexicon import LANGUAGES
from models.training.language.corpus import FOREIGN, UNLABELLED
from models.training.language.mixing import Batch, Mixer
from models.training.language.network import SCOUT_WIDTH, Tagger

# Strong, or the table would learn the training words by heart.
_GRAMS_DROPPED = 0.35
_SPELLINGS_DROPPED = 0.3
_DECAY = 0.3
_UNTAGGED = 0.01  # the chance that a foreign word passes for matrix text in the data


class _Batches(Dataset[Batch]):  # type: ignore[misc,unused-ignore]
    def __init__(self, mixer: Mixer, size: int, steps: int, seed: int) -> None:
        self.mixer, self.size, self.steps, self.seed = mixer, size, steps, seed

    def __len__(self) -> int:
        return self.steps

    def __getitem__(self, index: int) -> Batch:
        return self.mixer.batch(self.size, self.seed * self.steps + index)


def fit(tagger: Tagger, mixer: Mixer, *, steps: int, size: int, workers: int, seed: int) -> None:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    tagger.to(device)
    dense = [weights for name, weights in tagger.named_parameters() if not name.startswith("grams")]
    groups: list[dict[str, Any]] = [
        {"params": [tagger.grams.weight], "weight_decay": _DECAY},
        {"params": dense},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [6e-3, 4e-3], steps, pct_start=0.1, cycle_momentum=False
    )
    for step, batch in enumerate(DataLoader(_Batches(mixer, size, steps, seed), None, num_workers=workers)):
        losses = _losses(tagger, *(column.to(device) for column in batch))
        optimiser.zero_grad()
        torch.autograd.backward(losses.sum())
        torch.nn.utils.clip_grad_norm_(dense, 0.5)
        optimiser.step()
        schedule.step()
        if step % max(steps // 10, 1) == 0:
            print(
                f"step {step} of {steps}: losses",
                *(f"{loss:.4f}" for loss in losses.tolist()),
                file=sys.stderr,
            )
    tagger.cpu()


def _losses(tagger: Tagger, *batch: Tensor) -> Tensor:
    """Those of the reader, the scout and the context-free scores."""
    grams, shapes, lengths, levels, types, gaps, labels, matrices = batch
    labels, matrices = labels.long(), matrices[:, None]
    kept = torch.rand(grams.shape, device=grams.device) > _GRAMS_DROPPED
    spelling = tagger.grams(grams * kept) / (1 - _GRAMS_DROPPED) / (lengths[:, None] + 1).sqrt()
    spelling = spelling * (torch.rand(len(spelling), 1, device=grams.device) > _SPELLINGS_DROPPED)
    spelling = functional.embedding(types, spelling)
    scores, vectors = tagger.words(spelling, shapes[types], lengths[types], levels[types], matrices)
    scouted = tagger.scout(vectors[..., :SCOUT_WIDTH], gaps.long())[..., 0]
    logits = tagger.reader(vectors[..., SCOUT_WIDTH:], gaps.long())

    labelled, known = labels != UNLABELLED, labels < FOREIGN
    foreign = labelled & (labels != matrices)
    language = labels.clamp(max=len(LANGUAGES) - 1)
    is_matrix = functional.one_hot(matrices, len(LANGUAGES)).bool()
    which = functional.log_softmax(logits[..., 1:].masked_fill(is_matrix, -1e4), -1)
    which_loss = -(which.gather(-1, language[..., None])[..., 0] * (foreign & known)).sum()
    reader, scout = ((_switch_loss(odds, foreign) * labelled).sum() for odds in (logits[..., 0], scouted))
    # Subtracting the batch's own prior leaves scores under a flat one.
    counts = (functional.one_hot(language, len(LANGUAGES)) * known[..., None]).sum((0, 1)) + 10
    alone = functional.cross_entropy(
        (scores + counts.log()).flatten(0, 1), language.flatten(), reduction="none"
    )
    alone = (alone * known.flatten()).sum()
    return torch.stack([reader + 0.5 * which_loss, 0.3 * scout, 0.1 * alone]) / labelled.sum()


def _switch_loss(odds: Tensor, foreign: Tensor) -> Tensor:
    as_matrix = (torch.sigmoid(-odds) * (1 - _UNTAGGED) + _UNTAGGED).log()
    return -torch.where(foreign, functional.logsigmoid(odds), as_matrix)
