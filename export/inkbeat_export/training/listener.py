"""Training the listener on the corpus's mel frames and labels."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from inkbeat.partner.mel import USED_BANDS, normalised
from inkbeat.partner.song_analysis import BIG, HOLD, KAT, ONSET
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.data.taikonation import KINDS
from inkbeat_export.networks.listener import Listener
from inkbeat_export.training.loop import TrainingPhase, TrainingRun, fit

_PHASE = TrainingPhase("listener", steps=2400, learning_rate=5e-3, weight_decay=0.15)
"""Any longer, and it grows surer of its own songs than of new ones, which misleads the writer."""

_BATCH, _FRAMES = 16, 256
_STRETCH = 0.15
_SHIFT_BANDS, _MASK_BANDS = 3, 12
_NEXT_TO_A_NOTE = 0.3
"""The target one frame from a note, since charts differ in their latency."""
_HIT, _KAT, _BIG, _HOLD = torch.tensor(
    [(k.is_hit, k.is_kat, k.is_big, not k.is_hit) if k else (0, 0, 0, 0) for k in KINDS],
    dtype=torch.float32,
).T


def train_listener(corpus: Sequence[DatasetSong], run: TrainingRun) -> Listener:
    frames = [normalised(song.mel.astype(np.float32)) for song in corpus if song.mel is not None]
    bands = torch.from_numpy(np.concatenate(frames))
    labels = torch.from_numpy(np.concatenate([s.labels for s in corpus if s.labels is not None]))
    torch.manual_seed(run.seed)
    listener = Listener().to(run.device, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def loss_of(_: np.random.Generator) -> Tensor:
        cropped, targets = _stretched_crops(bands, labels)
        return _loss(listener(_augment_spectrum(cropped).to(run.device)), targets)

    fit(listener, loss_of, _PHASE, run)
    return listener


def _stretched_crops(bands: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Return random crops of the corpus, each played a little faster or slower."""
    reach = int(_FRAMES * np.exp(_STRETCH)) + 2
    source = (torch.randint(len(bands), (_BATCH, 1)) + torch.arange(reach)) % len(bands)
    speed = torch.exp((2 * torch.rand(_BATCH, 1) - 1) * _STRETCH)
    at = torch.arange(_FRAMES) * speed
    before, part = at.long(), at.frac().unsqueeze(2)
    power = torch.exp(4 * bands[source.gather(1, before)]) * (1 - part)
    power += torch.exp(4 * bands[source.gather(1, before + 1)]) * part
    lands = (torch.arange(reach) / speed).round().long().clamp(max=_FRAMES)
    moved = labels.new_zeros(_BATCH, _FRAMES + 1).scatter_reduce(1, lands, labels[source], "amax")
    return power.log() / 4, moved[:, :_FRAMES]


def _augment_spectrum(bands: Tensor) -> Tensor:
    """Return the same music at another pitch, through another equaliser, with some bands lost."""
    indices = torch.arange(USED_BANDS)
    shifted = indices + torch.randint(-_SHIFT_BANDS, _SHIFT_BANDS + 1, (_BATCH, 1, 1))
    bands = bands.gather(2, shifted.clamp(0, USED_BANDS - 1).expand_as(bands))
    gains = 0.8 * (torch.rand(_BATCH, 1, 6) - 0.5) + 0.5 * (torch.rand(_BATCH, 1, 1) - 0.5)
    bands = bands + functional.interpolate(gains, USED_BANDS, mode="linear")
    lowest, width = torch.rand(2, _BATCH, 1, 1)
    lost = (indices > lowest * USED_BANDS) & (indices < lowest * USED_BANDS + width * _MASK_BANDS)
    return torch.where(lost, bands.mean(1, keepdim=True), bands).clamp(min=-3)


def _loss(evidence: Tensor, labels: Tensor) -> Tensor:
    hit, kat, big, hold = (trait[labels].to(evidence.device) for trait in (_HIT, _KAT, _BIG, _HOLD))
    onset = torch.maximum(hit, _NEXT_TO_A_NOTE * functional.max_pool1d(hit, 3, 1, 1))
    cross_entropy = functional.binary_cross_entropy_with_logits
    return (
        cross_entropy(evidence[..., ONSET], onset)
        + 0.7 * cross_entropy(evidence[..., KAT], kat, hit)
        + 0.5 * cross_entropy(evidence[..., BIG], big, hit)
        + 0.2 * cross_entropy(evidence[..., HOLD], hold)
    )
