"""The one spectral front end: framing, window, FFT and filter bank, on audio in blocks."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


class Spectrogram:
    """The power in each band of each frame. It keeps no more than one window of the samples.

    `filters` is (FFT bins, bands), or has two rows a bin, for the squared real and imaginary parts.
    The two forms round differently. `batch_frames` should fit the processor's cache.
    """

    def __init__(
        self, window: np.ndarray, hop_samples: int, filters: np.ndarray, batch_frames: int = 256
    ) -> None:
        self.samples_fed = 0
        self._window, self._hop, self._filters = window, hop_samples, filters
        self._batch_samples = batch_frames * hop_samples
        self._rest = np.empty(0, window.dtype)
        self._batches = [np.empty((0, filters.shape[1]), window.dtype)]

    def feed(self, block: np.ndarray) -> None:
        """Take the next mono samples, in a block of any length."""
        self.samples_fed += len(block)
        for start in range(0, len(block), self._batch_samples):
            new = block[start : start + self._batch_samples]
            self._rest = np.concatenate([self._rest, new], dtype=self._window.dtype)
            if len(self._rest) >= len(self._window):
                frames = sliding_window_view(self._rest, len(self._window))[:: self._hop]
                squares = np.fft.rfft(frames * self._window).view(self._window.dtype)
                np.square(squares, out=squares)
                if len(self._filters) < squares.shape[1]:
                    squares = squares[:, ::2] + squares[:, 1::2]
                self._batches.append(squares @ self._filters)
                self._rest = self._rest[len(frames) * self._hop :]

    def power(self, bands: int | slice = slice(None)) -> np.ndarray:
        """Return every whole frame so far as (frames, bands), or as (frames,) for one band."""
        return np.concatenate([batch[:, bands] for batch in self._batches])
