"""What Lua can do with inventories, containers and items' data, and ask about protection."""

import sqlite3
from contextlib import closing

from programs import eventually
from world_kit import start, step

SURVIVAL = ("--mode", "survival")


def carried(bot):
    bot.do("sync")
    return bot.do("inventory")["items"]


def test_an_inventory_is_read_set_put_away_and_brought_back(home):
    server = start(
        home,
        *SURVIVAL,
        equip="""
hamlet.set_slot("ada", 1, {item = "iron_pickaxe", wear = 7})
hamlet.set_slot("ada", 36, {item = "coal", count = 9})
hamlet.set_slot("ada", "head", "iron_helmet")
saved = hamlet.inventory("ada")
return #saved.slots, saved.slots[2], saved.slots[36], saved.selected, saved.hand, saved.armour,
  hamlet.player("ada").hand.item""",
        clear='return hamlet.set_contents("ada", {})',
        restore='return hamlet.set_contents("ada", saved)',
        wrong="""
return why(hamlet.set_slot("ada", 37, "coal")), why(hamlet.set_slot("ada", "tail", "coal")),
  why(hamlet.set_slot("ada", "feet", "iron_helmet")), why(hamlet.set_slot("ada", 1, "cheese")),
  why(hamlet.set_slot("ada", 1, {item = "coal", count = 65})),
  why(hamlet.set_contents("ada", {slots = {"coal", {item = "coal", count = 1.5}}})),
  mistake(hamlet.set_slot, "ada", 1, {item = "coal", cuont = 2}),
  mistake(hamlet.set_contents, "ada", {"coal"}), mistake(hamlet.give, {}, "coal"),
  why(hamlet.give("ada", {item = "coal", data = 1}))""",
    )
    ada = server.join("ada")
    pick = {"item": "iron_pickaxe", "count": 1, "wear": 7}
    helmet = {"head": {"item": "iron_helmet", "count": 1, "wear": 0}}
    coal = {"item": "coal", "count": 9, "wear": 0}
    assert step(server, "equip") == [36, False, coal, 1, pick, helmet, "iron_pickaxe"]
    assert step(server, "clear") == [True]
    assert (carried(ada), server.do("player ada")["armour"]) == ({}, {})
    assert step(server, "restore") == [True]
    reasons = ["no such slot"] * 2 + ["not worn there", "no such item", "at most 64 coal"]
    reasons += ["count is a whole number", 'no key "cuont"', "with keys of: slots"]
    reasons += ["a table with x, y and z", "one item that does not stack"]
    for reason, got in zip(reasons, step(server, "wrong"), strict=True):
        assert reason in got
    assert carried(ada) == {"iron_pickaxe": 1, "coal": 9}
    assert server.do("player ada")["armour"] == {"iron_helmet": 1}


def test_count_and_take_know_tags(home):
    server = start(
        home,
        *SURVIVAL,
        pay="""
hamlet.give("ada", "birch_log", 2) hamlet.give("ada", "coal") hamlet.give("ada", "log", 3)
return hamlet.count("ada", "#logs"), why(hamlet.take("ada", "#logs", 6)),
  why(hamlet.count("ada", "#lgos")), hamlet.take("ada", "#logs", 3), hamlet.take("ada", "#logs")""",
    )
    ada = server.join("ada")
    assert step(server, "pay") == [5, "they have too few", "no item has that tag", True, True]
    assert carried(ada) == {"coal": 1, "log": 1}


