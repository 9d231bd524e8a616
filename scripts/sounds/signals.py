"""Signals, and the sources that sounds are mixed from."""

import math
from collections.abc import Callable
from random import Random

RATE = 22050

Signal = list[float]
Mode = tuple[float, float, float]  # frequency in Hz, decay in seconds, amplitude
Maker = Callable[[Random], Signal]

# ---- Signals ----


def times(seconds: float) -> Signal:
    return [i / RATE for i in range(round(seconds * RATE))]


def rms(signal: Signal) -> float:
    return math.sqrt(sum(x * x for x in signal) / len(signal))


def scaled(signal: Signal, factor: float) -> Signal:
    return [x * factor for x in signal]


def shaped(signal: Signal, envelope: Callable[[float], float]) -> Signal:
    return [x * envelope(i / RATE) for i, x in enumerate(signal)]


def mix(seconds: float, *parts: tuple[float, float, Signal]) -> Signal:
    """Each part has a start, a gain and a signal. What runs past the end wraps, as a loop needs."""
    out = [0.0] * round(seconds * RATE)
    for start, gain, signal in parts:
        for i, x in enumerate(signal, round(start * RATE)):
            out[i % len(out)] += gain * x
    return out


def filtered(signal: Signal, hz: float, high: bool) -> Signal:
    """A Butterworth filter of two poles. It starts as it ends, so a loop keeps its seam."""
    turn = 2 * math.pi * hz / RATE
    alpha, cos = math.sin(turn) / math.sqrt(2), math.cos(turn)
    edge, middle = ((1 + cos) / 2, -1 - cos) if high else ((1 - cos) / 2, 1 - cos)
    x1 = x2 = y1 = y2 = 0.0
    out = []
    for x in signal[-2000:] + signal:
        y = (edge * (x + x2) + middle * x1 + 2 * cos * y1 - (1 - alpha) * y2) / (1 + alpha)
        x1, x2, y1, y2 = x, x1, y, y1
        out.append(y)
    return out[-len(signal) :]


def band(signal: Signal, low: float, high: float) -> Signal:
    """With an RMS of 1."""
    passed = filtered(filtered(signal, low, True), high, False)
    return scaled(passed, 1 / rms(passed))


# ---- Sources ----


def noise(dice: Random, seconds: float, low: float, high: float) -> Signal:
    return band([dice.gauss(0, 1) for _ in times(seconds)], low, high)


def grains(dice: Random, seconds: float, each_second: float, low: float, high: float) -> Signal:
    """Many small collisions, of which a few are strong."""
    energy, out = 0.0, []
    for _ in times(seconds):
        if dice.random() < each_second / RATE:
            energy += dice.expovariate(1) ** 1.3
        energy *= 0.93
        out.append(energy * dice.uniform(-1, 1))
    return band(out, low, high)


def burst(signal: Signal, attack: float, decay: float) -> Signal:
    """It rises, dies away, and is silent at its end."""
    seconds = len(signal) / RATE
    return shaped(
        signal,
        lambda t: (
            min(t / attack, 1)
            * math.exp(-max(t - attack, 0) / decay)
            * min((seconds - t) / (seconds / 4), 1)
        ),
    )


def ring(dice: Random, modes: list[Mode], size: float = 1) -> Signal:
    """A struck body. No two blows excite its modes alike."""
    seconds = 5 * max(decay for _, decay, _ in modes)
    parts = []
    for hz, decay, amplitude in modes:
        turn = 2 * math.pi * hz / size * dice.uniform(0.95, 1.05)
        tone = burst([math.sin(turn * t) for t in times(5 * decay)], 0.0004, decay)
        parts.append((0.0, amplitude * dice.uniform(0.7, 1.2), tone))
    return mix(seconds, *parts)


def click(dice: Random, low: float, high: float, decay: float) -> Signal:
    return burst(noise(dice, 6 * decay + 0.004, low, high), 0.0005, decay)


def thud(dice: Random, hz: float) -> Signal:
    return mix(0.13, (0, 1, ring(dice, [(hz, 0.02, 1)])), (0, 0.5, click(dice, 90, 4 * hz, 0.018)))


def bubble(dice: Random, low: float, high: float) -> Signal:
    """Minnaert's resonance: a small bubble is higher and shorter, and each rises as it surfaces."""
    hz = low * (high / low) ** dice.random()
    damping, rise = 0.043 * hz + 0.0014 * hz**1.5, dice.uniform(0.03, 0.14)
    tone = [
        math.sin(2 * math.pi * hz * t * (1 + rise * damping * t / 2)) for t in times(5 / damping)
    ]
    return scaled(burst(tone, 0.001, 1 / damping), dice.random() ** 2 * (low / hz) ** 0.4)


def hum(dice: Random, seconds: float, hz: float, harmonics: int, slope: float) -> Signal:
    """With whole cycles in `seconds`, and an RMS of 1."""
    waves = [(2 * math.pi * hz * n, dice.uniform(0, 7), n**-slope) for n in range(1, harmonics + 1)]
    out = [sum(a * math.sin(turn * t + phase) for turn, phase, a in waves) for t in times(seconds)]
    return scaled(out, 1 / rms(out))


def wavering(dice: Random, signal: Signal, depth: float, fastest_hz: float) -> Signal:
    seconds = len(signal) / RATE
    waves = [(dice.randint(2, round(fastest_hz * seconds)), dice.uniform(0, 7)) for _ in range(6)]
    return shaped(
        signal,
        lambda t: (
            1 + depth * sum(math.sin(2 * math.pi * n * t / seconds + p) for n, p in waves) / 4
        ),
    )
