"""The listener, the network that detects onsets."""

import torch
from torch import Tensor, nn

_CHANNELS = (16, 32)
_POOLED_BANDS = 8
_WIDTH, _LSTM_WIDTH = 96, 64
_OUTPUTS = 4


class Listener(nn.Module):
    """Convolutions and a bidirectional LSTM over mel frames. It knows nothing of the beat grid."""

    def __init__(self) -> None:
        super().__init__()
        first, second = _CHANNELS
        self.convolutions = nn.Sequential(
            nn.Conv2d(2, first, 3, padding=(1, 0)),
            nn.MaxPool2d((1, 3)),
            nn.BatchNorm2d(first),
            nn.ReLU(),
            nn.Conv2d(first, second, 3, padding=(1, 0)),
            nn.MaxPool2d((1, 3), ceil_mode=True),
            nn.BatchNorm2d(second),
            nn.ReLU(),
        )
        self.narrow = nn.Linear(second * _POOLED_BANDS, _WIDTH)
        self.lstm = nn.LSTM(_WIDTH, _LSTM_WIDTH, batch_first=True, bidirectional=True)
        self.evidence = nn.Linear(2 * _LSTM_WIDTH + _WIDTH, _OUTPUTS)
        self.dropout = nn.Dropout(0.25)

    def forward(self, bands: Tensor) -> Tensor:
        """Turn (batch, frames, bands) into the (batch, frames, 4) logits of a `SongAnalysis`."""
        rise = 2 * torch.relu(bands - torch.cat([bands[:, :1], bands[:, :-1]], 1))
        maps = self.convolutions(torch.stack([bands, rise], 1))
        frames = torch.relu(self.narrow(self.dropout(maps.permute(0, 2, 3, 1).flatten(2))))
        around, _ = self.lstm(self.dropout(frames))
        return self.evidence(self.dropout(torch.cat([around, frames], 2)))