def test_containers_are_stocked_and_emptied_as_windows_hoppers_and_furnaces_see(home):
    server = start(
        home,
        stock="""
local chest = hamlet.container(2, 4, 0)
return chest.name, hamlet.give(chest, "coal", 100000) == #chest.slots * 64,
  hamlet.set_contents(chest, {slots = {false, {item = "log", count = 5}}}),
  why(hamlet.take(chest, "log", 6)), hamlet.take(chest, "log", 2), hamlet.count(chest, "log"),
  why(hamlet.container(2, 9, 0)), why(hamlet.container(5000, 4, 0)),
  why(hamlet.set_slot(chest, "head", "iron_helmet"))""",
        smelt="""
local furnace = {x = -2, y = 4, z = 0}
return hamlet.give(furnace, "sand", 2), hamlet.give(furnace, "coal"),
  hamlet.give(furnace, "hopper"), hamlet.give({x = 4, y = 6, z = 4}, "dirt", 3),
  hamlet.drop(9, 30, 9, "stone", 70)""",
        collect='return hamlet.take({x = -2, y = 4, z = 0}, "glass", 2)',
        loot="return hamlet.container(0, 4, 3).slots",
    )
    for line in ("2 4 0 chest", "-2 4 0 furnace", "4 6 4 chest", "4 4 4 chest"):
        server.do(f"setblock {line}")
    server.do("setblock 4 5 4 hopper[facing=down]")
    ada = server.join("ada")
    ada.do("open 2 4 0")
    assert step(server, "stock") == [
        *("chest", True, True, "it holds too few", True, 3),
        *("there is no container there", "not loaded", "there is no such slot"),
    ]
    ada.do("sync")
    assert ada.do("window")["items"] == {"log": 3}
    assert step(server, "smelt") == [2, 1, 0, 3, True]
    server.do("tick 600")
    assert server.do("contents 4 4 4")["items"] == {"dirt": 3}
    assert step(server, "collect") == [True]
    ada.stand(9, 4, 9)
    eventually(lambda: carried(ada) == {"stone": 70})

    server.do("setblock 0 4 3 chest[loot=house]")
    found = sum(stack["count"] for stack in step(server, "loot")[0] if stack)
    contents = server.do("contents 0 4 3")
    assert found == sum(contents["items"].values()) > 0


WHERE = """
function marked(holder)
  local found = {}
  for _, stack in ipairs(holder.slots) do
    if stack then found[#found + 1] = {stack.wear, stack.data or false} end
  end
  return found
end"""
ITEM_STEPS = {
    "forge": """
return hamlet.give("ada", {item = "iron_pickaxe", wear = 5, data = {owner = "ada"}}),
  hamlet.give("ada", "iron_pickaxe")""",
    "ada": 'return marked(hamlet.inventory("ada"))',
    "bo": 'return marked(hamlet.inventory("bo"))',
    "chest": "return marked(hamlet.container(2, 4, 0))",
}
OWNED = {"owner": "ada"}


def test_an_items_data_follows_it_through_use_hoppers_the_ground_a_grave_and_a_restart(home):
    steps = {**ITEM_STEPS, "kill": 'return hamlet.hurt("ada", 20)'}
    server = start(home, *SURVIVAL, top=WHERE, **steps)
    for line in ("2 4 0 chest", "2 5 0 hopper[facing=down]", "0 4 2 stone"):
        server.do(f"setblock {line}")
    ada = server.join("ada")
    assert step(server, "forge") == [1, 1]
    ada.do("dig 0 4 2")
    slots = ada.do("inventory")["slots"]
    assert slots["1"]["uses_left"] - slots["0"]["uses_left"] == 6
    server.do("take ada cobblestone")
    ada.do("open 2 5 0")
    ada.do("put iron_pickaxe 2")
    eventually(lambda: sorted(step(server, "chest")[0]) == [[0, False], [6, OWNED]])
    server.do("setblock 2 4 0 air")
    ada.finish()
    server.kill()

    server = start(home, *SURVIVAL, top=WHERE, **steps)
    ada = server.join("ada")
    ada.stand(1, 4, 0)
    eventually(lambda: carried(ada) == {"iron_pickaxe": 2})
    assert step(server, "kill") == [True]
    eventually(lambda: carried(ada) == {})
    ada.do("say /graves take")
    eventually(lambda: sorted(step(server, "ada")[0]) == [[0, False], [6, OWNED]])


def test_a_rollback_brings_an_items_data_back_and_does_not_double_it(home):
    server = start(home, *SURVIVAL, top=WHERE, **ITEM_STEPS)
    server.do("setblock 2 4 0 chest")
    server.do("setblock 2 4 2 chest")
    ada, bo = server.join("ada"), server.join("bo")
    step(server, "forge")
    ada.do("open 2 4 0")
    ada.do("move 0 36")
    server.do("give bo iron_pickaxe")  # which is the one that the rollback takes
    bo.do("open 2 4 0")
    bo.do("move 36 5")
    bo.do("open 2 4 2")
    bo.do("move 5 36")
    bo.do("move 36 5")
    assert step(server, "bo") == [[[0, False], [5, OWNED]]]
    server.do("rollback bo 1h")
    assert step(server, "chest") == [[[5, OWNED]]]
    assert [data for _, data in step(server, "bo")[0]] == [False]


