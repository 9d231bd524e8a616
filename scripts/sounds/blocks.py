"""The sounds of blocks, water and machines."""

import math
from random import Random

from .signals import (
    Maker,
    Mode,
    Signal,
    bubble,
    burst,
    click,
    grains,
    hum,
    mix,
    noise,
    ring,
    shaped,
    thud,
    wavering,
)

PLANK: list[Mode] = [
    (165, 0.03, 0.8),
    (310, 0.026, 1),
    (520, 0.018, 0.8),
    (870, 0.012, 0.55),
    (1450, 0.007, 0.3),
]
ROCK: list[Mode] = [(640, 0.006, 0.6), (1130, 0.005, 0.8), (1870, 0.004, 0.7), (2950, 0.003, 0.5)]
PLATE: list[Mode] = [(240, 0.04, 0.6), (545, 0.06, 0.7), (910, 0.055, 0.6), (1480, 0.05, 0.5)]
PLATE += [(2190, 0.04, 0.35), (3070, 0.03, 0.25), (4230, 0.02, 0.15)]
LATCH: list[Mode] = [(1750, 0.008, 0.8), (2830, 0.01, 0.6), (4400, 0.006, 0.4)]

# ---- Steps: the heel, and then the sole ----


def stone_step(dice: Random) -> Signal:
    sole = dice.uniform(0.04, 0.06)
    return mix(
        0.18,
        (0, 0.7, thud(dice, 150)),
        (0, 0.8, ring(dice, ROCK, 1.2)),
        (0, 0.4, click(dice, 500, 4000, 0.009)),
        (sole, 0.3, ring(dice, ROCK)),
        (sole, 0.12, burst(grains(dice, 0.11, 1500, 900, 5000), 0.004, 0.025)),
    )


def wood_step(dice: Random) -> Signal:
    return mix(
        0.23,
        (0, 1, ring(dice, PLANK)),
        (0, 0.35, click(dice, 400, 3000, 0.006)),
        (dice.uniform(0.045, 0.065), 0.3, ring(dice, PLANK, 0.9)),
    )


def metal_step(dice: Random) -> Signal:
    return mix(
        0.31,
        (0, 1, ring(dice, PLATE)),
        (0, 0.6, thud(dice, 130)),
        (0, 0.5, click(dice, 900, 6000, 0.005)),
    )


def soft_step(dice: Random, each_second: float, low: float, high: float, attack: float) -> Signal:
    return mix(
        0.27,
        (0, 1.6, thud(dice, 110)),
        (0, 1, burst(grains(dice, 0.2, each_second, low, high), attack, 0.04)),
        (
            dice.uniform(0.06, 0.08),
            0.55,
            burst(grains(dice, 0.18, each_second, low, high), attack, 0.04),
        ),
    )


def snow_step(dice: Random) -> Signal:
    """Snow gives way in jerks, so its crunch pulses."""
    hz = dice.uniform(55, 75)
    crunch = shaped(grains(dice, 0.25, 1800, 500, 2400), lambda t: 0.3 + (1 - t * hz % 1) ** 2)
    return mix(0.25, (0, 1, thud(dice, 100)), (0, 1, burst(crunch, 0.06, 0.06)))


# ---- Blows, and what breaks ----


def stone_hit(dice: Random) -> Signal:
    return mix(
        0.16,
        (0, 1, ring(dice, [(hz, 2.2 * decay, gain) for hz, decay, gain in ROCK])),
        (0, 0.5, click(dice, 1000, 7000, 0.005)),
        (0, 0.4, thud(dice, 190)),
        (0.01, 0.1, burst(grains(dice, 0.14, 300, 1500, 6000), 0.005, 0.04)),
    )


def pieces(dice: Random, modes: list[Mode], count: int, seconds: float, smallest: float) -> Signal:
    """They fall ever more seldom, and more softly."""
    starts = [seconds * dice.random() ** 1.7 for _ in range(count)]
    return mix(
        seconds + 5 * max(decay for _, decay, _ in modes) + 0.001,
        *(
            (
                t,
                (1 - 0.85 * t / seconds) ** 2 * dice.uniform(0.4, 1),
                ring(dice, modes, dice.uniform(smallest, 1.3)),
            )
            for t in starts
        ),
    )


def stone_break(dice: Random) -> Signal:
    return mix(
        0.42,
        (0, 1.2, thud(dice, 120)),
        (0, 0.6, click(dice, 300, 4500, 0.022)),
        (0, 0.3, burst(grains(dice, 0.4, 500, 300, 3000), 0.01, 0.1)),
        (0.02, 0.55, pieces(dice, ROCK, 18, 0.34, 0.7)),
    )


def wood_break(dice: Random) -> Signal:
    return mix(
        0.42,
        (0, 0.7, burst(grains(dice, 0.16, 450, 700, 4500), 0.002, 0.04)),
        (0.012, 1, ring(dice, PLANK, 0.85)),
        (0.05, 0.45, pieces(dice, PLANK, 7, 0.21, 0.4)),
    )


def glass_break(dice: Random) -> Signal:
    shard: list[Mode] = [(2300, 0.03, 0.8), (3900, 0.026, 0.8), (6100, 0.018, 0.6)]
    return mix(
        0.56,
        (0, 0.8, click(dice, 1200, 8000, 0.025)),
        (0, 0.5, thud(dice, 260)),
        (0.005, 0.5, pieces(dice, shard, 26, 0.39, 0.65)),
    )


# ---- Doors ----


