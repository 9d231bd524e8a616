"""What Lua can do with creatures and players' bodies, and creatures' behaviours in Lua."""

import re

from plugin_kit import answer, heard
from programs import FLAT, ROOT, eventually
from world_kit import mod, start, step

CONTENT = ("--content", "content")
SURVIVAL = ("--mode", "survival")
KEEPER = "model: villager\nsize: [0.6, 1.8]\nhealth: 20\nfixed: true\ninvulnerable: true\n"
DOG = "model: pig\nsize: [0.6, 0.8]\nhealth: 8\nspeed: [4, 6]\nbehaviours:\n"
ONE_KEEPER = """
if #hamlet.creatures("keeper") == 0 then
  hamlet.summon("keeper", 2.5, 4, 0.5, {name = "Mo", yaw = 270, data = {shop = "seeds"}})
end"""


def creatures(server, x=0, z=0):
    return server.do(f"entities {x} {z} 64")["entities"]


def test_one_shopkeeper_stands_still_through_blows_reloads_a_crash_and_its_mods_absence(home):
    home.write("content/creatures/keeper.yaml", KEEPER)
    steps = {
        "look": """
local all = hamlet.creatures("keeper")
return #all, all[1].name, all[1].yaw, all[1].data""",
        "harm": """
local id = hamlet.creatures("keeper")[1].id
return why(hamlet.hurt(id, 5)), why(hamlet.push(id, 5, 5, 5))""",
    }
    server = start(home, *CONTENT, top=ONE_KEEPER, **steps)
    ada = server.join("ada")
    [keeper] = creatures(server)
    eventually(lambda: ada.do("entities")["entities"])
    assert ada.ask(f"attack {keeper['id']}")["message"] == "the keeper cannot be hurt"
    for item, line in (("lead", ""), ("name_tag", "Bob")):
        server.do(f"give ada {item}")
        ada.do("sync")
        ada.do(f"hold {item}")
        assert ada.ask(f"interact {keeper['id']} {line}")["error"] == "no_effect"
    assert step(server, "harm") == ["the keeper cannot be hurt", "it is fixed"]
    ada.stand(2, 4, 0)
    server.do("setblock 2 3 0 air")
    server.do("tick 200")
    server.do("reload")
    assert creatures(server) == [keeper]
    ada.finish()
    server.kill()

    (home.path / "plugins/mod.lua").unlink()
    home.write("plugins/other.lua", 'hamlet.set_entity_data(hamlet.creatures("keeper")[1].id, 7)')
    home.serve(*CONTENT, "--plugins", "plugins").finish()
    (home.path / "plugins/other.lua").unlink()
    server = start(home, *CONTENT, top=ONE_KEEPER, **steps)
    assert step(server, "look") == [1, "Mo", 270, {"shop": "seeds"}]


def test_creatures_are_found_moved_named_hurt_healed_and_removed(home):
    server = start(
        home,
        make="""
cow = hamlet.summon("cow", 3, 4, 0)
sheep = hamlet.summon("SHEEP", 6, 4, 0, {variant = "black"})
local kinds = {}
for i, it in ipairs(hamlet.entities(0.5, 4, 0.5, 9)) do kinds[i] = it.player or it.kind end
return kinds, #hamlet.entities(0, 4, 0, 4, "sheep"), #hamlet.entities(0, 4, 0, 9, "player"),
  hamlet.entity(sheep).variant""",
        tend="""
local most = hamlet.entity(cow).max_health
hamlet.hurt(cow, 3)
hamlet.heal(cow, 1)
hamlet.name_entity(cow, "Daisy")
hamlet.move_entity(cow, 5000.5, 4, 0.5, 90)
hamlet.hurt(sheep, 200)
local it = hamlet.entity(tostring(cow))
return most - it.health, it.x, it.yaw, why(hamlet.entity(sheep)), #hamlet.creatures("sheep")""",
        back="""
cow = hamlet.creatures("cow")[1].id
return why(hamlet.hurt(cow, 1)), hamlet.move_entity(cow, 2, 4, 2), hamlet.entity(cow).active""",
        remove="return hamlet.remove_entity(cow), why(hamlet.remove_entity(cow))",
        wrong="""
return why(hamlet.summon("yeti", 0, 4, 0)), why(hamlet.summon("cow", 0, 300, 0)),
  why(hamlet.summon("cow", 0, 4, 0, {variant = "plaid"})),
  why(hamlet.summon("cow", 0, 4, 0, {name = ("x"):rep(32)})),
  mistake(hamlet.summon, "cow", 0, 4, 0, {nmae = "x"}),
  mistake(hamlet.summon, "cow", 0, 4, 0, {data = ("x"):rep(5000)}),
  why(hamlet.entities(0, 4, 0, 999)), why(hamlet.hurt("1", 1)), why(hamlet.hurt(cow, -1))""",
        crowd="""
local count = 0
while hamlet.summon("cow", 900, 4, 900) do count = count + 1 end
return count, why(hamlet.move_entity(hamlet.summon("cow", 0, 4, 0), 900, 4, 900))""",
    )
    ada = server.join("ada")
    ada.do("sync")
    assert step(server, "make") == [["ada", "cow", "sheep"], 0, 1, "black"]
    assert step(server, "tend") == [2, 5000.5, 90, "there is no such entity", 0]
    ada.finish()
    server.kill()

    server = home.serve("--plugins", "plugins")
    assert (creatures(server), creatures(server, 5000)[0]["name"]) == ([], "Daisy")
    ada = server.join("ada")
    ada.do("sync")
    assert step(server, "back") == ["its land does not tick", True, True]
    eventually(lambda: ada.do("entities")["entities"])
    assert step(server, "remove") == [True, "there is no such creature"]
    eventually(lambda: not ada.do("entities")["entities"])
    reasons = ["no such kind", "outside the world", "no such variant", "at most 31 bytes"]
    reasons += ['no key "nmae"', "larger than 4096", "radius", "nobody of that name", "from 0"]
    for reason, got in zip(reasons, step(server, "wrong"), strict=True):
        assert reason in got
    assert creatures(server) == []
    assert step(server, "crowd") == [128, "a chunk holds at most 128 creatures"]


