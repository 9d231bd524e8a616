"""The voices of creatures, and the sounds of fighting, eating, shearing and trading."""

import math
from collections.abc import Sequence
from random import Random

from .blocks import LATCH, PLANK, pieces
from .signals import (
    RATE,
    Maker,
    Mode,
    Signal,
    burst,
    click,
    grains,
    mix,
    noise,
    ring,
    rms,
    scaled,
    shaped,
    thud,
    times,
)

# The first three resonances of a person's mouth, in Hz.
Vowel = tuple[float, float, float]
AH, EH, IH = (760, 1200, 2600), (590, 1800, 2600), (380, 2100, 2800)
OH, OO, UH, MM = (500, 850, 2500), (330, 750, 2400), (620, 1150, 2450), (250, 1000, 2200)

# ---- Voices ----


def along(points: Sequence[float], share: float) -> float:
    """They are evenly spread from 0 to 1."""
    at = share * (len(points) - 1)
    low = min(int(at), len(points) - 2)
    return points[low] + (points[low + 1] - points[low]) * (at - low)


def glottis(
    dice: Random, seconds: float, hz: Sequence[float], rough: float, bleat: float
) -> Signal:
    """A band-limited sawtooth, with breath. Roughness makes each cycle differ from the last."""
    out, phase, stretch, strength = [], 0.0, 1.0, 1.0
    for t in times(seconds):
        quaver = bleat * math.sin(2 * math.pi * 12 * t)
        step = along(hz, t / seconds) * stretch * (1 + 0.06 * quaver) / RATE
        phase += step
        if phase >= 1:
            phase -= 1
            stretch = 1 + (0.004 + 0.12 * rough) * dice.uniform(-1, 1)
            strength = 1 - rough * dice.random()
        edge = max(1 - phase / step, 0) ** 2 - max(1 - (1 - phase) / step, 0) ** 2
        breath = dice.gauss(0, 0.03 + 0.2 * rough) * phase
        out.append(((2 * phase - 1 + edge) * strength + breath) * (1 + 0.6 * quaver))
    return out


def spoken(source: Signal, vowels: Sequence[Vowel], size: float) -> Signal:
    """Through a mouth `size` times a person's, which moves from vowel to vowel. Its RMS is 1."""
    out = [0.0] * len(source)
    for formant, (width_hz, gain) in enumerate(((110, 1), (150, 1), (220, 0.7))):
        track, radius = (
            [vowel[formant] / size for vowel in vowels],
            math.exp(-math.pi * width_hz / RATE),
        )
        x1 = x2 = y1 = y2 = 0.0
        for i, x in enumerate(source):
            turn = 2 * math.pi * along(track, i / len(source)) / RATE
            y = (1 - radius) * (x - x2) + 2 * radius * math.cos(turn) * y1 - radius**2 * y2
            x1, x2, y1, y2 = x, x1, y, y1
            out[i] += gain * y * (-1) ** formant
    return scaled(out, 1 / rms(out))


def call(
    dice: Random,
    seconds: float,
    hz: Sequence[float],
    vowels: Sequence[Vowel],
    *,
    size: float = 1,
    rough: float = 0,
    bleat: float = 0,
    swell: Sequence[float] = (0, 1, 1, 0.9, 0.8, 0.5, 0),
) -> Signal:
    tuning = dice.uniform(0.94, 1.06)
    source = glottis(dice, seconds, [each * tuning for each in hz], rough, bleat)
    return shaped(spoken(source, vowels, size), lambda t: along(swell, t / seconds))


def in_turn(gap: float, *calls: tuple[float, Signal]) -> Signal:
    """Each has a gain."""
    return [x for gain, each in calls for x in scaled(each, gain) + [0.0] * round(gap * RATE)]


def villager(dice: Random) -> Signal:
    """Two syllables, which greet or wonder."""
    last = dice.choice(((190, 235, 260), (215, 170, 150)))
    first = call(dice, 0.15, (170, 195), (MM, dice.choice((EH, AH)), UH))
    return in_turn(0.02, (0.8, first), (1, call(dice, 0.26, last, (MM, OH, OH, OO))))


def sheep(dice: Random) -> Signal:
    return call(
        dice, 0.8, (250, 305, 300, 285, 250), (MM, EH, EH, AH, EH), size=0.9, rough=0.2, bleat=1
    )


def cow(dice: Random) -> Signal:
    swell = (0, 0.4, 0.6, 1, 1, 0.9, 0.5, 0)
    return call(
        dice, 1.25, (92, 118, 135, 132, 120, 88), (MM, MM, OO, OH, OH, OO), rough=0.1, swell=swell
    )


def pig(dice: Random) -> Signal:
    def grunt(seconds: float) -> Signal:
        return call(dice, seconds, (60, 105, 70), (OO, UH, EH), size=1.1, rough=0.8)

    return in_turn(0.07, (0.8, grunt(0.13)), (1, grunt(0.22)))


def chicken(dice: Random) -> Signal:
    clucks = [(0.7, call(dice, 0.06, (430, 330), (OH, UH), size=0.65, rough=0.3)) for _ in range(3)]
    last = call(dice, 0.22, (380, 620, 590, 480), (OH, AH, UH), size=0.65, rough=0.2)
    return in_turn(0.08, *clucks, (1, last))