def test_each_mod_has_its_own_data_on_an_item_and_that_of_one_used_up_is_dropped(home):
    home.write(
        "plugins/other.lua",
        """
hamlet.command("sign", "admin", "Sets", function() hamlet.set_item_data("ada", 1, "signed") end)
hamlet.command("read", "admin", "Gets", function() return hamlet.inventory("ada").hand.data end)""",
    )
    server = start(
        home,
        forge='return hamlet.set_slot("ada", 1, {item = "iron_sword", data = {1, 2}})',
        again="""
local saved = hamlet.inventory("ada")
hamlet.set_contents("ada", {})
hamlet.set_contents("ada", saved)
hamlet.set_item_data("ada", 1, {3})
return hamlet.inventory("ada").hand.data, why(hamlet.set_item_data("ada", 2, 1)),
  mistake(hamlet.set_item_data, "ada", 1, ("x"):rep(5000)),
  mistake(hamlet.give, "ada", {item = "iron_sword", other_data = "["}),
  why(hamlet.set_contents("ada", {slots = {{item = "iron_sword", data = 1}, "cheese"}}))""",
    )
    server.join("ada")
    step(server, "forge")
    server.do("sign")
    data, empty, large, forged, failed = step(server, "again")
    assert (data, empty, failed) == ([3], "that slot is empty", "there is no such item")
    assert "larger than 4096" in large
    assert "other_data" in forged
    assert server.do("read")["lines"] == ["signed"]
    assert records(server) == 1
    server.do("clear ada")
    assert records(server) == 0


def test_an_items_data_outlasts_its_definition_and_a_renaming(home):
    def session(items, name):
        home.write("content/items/mine.yaml", items)
        server = start(
            home,
            "--content",
            "content",
            forge='return hamlet.give("ada", {item = "wand", data = "fire"})',
            look='local hand = hamlet.inventory("ada").hand return hand.item, hand.data',
        )
        server.join("ada").finish()
        results = step(server, name)
        server.finish()
        return results

    assert session("wand: {tile: stick, stack: 1}", "forge") == [1]
    assert session("", "look") == ["wand", "fire"]
    assert session("staff: {tile: stick, stack: 1, was: wand}", "look") == ["staff", "fire"]


def records(server):
    with closing(sqlite3.connect(f"file:{server.world}/world.db?mode=ro", uri=True)) as database:
        return database.execute("SELECT count(*) FROM rules WHERE kind = 'item data'").fetchone()[0]


def test_protection_is_answered_as_the_server_decides(home):
    server = start(
        home,
        ask="""
local function may(...) return select(2, hamlet.may_build(...)) or true end
return may("ada", 2, 4, 0), may("bo", 2, 4, 0), may("bo", 5000, 4, 0), may("bo", -2, 4, 0),
  may("bo", 9000, 4, 0), may("cy", -2, 4, 0), may("nobody", 0, 4, 0)""",
        use="""
return hamlet.may_use("bo", 2, 4, 0), hamlet.area_at(2, 4, 0), hamlet.area_at(0, 4, 0)""",
    )
    bots = [server.join(name) for name in ("ada", "bo", "cy")]
    for line in ("area add farm 2 -2 9 9 ada", "area add far 4990 -9 5010 9", "role cy guest"):
        server.do(line)
    server.do("border set 0 0 8000")
    server.do("setblock 2 4 0 chest")
    own, others, far, free, beyond, guest, unknown = step(server, "ask")
    assert (own, free) == (True, True)
    assert others == bots[1].ask("dig 2 4 0")["message"]
    assert guest == bots[2].ask("dig -2 3 0")["message"]
    assert ("area far" in far, "border" in beyond, "nobody" in unknown) == (True, True, True)
    assert step(server, "use")[0] is False
    server.do("area allow farm containers")
    may, area, none = step(server, "use")
    assert (may, none, area["visitors"]["containers"]) == (True, None, True)
    assert [area[key] for key in ("name", "owner", "x0", "z1")] == ["farm", "ada", 2, 9]