def test_handlers_remove_move_and_kill_creatures_that_the_rules_are_at_work_on(home):
    server = start(
        home,
        *SURVIVAL,
        top="""
hamlet.on("damage", {creature = "chicken"}, function(event)
  event.amount = 100
  hamlet.remove_entity(event.entity)
end)
hamlet.on("damage", {creature = "cow"}, function(event)
  hamlet.move_entity(event.entity, 5000, 4, 0)
end)
hamlet.on("use_creature", function(event) hamlet.hurt(event.entity, 200, event.player) end)
hamlet.on("death", function(event) died = event.creature end)
hamlet.on("damage", function(event)
  if not event.attacker_entity then return end
  for _, it in ipairs(hamlet.creatures("zombie")) do hamlet.remove_entity(it.id) end
  hamlet.teleport("ada", -5000, 4, 0)
end)""",
        zombies='for _ = 1, 5 do hamlet.summon("zombie", 2, 4, 0) end',
        left='return #hamlet.creatures("zombie")',
    )
    ada = server.join("ada")
    for kind, deed in (("chicken", "attack"), ("cow", "attack"), ("pig", "interact")):
        [entity] = server.do(f"summon {kind} 3.5 4 0.5")["ids"]
        eventually(lambda: ada.do("entities")["entities"])
        ada.do(f"{deed} {entity}")
        assert creatures(server) == []
        eventually(lambda: not ada.do("entities")["entities"])
    assert [it["kind"] for it in creatures(server, 5000)] == ["cow"]
    dropped = str(ada.do("ground")) + str(ada.do("inventory"))
    assert ("pork" in dropped, "chicken" in dropped) == (True, False)
    step(server, "zombies")
    eventually(lambda: server.do("player ada")["pos"][0] == -5000)
    assert step(server, "left") == [0]


def test_players_are_hurt_healed_fed_pushed_and_come_back_where_a_mod_says(home):
    steps = {
        "body": """
local spared = why(hamlet.hurt("ada", 5))
hamlet.set_mode("ada", "survival")
hamlet.hurt("ada", 9)
hamlet.heal("ada", 2)
hamlet.feed("ada", -12)
hamlet.set_respawn("ada", 300, 20, 300)
local it = hamlet.player("ada")
return spared, it.mode, it.health, it.food, it.facing, why(hamlet.set_mode("ada", "god"))""",
        "push": 'return why(hamlet.push("ada", 99, 0, 0)), hamlet.push("ada", 0, 8, 12)',
        "kill": 'return hamlet.hurt("ada", 20)',
    }
    server = start(home, **steps)
    ada = server.join("ada")
    ada.do("walk 2.5 0.5")
    assert step(server, "body") == [
        *("ada cannot be hurt just now", "survival", 13, 8, "east"),
        "a mode is survival or creative",
    ]
    assert step(server, "push") == ["a speed is from -60 to 60 blocks a second", True]
    eventually(lambda: ada.do("where")["pos"][2] > 2)
    ada.finish()
    server.finish()

    server = start(home, **steps)
    ada = server.join("ada")
    ada.do("sync")
    assert step(server, "kill") == [True]
    eventually(lambda: ada.do("where")["pos"] == [300.5, 4, 300.5])
    assert server.do("player ada")["health"] == 20


OBEY = """
answer, outcomes = nil, {}
hamlet.behaviour("obey", function(dog, settings)
  seen = {dog.kind, settings}
  outcomes[dog.outcome or "none"] = true
  return answer
end)"""