def door_open(dice: Random) -> Signal:
    """The latch, and then the hinge, which sticks and slips ever faster."""
    hinge: list[Mode] = [(620, 0.004, 1), (1040, 0.003, 0.8), (1710, 0.002, 0.5)]
    slip, slips, t = ring(dice, hinge), [], 0.0
    while t < 0.29:
        slips.append((0.07 + t, 0.4 * math.sin(math.pi * t / 0.29) * dice.uniform(0.7, 1), slip))
        t += dice.uniform(0.93, 1.07) / (70 + 420 * t)
    return mix(0.39, (0, 0.7, ring(dice, LATCH)), (0.015, 0.4, ring(dice, PLANK, 0.8)), *slips)


def door_shut(dice: Random) -> Signal:
    return mix(
        0.3,
        (0, 0.3, ring(dice, LATCH)),
        (0.035, 1, ring(dice, [(hz, 1.6 * decay, gain) for hz, decay, gain in PLANK], 1.25)),
        (0.035, 0.4, click(dice, 200, 2500, 0.012)),
        (0.075, 0.4, ring(dice, LATCH, 1.1)),
    )


# ---- Water ----


def stirred_water(dice: Random, seconds: float, attack: float, bubbles: int) -> Signal:
    last = seconds - 0.22  # the largest bubble's life
    spray = burst(grains(dice, seconds, 3000, 500, 4500), attack, seconds / 5)
    starts = [dice.triangular(0, last, attack) for _ in range(bubbles)]
    return mix(seconds, (0, 0.3, spray), *((t, 1, bubble(dice, 350, 2400)) for t in starts))


def splash(dice: Random) -> Signal:
    return mix(
        0.7,
        (0, 1, stirred_water(dice, 0.7, 0.02, 90)),
        (0, 0.5, click(dice, 200, 2500, 0.04)),
        (0.01, 0.8, thud(dice, 110)),
    )


# ---- Loops ----


def water(dice: Random) -> Signal:
    bubbles = [(dice.uniform(0, 3), 1.0, bubble(dice, 400, 3200)) for _ in range(1100)]
    return mix(3, (0, 0.07, wavering(dice, noise(dice, 3, 400, 3500), 0.4, 6)), *bubbles)


def fire(dice: Random) -> Signal:
    crackles = [
        (
            dice.uniform(0, 3),
            dice.uniform(0.5, 1.5) ** 2,
            click(dice, dice.uniform(800, 2500), 6500, 0.002),
        )
        for _ in range(42)
    ]
    return mix(
        3,
        (0, 0.8, wavering(dice, noise(dice, 3, 90, 380), 0.5, 8)),
        (0, 0.1, wavering(dice, grains(dice, 3, 500, 1200, 5000), 0.6, 5)),
        *crackles,
    )


def machine(dice: Random) -> Signal:
    knocks = [(n / 8 + 0.05, 1.5 if n % 2 else 2.6, ring(dice, ROCK, 1.8)) for n in range(8)]
    return mix(1, (0, 0.5, hum(dice, 1, 56, 12, 0.8)), (0, 0.2, noise(dice, 1, 200, 1500)), *knocks)


def crusher(dice: Random) -> Signal:
    bites = [
        (n / 2 + 0.1, 0.9, burst(grains(dice, 0.45, 350, 250, 2600), 0.08, 0.14)) for n in range(4)
    ]
    cracks = [
        (dice.uniform(0, 2), dice.uniform(0.4, 1.4), ring(dice, ROCK, 1.5)) for _ in range(22)
    ]
    return mix(2, (0, 0.45, hum(dice, 2, 44, 12, 0.8)), *bites, *cracks)


def press(dice: Random) -> Signal:
    return mix(
        1.5,
        (0, 0.12, hum(dice, 1.5, 70, 8, 0.9)),
        (0.9, 1.2, thud(dice, 85)),
        (0.9, 0.8, ring(dice, PLATE, 1.3)),
        (0.9, 0.4, click(dice, 400, 4000, 0.01)),
        (1.35, 0.13, burst(noise(dice, 0.5, 2000, 6000), 0.04, 0.16)),
    )


def arc(dice: Random) -> Signal:
    """An arc strikes twice in each cycle of the mains."""
    sizzle = shaped(grains(dice, 1, 2500, 1200, 6000), lambda t: math.sin(100 * math.pi * t) ** 6)
    return mix(1, (0, 0.7, hum(dice, 1, 100, 20, 0.9)), (0, 0.5, wavering(dice, sizzle, 0.7, 12)))


# With how many variants. Each file costs 3 KB of codebooks, so materials also share them by pitch.
SHOTS: dict[str, tuple[int, Maker]] = {
    "stone_step": (2, stone_step),
    "wood_step": (2, wood_step),
    "metal_step": (1, metal_step),
    "grass_step": (2, lambda dice: soft_step(dice, 1400, 1300, 5500, 0.025)),
    "sand_step": (1, lambda dice: soft_step(dice, 9000, 600, 3200, 0.035)),
    "gravel_step": (2, lambda dice: soft_step(dice, 520, 550, 3800, 0.012)),
    "snow_step": (1, snow_step),
    "stone_hit": (1, stone_hit),
    "stone_break": (1, stone_break),
    "wood_break": (1, wood_break),
    "glass_break": (1, glass_break),
    "door_open": (1, door_open),
    "door_shut": (1, door_shut),
    "swim": (2, lambda dice: stirred_water(dice, 0.55, 0.13, 30)),
    "splash": (1, splash),
}
LOOPS: list[Maker] = [water, fire, machine, crusher, press, arc]
