"""Land that renews itself, and that rests where nobody has touched it, through real programs."""

import itertools

import pytest
from programs import FLAT

DAY = 24000


@pytest.mark.parametrize("place", ["village", "biome forest", "biome desert"])
def test_two_days_in_untouched_land_store_nothing(home, place):
    server = home.serve("--seed", 1)
    ada = server.join("ada")
    x, *_, z = server.do(f"locate {place}")["pos"]
    ada.stand(x, 120, z)
    server.do(f"tick {2 * DAY}")
    assert server.do("status")["chunks_stored"] == 0


def items(bot):
    return bot.do("inventory")["items"]


def fell(bot, x, z):
    """Digs the trunk there, as high as it goes, and returns how many logs that was."""
    logs = [y for y in range(4, 11) if bot.block(x, y, z).startswith("log")]
    for y in logs:
        bot.do(f"dig {x} {y} {z}")
    return len(logs)


def gather(bot, item):
    for pile in bot.do("ground")["piles"]:
        if pile["item"] == item and item not in items(bot):
            bot.do(f"walk {pile['pos'][0] + 0.5} {pile['pos'][2] + 0.5}")
            bot.do("sync")


def test_a_bot_with_nothing_fells_replants_and_farms_and_harvests_both_again(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    ada.stand(0, 4, 0)
    meadow = list(itertools.product(range(-4, 4), range(1, 5)))
    for line in (
        "fill -4 4 1 3 4 4 tall_grass",
        "setblock -3 3 -3 water",
        "fill 0 7 -6 6 8 0 leaves",
        "fill 3 4 -3 3 7 -3 log",
    ):
        server.do(line)
    ada.do("sync")
    assert items(ada) == {}

    assert fell(ada, 3, -3) == 4
    for line in ("craft planks 3", "craft stick", "craft workbench", "place 1 4 0 workbench"):
        ada.do(line)
    ada.do("craft wooden_hoe")
    for x, z in sorted(meadow, key=lambda cell: cell[0] ** 2 + cell[1] ** 2):
        if "wheat_seeds" not in items(ada):
            ada.ask(f"dig {x} 4 {z}")
    server.do("tick 400")
    ada.do("sync")
    assert ada.block(2, 8, -3) == "air"
    gather(ada, "sapling")
    ada.do("walk 0.5 -1.5")
    ada.do("hold wooden_hoe")
    ada.do("apply -2 3 -2")

    ada.do("place 4 4 -6 sapling")
    for harvest in (1, 2):
        ada.do("hold wheat_seeds")
        ada.do("apply -2 3 -2")
        ada.do("sync")
        assert ada.block(-2, 4, -2) == "wheat[age=0]"
        server.do(f"tick {DAY}")
        ada.do("dig -2 4 -2")
        assert items(ada)["wheat"] == harvest
    ada.do("walk 3.5 -5.5")
    logs = items(ada)["log"]
    ada.do("dig 4 4 -6")
    assert items(ada)["log"] == logs + 1