def zombie(dice: Random) -> Signal:
    hz = [dice.uniform(62, 100) for _ in range(4)]
    return call(dice, 1.2, (*hz, 50), (OO, UH, AH, OH, OO), size=1.15, rough=0.7)


def chitter(dice: Random, seconds: float, hz: float, low: float) -> Signal:
    """A hiss in pulses, as of one ridge drawn over others."""
    hiss = burst(noise(dice, seconds, low, 2.5 * low), 0.03, seconds / 2)
    return shaped(hiss, lambda t: 0.15 + (1 - t * hz * (1 + t) % 1) ** 4)


BONE: list[Mode] = [(780, 0.012, 1), (1650, 0.008, 0.7), (2700, 0.005, 0.4)]


def rattle(dice: Random) -> Signal:
    knocks = [
        (
            n * 0.055 + dice.uniform(0, 0.02),
            dice.uniform(0.5, 1),
            ring(dice, BONE, dice.uniform(0.7, 1.2)),
        )
        for n in range(7)
    ]
    return mix(0.42, *knocks)


# ---- Deeds ----


def blow(dice: Random) -> Signal:
    return mix(0.18, (0, 1.6, thud(dice, 170)), (0, 0.6, click(dice, 400, 2800, 0.016)))


def bow(dice: Random) -> Signal:
    """The string, and the arrow's rush."""
    string: list[Mode] = [(190 * n, 0.06 / n**0.5, 1 / n) for n in range(1, 6)]
    rush = burst(noise(dice, 0.3, 1200, 4500), 0.05, 0.06)
    return mix(
        0.33,
        (0, 1, ring(dice, string)),
        (0, 0.4, click(dice, 600, 3000, 0.005)),
        (0.02, 0.16, rush),
    )


def arrow_hit(dice: Random) -> Signal:
    """The head goes in, and the shaft quivers."""
    shaft = shaped(ring(dice, [(260, 0.06, 1), (540, 0.04, 0.5)]), lambda t: math.sin(75 * t) ** 2)
    return mix(
        0.32,
        (0, 1, ring(dice, PLANK, 0.6)),
        (0, 0.6, click(dice, 900, 5000, 0.005)),
        (0.01, 0.6, shaft),
    )


def bite(dice: Random) -> Signal:
    return mix(
        0.2,
        (0, 1, burst(grains(dice, 0.18, 700, 700, 3800), 0.01, 0.045)),
        (0.02, 1.2, thud(dice, 210)),
    )


def shears(dice: Random) -> Signal:
    scrape = burst(noise(dice, 0.09, 2800, 7500), 0.06, 0.02)
    snip = mix(0.14, (0, 0.3, scrape), (0.07, 1, ring(dice, LATCH, 0.8)))
    return in_turn(0.04, (0.8, snip), (1, snip))


def coins(dice: Random) -> Signal:
    coin: list[Mode] = [(2900, 0.06, 1), (4700, 0.045, 0.6), (6900, 0.03, 0.4)]
    return mix(
        0.52,
        *(
            (t, gain, ring(dice, coin, size))
            for t, gain, size in ((0, 0.8, 1.2), (0.08, 0.6, 1.05), (0.19, 1, 0.9))
        ),
    )


CRY = (0, 1, 0.9, 0.7, 0.5, 0.3, 0.1, 0)

# With how many variants. Most deaths are the cry of hurt, lower and longer.
SHOTS: dict[str, tuple[int, Maker]] = {
    "villager": (2, villager),
    "villager_hurt": (1, lambda dice: call(dice, 0.32, (260, 300, 190), (AH, AH, OO), swell=CRY)),
    "sheep": (1, sheep),
    "sheep_hurt": (
        1,
        lambda dice: call(
            dice, 0.4, (380, 420, 310), (EH, AH), size=0.9, rough=0.3, bleat=0.8, swell=CRY
        ),
    ),
    "cow": (1, cow),
    "cow_hurt": (
        1,
        lambda dice: call(dice, 0.5, (150, 205, 130), (OO, AH, OH), rough=0.3, swell=CRY),
    ),
    "pig": (1, pig),
    "pig_hurt": (
        1,
        lambda dice: call(dice, 0.38, (700, 1150, 1000, 650), (EH, IH, EH), size=0.8, rough=0.35),
    ),
    "chicken": (1, chicken),
    "chicken_hurt": (
        1,
        lambda dice: call(dice, 0.26, (600, 880, 700), (AH, EH), size=0.6, rough=0.4, swell=CRY),
    ),
    "zombie": (2, zombie),
    "zombie_hurt": (
        1,
        lambda dice: call(dice, 0.45, (120, 140, 70), (AH, UH, OO), size=1.1, rough=0.8, swell=CRY),
    ),
    "skeleton": (1, rattle),
    "skeleton_death": (1, lambda dice: pieces(dice, BONE, 26, 0.7, 0.6)),
    "spider": (1, lambda dice: chitter(dice, 0.6, 17, 1800)),
    "spider_hurt": (1, lambda dice: chitter(dice, 0.32, 45, 2400)),
    "hurt": (
        1,
        lambda dice: call(dice, 0.22, (190, 170, 115), (UH, OH, OO), rough=0.25, swell=CRY),
    ),
    "blow": (1, blow),
    "bow": (1, bow),
    "arrow_hit": (1, arrow_hit),
    "eat": (1, bite),
    "shears": (1, shears),
    "trade": (1, coins),
}
