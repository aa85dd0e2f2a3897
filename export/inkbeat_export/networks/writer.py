"""The writer: an LSTM that gives the odds of each figure, one pulse at a time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from inkbeat.partner.writing.example import EXPERT, Example
from inkbeat.partner.writing.features import KATS, MUSIC_FEATURES, ONSETS
from inkbeat.partner.writing.figures import COLOUR, FIGURES, STRUCK, TICKS
from inkbeat.partner.writing.recall import CUES, RECALLED

WIDTH = 96
TRAITS = 2 * len(TICKS)
"""For each tick of a figure: whether it is struck, and with which colour."""

_DILATIONS = (1, 2, 4, 8)
_FIGURE_CODE = 8
_ORNAMENTS = len(TICKS) + 2

State = tuple[Tensor, Tensor]


class WriterLosses(NamedTuple):
    """Nats for each pulse, as (batch, pulses). They are not yet weighted."""

    write: Tensor
    """Of the figure, given the notes around it."""
    read: Tensor
    """Of the figure, from the music alone."""
    ornaments: Tensor

    @property
    def total(self) -> Tensor:
        return self.write + self.read + self.ornaments / 2


class Writer(nn.Module):
    """`read` sees only the music, and `write` corrects its odds from the notes."""

    traits: Tensor
    recalled_traits: Tensor

    def __init__(self, dropout: float = 0.0) -> None:
        super().__init__()
        traits = torch.from_numpy(np.hstack([STRUCK, COLOUR]))
        self.register_buffer("traits", traits.T.contiguous(), persistent=False)
        recalled = functional.pad(torch.from_numpy(np.hstack([STRUCK - 0.5, COLOUR])), (0, 0, 0, 1))
        self.register_buffer("recalled_traits", recalled, persistent=False)

        # One designer's ways. It is zero in a trained model, and retraining sets it by counting.
        self.figure_taste = nn.Parameter(
            torch.zeros(MUSIC_FEATURES, len(FIGURES)), requires_grad=False
        )

        self.music = nn.Linear(MUSIC_FEATURES, WIDTH)
        self.around = nn.ModuleList(
            nn.Conv1d(WIDTH, WIDTH, 3, padding=reach, dilation=reach) for reach in _DILATIONS
        )
        self.grade = nn.Embedding(EXPERT + 1, 2 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.read_head = nn.Linear(WIDTH, len(FIGURES) + 2 * TRAITS + _ORNAMENTS)

        self.code = nn.Embedding(len(FIGURES) + 1, _FIGURE_CODE)
        self.notes = nn.Linear(RECALLED * (TRAITS + _FIGURE_CODE) + CUES + WIDTH, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.write_head = nn.Linear(2 * WIDTH, len(FIGURES) + TRAITS + 3 * RECALLED)
        self.dropout = nn.Dropout(dropout)
        nn.init.normal_(self.grade.weight, std=0.3)
        nn.init.normal_(self.code.weight, std=0.1)

    @classmethod
    def from_weights(cls, weights: Mapping[str, np.ndarray], dropout: float = 0.0) -> "Writer":
        writer = cls(dropout)
        writer.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})
        return writer

    def weights(self) -> dict[str, np.ndarray]:
        return {name: weight.cpu().numpy().copy() for name, weight in self.state_dict().items()}

    def read(self, music: Tensor, grade: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the context, the figures' log-odds and the ornaments', each (batch, pulses, any).

        The ornaments are a big note at each tick, a hold, and that hold being a swell.
        """
        gain, shift = self.grade(grade).split(WIDTH, 2)
        context = torch.relu(self.music(music) + shift).transpose(1, 2)
        for around in self.around:
            context = context + self.dropout(torch.relu(around(context)))
        context = torch.relu(self.mix(context.transpose(1, 2)) * (1 + gain) + shift)
        figures, lean, trust, ornaments = self.read_head(self.dropout(context)).split(
            [len(FIGURES), TRAITS, TRAITS, _ORNAMENTS], 2
        )
        evidence = torch.cat([music[..., ONSETS], music[..., KATS]], 2)
        ticks = lean + (1 + trust) * evidence
        return context, figures + ticks @ self.traits + music @ self.figure_taste, ornaments

    def write(
        self, context: Tensor, odds: Tensor, recalled: Tensor, cues: Tensor, state: State | None
    ) -> tuple[Tensor, State]:
        """Return `read`'s log-odds of the figures corrected from the notes, and the next state."""
        traits = self.recalled_traits[recalled]
        seen = torch.cat([traits.flatten(2), self.code(recalled).flatten(2), cues, context], 2)
        seen = self.dropout(torch.relu(self.notes(seen)))
        memory, after = self.lstm(seen, state)
        figures, lean, rhythm, colour, same = self.write_head(
            torch.cat([self.dropout(memory), seen], 2)
        ).split([len(FIGURES), TRAITS, RECALLED, RECALLED, RECALLED], 2)
        # Each recalled figure pulls towards its own rhythm, its own colours, and itself.
        struck, coloured = traits.split(len(TICKS), 3)
        pull = torch.cat([rhythm.unsqueeze(2) @ struck, colour.unsqueeze(2) @ coloured], 3)
        odds = odds + figures + (lean + pull.flatten(2)) @ self.traits
        odds = torch.cat([odds, lean[..., :1]], 2).scatter_add(2, recalled, same)
        return odds[..., :-1], after

    def losses(self, batch: Example) -> WriterLosses:
        """`batch` comes from `as_batch`."""
        music, grade, recalled, cues, figures, big, held = map(torch.as_tensor, batch[:7])
        context, read, ornaments = self.read(music, grade)
        write, _ = self.write(context, read, recalled, cues, None)
        struck = self.traits.T[figures][..., : len(TICKS)]
        asked = torch.cat([struck, torch.ones_like(held[..., :1]), held[..., :1]], 2)
        ornament_losses = functional.binary_cross_entropy_with_logits(
            ornaments, torch.cat([big, held], 2), asked, reduction="none"
        )
        return WriterLosses(
            _surprise(write, figures), _surprise(read, figures), ornament_losses.sum(2)
        )


def as_batch(lessons: Sequence[Example], device: str = "cpu") -> Example:
    """Stack lessons of one length. The fields of the result are tensors."""
    fields = zip(*lessons, strict=True)
    return Example._make(torch.from_numpy(np.stack(field)).to(device) for field in fields)


def _surprise(odds: Tensor, figures: Tensor) -> Tensor:
    return -odds.log_softmax(2).gather(2, figures.unsqueeze(2)).squeeze(2)
