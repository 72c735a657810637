"""Undoes the blur of a photo that was taken while the phone moved."""

import math

import cv2
import numpy as np

from tableside.vision.detect.poses import Array

_TILE = 128
_TILES = 24
_SHORTEST, _LONGEST = 6, 32  # Pixels of blur.
_CLEAR_DIP = 5  # Standard deviations of the cepstrum.
_NOISE = 0.01  # The Wiener filter's noise, as a share of the signal.


def deblurred(picture: Array) -> Array | None:
    """None for a picture that shows no straight motion."""
    if min(picture.shape[:2]) < _TILE or not (motion := _motion(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))):
        return None
    streak, steps = np.zeros((_TILE, _TILE)), np.linspace(-0.5, 0.5, 256)
    np.add.at(streak, tuple(np.rint(np.outer(motion, steps)).astype(int)), 1 / len(steps))
    blur = np.fft.fft2(streak)
    kernel = np.fft.fftshift(np.fft.ifft2(blur.conj() / (np.abs(blur) ** 2 + _NOISE)).real)[1:, 1:]
    kernel *= np.outer(*[np.hanning(_TILE - 1)] * 2)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def _motion(grey: Array) -> tuple[int, int] | None:
    """In rows and columns. A streak wipes out evenly spaced frequencies, so the cepstrum dips at its length."""
    height, width = (side // _TILE for side in grey.shape)
    tiles = [grey[row * _TILE :, column * _TILE :][:_TILE, :_TILE] for row, column in np.ndindex(height, width)]
    busiest = np.array(sorted(tiles, key=np.std)[-_TILES:], float)
    busiest -= busiest.mean((1, 2), keepdims=True)
    power = np.abs(np.fft.fft2(busiest * np.outer(*[np.hanning(_TILE)] * 2))) ** 2
    cepstrum = np.fft.ifft2(np.log(power + 1).mean(0)).real
    shifts = np.fft.fftfreq(_TILE, 1 / _TILE).astype(int)
    lengths = np.hypot(shifts[:, None], shifts)
    plausible = (lengths >= _SHORTEST) & (lengths <= _LONGEST)
    row, column = np.unravel_index(np.where(plausible, cepstrum, math.inf).argmin(), cepstrum.shape)
    is_clear = cepstrum[row, column] < -_CLEAR_DIP * cepstrum[plausible].std()
    return (shifts[row], shifts[column]) if is_clear else None
