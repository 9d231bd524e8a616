"""The bot's lines and the console's commands for survival, through real programs."""

from programs import FLAT, eventually

MILL = """\
trigger: [0, 0, 0]
master: [0, 0, 0]
key: {B: bookshelf}
layers: [BB]
fuels: {"#logs": 100}
recipes:
  charcoal: {takes: {"#logs": 1}, count: 2, ticks: 4}
"""


def error(asked, line):
    reply = asked.ask(line)
    assert reply["ok"] is False, reply
    assert reply["message"]
    return reply["error"]


def items(bot):
    return bot.do("inventory")["items"]


def test_the_bot_crafts_and_picks_its_own_tools(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    ada.do("dig 1 3 0")
    assert ada.do("inventory") == {
        "ok": True,
        "items": {"dirt": 1},
        "slots": {"0": {"item": "dirt", "count": 1}},
        "selected": 0,
        "mode": "survival",
    }
    server.do("give ada gravel 512")  # the rest of the hotbar
    server.do("give ada log 3")
    assert error(ada, "craft planks 4") == "no_item"
    assert error(ada, "craft planks 0") == "usage"
    assert error(ada, "craft cake") == "no_recipe"
    for line in ("craft planks 3", "craft stick", "craft workbench"):
        ada.do(line)
    assert error(ada, "craft wooden_pickaxe") == "too_far"
    ada.do("place 0 4 2 workbench")
    ada.do("craft wooden_pickaxe")
    server.do("setblock 2 4 0 stone")
    ada.do("dig 2 4 0")
    held = ada.do("hold wooden_pickaxe")
    assert held["slots"][str(held["selected"])]["uses_left"] == 59
    assert held["items"]["cobblestone"] == 1
    assert error(ada, "hold hammer") == "no_item"
    assert error(ada, "place 2 4 0 glass") == "no_item"
    assert error(ada, "hammer 0 4 2 north") == "no_item"


def test_two_bots_share_a_chest_and_the_ground(home):
    server = home.serve(*FLAT)
    ada, bo = server.join("ada"), server.join("bo")
    server.do("setblock 2 4 0 chest")
    server.do("give ada coal 100")
    bo.stand(4, 4, 0)
    assert error(ada, "put coal") == "no_window"
    assert ada.do("open 2 4 0")["size"] == 27
    assert bo.do("open 2 4 0")["name"] == "chest"
    assert ada.do("put Coal 70")["moved"] == 70
    assert bo.do("window")["items"] == {"coal": 70}
    assert error(bo, "take stick") == "no_item"
    assert error(bo, "take coal 0") == "usage"
    assert error(ada, "fuel coal") == "no_fuel_slot"
    assert bo.do("take coal 66")["moved"] == 66
    ada.do("move 36 20 3")
    assert ada.do("inventory")["slots"]["20"] == {"item": "coal", "count": 3}
    assert error(ada, "move 36 70") == "no_window"
    assert error(ada, "move 36 -5") == "usage"
    assert error(ada, "move 0 1 1000") == "usage"
    assert server.do("contents 2 4 0")["items"] == {"coal": 1}
    ada.do("close")
    assert error(ada, "window") == "no_window"

    assert ada.do("drop coal")["moved"] == 33
    assert bo.do("ground")["piles"] == [{"item": "coal", "count": 33, "pos": [0, 4, 0]}]
    server.kill()
    server = home.serve()
    bo = server.join("bo")
    bo.stand(0, 4, 3)
    bo.do("walk 0.5 1.5")
    assert items(bo) == {"coal": 99}


def test_a_hosts_machine_is_explained_works_and_is_reported_when_its_file_is_gone(home):
    mill = home.write("mine/multiblocks/mill.yaml", MILL)
    gem = home.write("mine/items/gem.yaml", "gem: {tile: coal}\n")
    server = home.serve(*FLAT, "--content", "mine")
    ada = server.join("ada")
    assert "mill" in ada.do("guide")["machines"]
    assert ada.do("guide machine mill")["layers"] == [["BB"]]
    assert ada.do("guide machine furnace")["fuels"]["coal"] == 1600
    makers = {recipe["in"] for recipe in ada.do("guide recipe charcoal")["recipes"]}
    assert makers == {"mill", "furnace", "coke_oven"}
    assert error(ada, "guide machine cake") == "unknown"
    assert error(ada, "guide cake") == "unknown"

    for item in ("bookshelf 2", "hammer", "log 3", "gem"):
        server.do(f"give ada {item}")
    ada.do("place 0 4 -2 bookshelf")
    miss = ada.ask("hammer 0 4 -2 south")
    assert (miss["error"], miss["at"], miss["expected"]) == ("no_match", [1, 4, -2], "bookshelf")
    ada.do("place 1 4 -2 bookshelf")
    assert ada.do("hammer 0 4 -2 south")["formed"] == "mill"
    ada.do("open 1 4 -2")
    assert error(ada, "put gem") == "no_room"
    ada.do("put log 2")
    assert ada.do("window")["input"] == {"log": 2}
    ada.do("fuel log")
    eventually(lambda: ada.do("window")["output"] == {"charcoal": 4})
    assert ada.do("take charcoal 1")["moved"] == 1
    assert server.do("player ada")["advancements"] == ["mill"]
    server.finish()

    mill.unlink()
    gem.unlink()
    server = home.serve("--content", "mine")
    ada = server.join("ada")
    window = ada.do("open 0 4 -2")
    assert (window["inert"], window["items"]) == (True, {"charcoal": 3})
    assert items(ada)["gem"] == 1
    eventually(lambda: "the mill at 0 4 -2 is inert" in server.log())
    assert "the item gem is no longer defined" in server.log()


def test_doors_turning_and_flight(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    assert error(ada, "fly 9") == "not_allowed"
    server.do("mode ada Creative")
    ada.do("place 2 4 0 door[facing=west]")
    assert ada.do("open 2 5 0")["block"] == "door[facing=west,half=top,open=true]"
    assert error(ada, "open 0 3 2") == "no_use"
    ada.do("place -2 4 0 conveyor")
    assert ada.do("hammer -2 4 0 up")["turned"] == "conveyor[facing=east]"
    assert abs(ada.do("fly 9")["pos"][1] - 9) < 0.2
    assert abs(ada.do("walk 0.5 4.5")["pos"][1] - 9) < 0.2
    assert ada.do("land")["pos"][1] == 4


def test_the_consoles_commands(home):
    server = home.serve(*FLAT)
    server.join("ada").finish()
    assert server.do("give ada Hammer 40") == {"ok": True, "given": 36, "no_room_for": 4}
    assert error(server, "give ada coal") == "no_room"
    assert error(server, "give ada cake") == "unknown_item"
    assert error(server, "give ada coal -1") == "usage"
    assert error(server, "mode ada hard") == "usage"
    assert error(server, "contents 0 3 0") == "no_contents"
    server.do("mode ada creative")
    assert server.do("forceload add -17 40")["changed"]
    assert not server.do("forceload add -32 47")["changed"]
    server.kill()

    server = home.serve()
    ada = server.do("player ada")
    assert (ada["online"], ada["mode"], ada["items"]) == (False, "creative", {"hammer": 36})
    assert server.do("forceload list")["corners"] == [[-32, 32]]
    assert server.do("forceload remove -20 33")["changed"]
    assert server.do("forceload list")["corners"] == []


def test_a_wrong_recipe_stops_the_start(home):
    home.write("mine/recipes/cake.yaml", "# Mine.\nhay_bale: {takes: {flour: 1}}\n")
    said = home.refusal(2, "serve", "--bind", "127.0.0.1", "--port", 0, "--content", "mine")
    assert "mine/recipes/cake.yaml:2:" in said
    assert 'no item named "flour"' in said
    assert not (home.path / "world").exists()


def test_the_bot_dresses_dies_and_gets_its_things_back(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    server.do("give ada iron_boots")
    server.do("give ada bread 2")
    assert error(ada, "eat bread") == "not_hungry"
    assert ada.do("wear iron_boots")["worn"][0]["item"] == "iron_boots"
    server.do("tp ada 2.5 30 0.5")
    eventually(lambda: ada.do("vitals")["deaths"] == 1)
    assert (items(ada), ada.do("vitals")["worn"]) == ({}, [])
    assert server.do("graves of ada")["graves"][0]["pos"] == [2, 4, 0]
    assert ada.do("open 2 4 0")["block"] == "air"
    assert ada.do("unwear iron_boots")["armour"] == 0
    assert items(ada) == {"bread": 2, "iron_boots": 1}