def test_a_behaviour_walks_follows_attacks_waits_and_lets_the_next_one_act(home):
    listed = '  - obey: {range: 8, Loud: True, call: "7"}\n  - wander\n'
    home.write("content/creatures/dog.yaml", DOG + listed)
    server = start(
        home,
        *CONTENT,
        *SURVIVAL,
        top=OBEY,
        walk='answer = {walk_to = {9, 4, 9}, run = true} hamlet.summon("dog", 0, 4, 9)',
        outcomes="return outcomes, seen",
        follow='answer = {follow = "ada"}',
        attack='answer = {attack = "ada", damage = 7}',
        lose='answer = {follow = "nobody"}',
        stay="answer = {wait = 3600}",
        wrong="answer = {wlak_to = {0, 4, 0}}",
    )

    def dog():
        return creatures(server)[0]["pos"]

    ada = server.join("ada")
    server.do("fill 4 4 6 4 5 12 stone")
    step(server, "walk")
    eventually(lambda: "arrived" in step(server, "outcomes")[0])
    assert [int(axis) for axis in dog()] == [9, 4, 9]
    assert step(server, "outcomes")[1] == ["dog", {"range": 8, "loud": True, "call": "7"}]
    step(server, "follow")
    eventually(lambda: max(dog()[0], dog()[2]) < 3.5)
    step(server, "attack")
    eventually(lambda: ada.do("vitals")["health"] <= 14)
    step(server, "lose")
    eventually(lambda: "lost" in step(server, "outcomes")[0])
    ada.stand(-9, 4, -9)
    step(server, "stay")
    server.do("tick 40")
    stayed = dog()
    server.do("tick 600")
    assert dog() == stayed
    server.do("reload")  # after which it answers nothing
    eventually(lambda: dog() != stayed)
    step(server, "wrong")
    eventually(lambda: 'an answer has no key "wlak_to"' in server.log())


def test_slow_thinkers_take_turns_and_leave_time_for_timers_and_other_mods(home):
    home.write("content/creatures/sloth.yaml", DOG + "  - brood\n")
    home.write("content/creatures/dog.yaml", DOG + "  - obey\n")
    home.write(
        "plugins/a_slow.lua",
        """
local asked, thinkers, in_tick, most_in_tick = {}, 0, 0, 0
hamlet.behaviour("brood", function(it)
  thinkers, in_tick = thinkers + (asked[it.id] and 0 or 1), in_tick + 1
  asked[it.id] = true
  for _ = 1, 1e6 do end
  return {wait = 0}
end)
hamlet.every(0.05, function()
  most_in_tick, in_tick = math.max(most_in_tick, in_tick), 0
end)
hamlet.command("load", "admin", "Tells", function()
  return thinkers .. " " .. most_in_tick
end)""",
    )
    server = start(home, *CONTENT, top=OBEY, seen="return seen")
    server.join("ada").do("sync")
    for x, z in ((x, z) for x in (-24, -8, 8, 24) for z in (-8, 8)):
        server.do(f"summon sloth {x} 4 {z} 125")
    eventually(lambda: int(answer(server, "load").split()[0]) > 150)
    server.do("summon dog 0 4 0")
    eventually(lambda: step(server, "seen")[0])
    assert 0 < int(answer(server, "load").split()[1]) < 100


def test_a_behaviour_that_is_undefined_or_defined_twice_stops_the_start(home):
    def refusal():
        flags = (*FLAT, *CONTENT, "--plugins", "plugins", "--bind", "127.0.0.1", "--port", 0)
        return home.refusal(2, "serve", "--world", "world", *flags)

    home.write("content/creatures/dog.yaml", DOG + "  - flee\n  - obey\n")
    home.write("plugins/one.lua", "")
    assert "dog.yaml:7: no mod defines the behaviour obey" in refusal()
    home.write("plugins/one.lua", OBEY)
    home.write("plugins/two.lua", OBEY)
    assert "two.lua:3: the behaviour obey is already defined, by one" in refusal()

    home.write("plugins/two.lua", mod())
    server = home.serve(*FLAT, *CONTENT, "--plugins", "plugins")
    home.write("plugins/one.lua", "")
    assert "no mod defines the behaviour obey" in server.ask("reload")["message"]


def test_the_examples_of_the_manual_work_as_one_mod(home):
    manual = (ROOT / "docs/lua-world.md").read_text()
    for name, text in re.findall(r"`(creatures/\w+\.yaml)`:\n\n```yaml\n(.*?)```", manual, re.S):
        home.write(f"mods/manual/{name}", text)
    home.write("mods/manual/init.lua", "".join(re.findall(r"```lua\n(.*?)```", manual, re.S)))
    home.write("mods/manual/mod.yaml", "version: 1.0.0\n")
    server = home.serve(*FLAT, "--mods", "mods")
    ada = server.join("ada")
    server.do("role ada admin")
    server.do("summon pet 0 4 10")
    eventually(lambda: creatures(server)[1]["pos"][2] < 4)
    assert creatures(server)[0]["name"] == "Mo"
    for command in ("forge", "whose", "stock"):
        ada.do(f"say /{command}")
    assert "ada" in heard(ada)
    assert server.do("contents 0 6 0")["items"] == {"bread": 8, "iron_pickaxe": 1}
    ada.do("say /island")
    eventually(lambda: server.do("player ada")["pos"] == [2002.5, 63, 2002.5])
    assert server.block(2002, 62, 2002) == "grass"
