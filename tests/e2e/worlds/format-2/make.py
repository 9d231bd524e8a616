"""How world.db was made, by the server of 0.2.0. Never remake it: copy this for a later format.

HAMLET_TEST_BUILD=$PWD/build/test PYTHONPATH=tests/e2e python3 THIS_FILE NEW_FOLDER
"""

import json
import sys
from pathlib import Path

from programs import Home, eventually

# On a floor in the sky.
WORKS = """
fill 0 119 0 15 119 15 stone
fill 0 120 0 9 121 2 glass
fill 1 120 1 1 121 1 air
fill 3 120 1 3 121 1 air
fill 5 120 1 5 121 1 air
fill 7 120 1 7 121 1 air
fill 0 120 2 9 121 2 fence
fill 0 121 2 9 121 2 air
fill 1 120 6 2 120 6 urn
setblock 4 120 6 chest
setblock 5 120 6 furnace
setblock 6 120 6 sign
sign 6 120 6 "Mill\\nlane 水"
setblock 3 120 6 sign
sign 3 120 6 Keep out
fill 9 120 8 11 122 10 coke_brick
setblock 1 120 10 bed
setblock 5 119 12 farmland
setblock 5 120 12 wheat[age=0]
fill 48 120 0 55 120 7 planks
area add yard 0 0 15 15 ada
area trust yard bo
area allow yard doors
border set 0 0 5000
ban 203.0.113.0/24 forever Flooding
mute cy forever Shouting
permission grant bo keepsake.polish
allowlist add bo
role ada moderator
forceload add 0 0
give ada hammer
give ada coal 20
give ada iron_ore 9
give ada iron_helmet
give ada wheat 30
give ada name_tag 2
give ada shears
give bo titanium_sword
give bo titanium_pickaxe
give cy bread 5
"""


def lua(server, step):
    return json.loads(server.do(f"lua {step}")["lines"][0])


def do_all(doer, *lines):
    for line in lines:
        doer.do(line)


def keep_creatures(server, ada, bo):
    def summon(line, bot, x):
        [number] = server.do(f"summon {line}")["ids"]
        bot.stand(x, 120, 3)
        eventually(lambda: number in [seen["id"] for seen in bot.do("entities")["entities"]])
        return number

    sheep = summon("sheep 1.5 120 1.5 1 black", ada, 1)
    do_all(ada, "hold name_tag", f"interact {sheep} Dolly", "hold shears", f"interact {sheep}")
    farmer = summon("villager 3.5 120 1.5 1 farmer", ada, 3)
    do_all(ada, "hold coal", f"interact {farmer}", "trade 0 3", "close")
    pig = summon("pig 5.5 120 1.5", ada, 5)
    do_all(ada, "hold name_tag", f"interact {pig} Babe")
    ada.stand(4, 120, 8)
    bo.stand(5, 120, 3)
    bo.do("hold titanium_sword")
    eventually(lambda: bo.ask(f"attack {pig}") and "Babe" not in str(server.do("entities 5 1 1")))
    bo.stand(*server.do("locate village 0 0")["pos"])
    eventually(lambda: lua(server, "name_engineer"))
    eventually(lambda: lua(server, "smith"))
    server.do(f"cull {lua(server, 'smith')[0]}")


def make(home):
    mods = Path(__file__).resolve().parent / "mods"
    server = home.serve("--seed", 7, "--mods", mods)
    ada, bo, cy = map(server.join, ("ada", "bo", "cy"))
    do_all(server, "difficulty easy", *WORKS.strip().splitlines())
    ada.stand(4, 120, 8)
    lua(server, "store")
    keep_creatures(server, ada, bo)
    do_all(ada, "open 4 120 6", "put coal 6", "open 5 120 6", "put iron_ore 9", "close")
    do_all(ada, "use 1 120 10", "wear iron_helmet", "say /sethome attic", "say /ignore cy")
    ada.do("say /map hide")
    ada.stand(10, 120, 12)
    do_all(ada, "hammer 10 121 10 south", "open 10 121 10", "put coal 5", "close")
    bo.stand(3, 120, 8)
    do_all(bo, "open 4 120 6", "take coal 2", "close", "dig 3 120 6", "dig 2 120 6")
    cy.stand(13, 120, 5)
    lua(server, "kill_cy")
    eventually(lambda: server.do("graves of cy")["graves"])
    server.do("regenerate 48 0 55 7")
    bo.do("horizon 256")
    lua(server, "hurt_ada")
    home.close()


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    make(Home(Path(sys.argv[1]).resolve()))
