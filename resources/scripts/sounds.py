"""Makes the app's sounds from sine waves and filtered noise."""

import wave

import numpy as np
from numpy.typing import NDArray

from rundown_resources import FOLDER

RATE = 44_100
Samples = NDArray[np.float64]


def fade(seconds: float) -> Samples:
    """A quick rise and a long fall, so that nothing clicks."""
    time = np.arange(int(RATE * seconds)) / RATE
    shape: Samples = np.minimum(1, time / 0.003) * np.exp(-6 * time / seconds) * (1 - time / seconds)
    return shape


def tone(hertz: float, seconds: float) -> Samples:
    phase = 2 * np.pi * hertz * np.arange(int(RATE * seconds)) / RATE
    sound: Samples = (np.sin(phase) + 0.2 * np.sin(2 * phase)) * fade(seconds)
    return sound


def brush(seconds: float, smoothing: int) -> Samples:
    noise = np.random.default_rng(smoothing).normal(size=int(RATE * seconds))
    return np.convolve(noise, np.hanning(smoothing), "same") * fade(seconds)


def mix(loudness: float, *parts: tuple[float, Samples]) -> Samples:
    """Each part from its own start in seconds."""
    total = np.zeros(max(int(RATE * start) + len(part) for start, part in parts))
    for start, part in parts:
        total[int(RATE * start) :][: len(part)] += part
    scaled: Samples = total * loudness / np.abs(total).max()
    return scaled


SOUNDS = {
    "card": mix(0.14, (0, brush(0.12, 14))),
    "fold": mix(0.08, (0, brush(0.2, 40))),
    "check": mix(0.25, (0, tone(170, 0.07)), (0.11, tone(160, 0.07))),
    "chips": mix(0.12, (0, tone(2900, 0.04)), (0.045, tone(3400, 0.035)), (0.08, tone(2600, 0.05))),
    "turn": mix(0.2, (0, tone(659, 0.3)), (0.1, tone(880, 0.45))),
    "hurry": mix(0.25, (0, tone(988, 0.14)), (0.18, tone(988, 0.14)), (0.36, tone(988, 0.2))),
    "win": mix(0.18, (0, tone(523, 0.35)), (0.08, tone(659, 0.35)), (0.16, tone(784, 0.55))),
    "tick": mix(0.18, (0, tone(1320, 0.05))),
    "heartbeat": mix(
        0.4, *((start + gap, tone(hertz, 0.2)) for start in (0.3, 1.1) for gap, hertz in ((0, 82), (0.22, 69)))
    ),
    "scoop": mix(0.18, *((0.06 * step, tone(hertz, 0.45)) for step, hertz in enumerate((523, 659, 784, 1047, 1319)))),
    "big-win": mix(
        0.22,
        *((0.1 * step, tone(hertz, 0.3)) for step, hertz in enumerate((392, 523, 659))),
        *((0.32, tone(hertz, 0.9)) for hertz in (523, 784, 1047)),
        *((0.4 + 0.055 * step, 0.3 * tone(2600 + 370 * (step % 3), 0.04)) for step in range(12)),
    ),
    "bust": mix(
        0.25, (0, tone(294, 0.25)), (0.2, tone(220, 0.3)), (0.65, tone(98, 0.45)), (0.65, 0.1 * brush(0.1, 60))
    ),
}

if __name__ == "__main__":
    (FOLDER / "sounds").mkdir(exist_ok=True)
    for name, samples in SOUNDS.items():
        with wave.open(str(FOLDER / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((samples * 32767).astype("<i2").tobytes())
