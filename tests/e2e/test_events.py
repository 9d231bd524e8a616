"""Filters, reasons and outcomes, and the events of blocks, items and commands."""

import re

import pytest
from event_kit import FAILED, PLAIN, at, cell, items, notes, refusal, serve_noting
from plugin_kit import heard, lines_with
from programs import FLAT, ROOT, eventually

PEDLAR = "model: villager\nsize: [0.6, 1.8]\nhealth: 20\nspeed: [2, 3]\nbehaviours: [trade]\n"


def own_content(home):
    home.write("own/blocks/own.yaml", "button: {tiles: stone, tags: [usable]}\n")
    home.write("own/items/own.yaml", "wand: {tile: stick, tags: [usable]}\n")
    home.write("own/creatures/pedlar.yaml", PEDLAR)
    home.write(
        "own/trades/own.yaml", "ore: {by: pedlar, takes: {iron_ore: 3}, gives: {coin: 2}, stock: 4}"
    )
    return "--content", "own"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('"digg"', "there is no event 'digg'; there are join, chat,"),
        ('"dig", {block = "rubby"}', "there is no block rubby"),
        ('"dig", {block = {"stone", "#dors"}}', "no block has the tag #dors"),
        ('"dig", {block = {}}', "the filter's block is a name, or a list of names"),
        ('"dig", {blocks = "stone"}', "a filter has no key blocks"),
        ('"craft", {item = "wand"}', "there is no item wand"),
        ('"death", {creature = "cat"}', "there is no creature cat"),
        ('"chat", {creature = "cow"}', "the event chat has no creature to filter by"),
        ('"enter", {region = "pit"}', "there is no region pit; make it first"),
        ('"random_tick"', "the event random_tick needs a filter"),
    ],
)
def test_a_mistake_in_a_subscription_stops_the_start(home, call, cause):
    home.write("plugins/own.lua", f"\nhamlet.on({call}, function() end)")
    result = home.run("serve", "--bind", "127.0.0.1", "--port", 0, *FLAT, "--plugins", "plugins")
    assert result.returncode == 2
    assert f"own.lua:2: {cause}" in result.stderr


def test_filters_choose_by_name_state_tag_item_and_region(home):
    server = serve_noting(
        home,
        """
        hamlet.region("east", 3, 0, -9, 9, 9, 9)
        local function noting(why) return function() note({why = why}) end end
        hamlet.on("dig", {block = "Log"}, noting("name"))
        hamlet.on("dig", {block = "log[axis=x]"}, noting("state"))
        hamlet.on("dig", {block = {"sand", "#logs"}}, noting("list"))
        hamlet.on("dig", {block = "sand", item = "stick"}, noting("both"))
        hamlet.on("dig", {region = "east"}, noting("region"))
        """,
        *("--mode", "creative"),
    )
    ada = server.join("ada")

    def digging(x, block):
        server.do(f"setblock {x} 4 0 {block}")
        ada.do("sync")
        ada.do(f"dig {x} 4 0")
        return [note["why"] for note in notes(server)]

    assert digging(2, "stone") == []
    assert digging(2, "log[axis=y]") == ["name", "list"]
    assert digging(2, "log[axis=x]") == ["name", "state", "list"]
    assert digging(3, "sand") == ["list", "region"]
    server.do("give ada stick")
    assert digging(2, "sand") == ["list", "both"]


def test_only_a_reason_that_was_written_for_the_player_is_shown(home):
    server = serve_noting(
        home,
        """
        local answers = {
          own = function() return false, "Not today" end,
          long = function() return false, ("é"):rep(200) .. "\\n" end,
          plain = function() return false end,
          host = function() return hamlet.take("ada", "coal") end,
          broken = function() error("secret") end,
          odd = function(event) event.text = {} end,
        }
        hamlet.on("chat", function(event) return answers[event.text](event) end)
        """,
    )
    ada = server.join("ada")
    said = [
        refusal(ada, f"say {text}") for text in ("own", "long", "plain", "host", "broken", "odd")
    ]
    assert said == ["Not today", "é" * 128, PLAIN, PLAIN, FAILED, FAILED]
    assert lines_with(server, "event.text: wanted a string, not a table")


def test_chat_is_rewritten_in_load_order_wherever_it_goes(home):
    home.write(
        "plugins/a.lua", 'hamlet.on("chat", function(e) e.text = e.text:gsub("rat", "cat") end)'
    )
    server = serve_noting(home, 'hamlet.on("chat", function(e) e.text = e.text:upper() end)')
    ada, bo = server.join("ada"), server.join("bo")
    ada.do("say a rat")
    ada.do("say /msg bo my rat")
    assert heard(bo)[-2:] == ["A CAT", "(privately) MY CAT"]
    server.do("setblock 2 4 0 sign")
    ada.do("sync")
    ada.do(r'sign 2 4 0 "no\nrats here"')
    assert bo.do("sign 2 4 0")["text"] == "NO\nCATS HERE"


def test_the_drops_of_a_dig_can_be_changed(home):
    server = serve_noting(
        home,
        """
        hamlet.on("dig", {block = "dirt"}, function(event)
          note(event)
          event.drops.coal = 70
        end)
        hamlet.on("dig", {block = "dirt"}, function(e) e.drops.dirt = e.drops.dirt * 2 end)
        hamlet.on("dig", {block = "torch"}, function(event) event.drops = {stick = 1} end)
        hamlet.on("dig", {block = "sand"}, function(event) event.drops = {rubby = 1} end)
        """,
    )
    ada = server.join("ada")
    for line in ("2 4 0 dirt", "2 5 0 torch", "-2 4 0 sand"):
        server.do(f"setblock {line}")
    ada.do("sync")
    ada.do("dig 2 4 0")
    assert notes(server) == [
        {"player": "ada", **at(2, 4, 0), "block": "dirt", "drops": {"dirt": 1}}
    ]
    assert items(ada) == {"dirt": 2, "coal": 70, "stick": 1}
    assert refusal(ada, "dig -2 4 0") == FAILED
    assert lines_with(server, "event.drops: there is no item rubby")


def test_a_handler_gives_a_block_a_use_or_takes_it_over(home):
    server = serve_noting(
        home,
        """
        hamlet.on("use", note)
        hamlet.on("use", {block = "glass"}, function() hamlet.set_block(-2, 4, 0, "stone") end)
        hamlet.on("use", {block = "#doors"}, function(event)
          event.handled = event.item == nil
          if event.item == "coal" then return false, "Locked" end
        end)
        hamlet.on("hammer", {block = "stone"}, note)
        hamlet.on("hammer", {block = "log"}, function() return false, "Hands off" end)
        """,
        *own_content(home),
    )
    ada = server.join("ada")
    for line in ("2 4 0 button", "-2 4 0 glass", "0 4 2 door", "0 4 -2 log"):
        server.do(f"setblock {line}")
    ada.do("sync")
    assert ada.do("use 2 4 0")["block"] == "button"
    (used,) = notes(server)
    assert used.pop("face") in ("up", "west")
    assert used == {"player": "ada", **at(2, 4, 0), "block": "button", "handled": False}
    assert ada.do("use -2 4 0")["block"] == "stone"
    assert ada.ask("use -2 4 0")["error"] == "no_use"
    assert "open=false" in ada.do("use 0 4 2")["block"]
    for item in ("coal", "stick", "hammer"):
        server.do(f"give ada {item}")
    assert refusal(ada, "use 0 4 2") == "Locked"
    ada.do("hold stick")
    assert "open=true" in ada.do("use 0 4 2")["block"]
    notes(server)
    ada.do("hammer -2 4 0 up")
    assert notes(server)[0]["item"] == "hammer"
    assert refusal(ada, "hammer 0 4 -2 up") == "Hands off"
    (warning,) = lines_with(server, "no click will reach")
    assert "own.lua:20: no click will reach this handler of use: give the block `tags" in warning


def test_an_item_is_used_on_a_block_on_nothing_and_on_a_creature(home):
    server = serve_noting(
        home,
        """
        hamlet.on("use_item", {item = "wand"}, note)
        hamlet.on("use_item", {item = "wooden_hoe"}, function(e) hamlet.take(e.player, e.item) end)
        hamlet.on("use_creature", {creature = "pedlar"}, function(event)
          note(event)
          event.handled = true
        end)
        """,
        *own_content(home),
    )
    ada = server.join("ada")
    server.do("give ada wand")
    ada.do("sync")
    ada.do("apply 2 3 0")
    ada.do("wield")
    server.do("area add yard 2 0 3 1")
    ada.do("apply 2 3 0")
    on_nothing = {"player": "ada", "item": "wand", "handled": False}
    on_grass = {**on_nothing, **at(2, 3, 0), "block": "grass", "face": "up"}
    assert notes(server) == [on_grass, on_nothing, on_nothing]

    (pedlar,) = server.do("summon pedlar 0.5 4 -1.5")["ids"]
    ada.do(f"interact {pedlar}")
    assert notes(server) == [{**on_nothing, **at(0, 4, -2), "entity": pedlar, "creature": "pedlar"}]
    assert ada.ask("trades")["error"] == "no_window"

    server.do("give ada wooden_hoe")
    ada.do("hold wooden_hoe")
    assert ada.ask("apply -2 3 0")["error"] == "no_item"
    assert server.block(-2, 3, 0) == "grass"


def test_crafts_and_trades_are_asked_and_then_checked_again(home):
    server = serve_noting(
        home,
        """
        local function judge(event)
          note(event)
          local _, count = next(event.takes)
          if count == 2 or count == 6 then return false, "Not so many" end
          if count == 1 then return end
          hamlet.take("ada", event.entity and "iron_ore" or "log", 2)
        end
        hamlet.on("craft", {item = "planks"}, judge)
        hamlet.on("trade", {creature = "pedlar"}, judge)
        """,
        *own_content(home),
    )
    ada = server.join("ada")
    server.do("give ada log 5")
    server.do("give ada iron_ore 10")
    assert ada.ask("craft planks 6")["error"] == "no_item"
    ada.do("craft planks")
    made = {"recipe": "planks", "item": "planks", "count": 4, "takes": {"#logs": 1}}
    assert notes(server) == [{"player": "ada", **made}]
    assert refusal(ada, "craft planks 2") == "Not so many"
    assert ada.ask("craft planks 3")["error"] == "no_item"
    (pedlar,) = server.do("summon pedlar 0.5 4 -1.5")["ids"]
    ada.do(f"interact {pedlar}")
    assert refusal(ada, "trade 0 2") == "Not so many"
    assert ada.ask("trade 0 3")["error"] == "no_item"
    ada.do("trade 0")
    assert notes(server)[-1].items() >= {"entity": pedlar, "item": "coin", "count": 2}.items()
    assert items(ada) == {"log": 2, "planks": 4, "iron_ore": 3, "coin": 2}


def test_drops_and_pick_ups_can_be_refused_and_double_nothing(home):
    server = serve_noting(
        home,
        """
        local is_open = false
        hamlet.command("unlock", "admin", "", function() is_open = true end)
        hamlet.on("drop", {item = "coal"}, note)
        hamlet.on("drop", {item = "stick"}, function() return false, "Keep it" end)
        hamlet.on("drop", {item = "log"}, function(e) hamlet.take(e.player, e.item, e.count) end)
        hamlet.on("pick_up", function(event)
          if not is_open then return false, "Not yours" end
          note(event)
          if event.player == "bo" then hamlet.teleport("bo", 900, 4, 900) end
        end)
        """,
    )
    ada = server.join("ada")
    ada.stand(9, 4, 0)
    for item in ("coal 5", "stick", "log 2"):
        server.do(f"give ada {item}")
    assert refusal(ada, "drop stick") == "Keep it"
    ada.do("drop log")
    assert ada.do("ground")["piles"] == []
    ada.do("drop coal 3")
    pile = {**at(9, 4, 0), "item": "coal", "count": 3}
    assert notes(server) == [{"player": "ada", **pile}]
    ada.stand(0, 4, 0)
    bo = server.join("bo")
    bo.stand(9, 4, 0)
    eventually(lambda: "Not yours" in heard(bo))
    server.do("unlock")
    eventually(lambda: cell(server, "bo") == [900, 4, 900])
    ada.stand(9, 4, 0)
    assert notes(server, 2) == [{"player": "bo", **pile}, {"player": "ada", **pile}]
    assert (items(ada), items(bo)) == ({"coal": 5, "stick": 1}, {})


def test_commands_are_asked_without_arguments_and_lock_no_admin_out(home):
    server = serve_noting(
        home,
        """
        local is_broken = false
        hamlet.command("login", "guest", "", function() return "in" end)
        hamlet.command("ruin", "admin", "", function() is_broken = true end)
        hamlet.on("command", function(event)
          note(event)
          assert(not is_broken)
          if event.command ~= "login" then return false, "Log in first" end
        end)
        """,
    )
    ada, bo = server.join("ada"), server.join("bo")
    server.do("role bo admin")
    ada.do("say /LOGIN hunter2")
    assert refusal(ada, "say /hamlet:msg bo hello") == "Log in first"
    assert notes(server) == [{"player": "ada", "command": name} for name in ("login", "msg")]
    assert refusal(bo, "say /status") == "Log in first"
    bo.do("say /reload")
    server.do("ruin")
    assert refusal(ada, "say /login x") == FAILED
    assert ada.ask("say /stuck").get("error") != "cancelled"
    bo.do("say /status")


def test_the_manual_names_every_event_and_its_examples_work(home):
    manual = (ROOT / "docs/lua-events.md").read_text()
    for number, example in enumerate(re.findall(r"```lua\n(.*?)```", manual, re.DOTALL)):
        home.write(f"plugins/example{number}.lua", example)
    home.write("own/blocks/gong.yaml", re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    listing = 'print(select(2, pcall(hamlet.on, "?")))'
    server = serve_noting(home, listing, "--content", "own", "--mode", "creative")
    names = lines_with(server, "; there are ")[0].split("; there are ")[1].split(", ")
    tables = manual.split("## The events")[1].split("## Filters")[0]
    assert sorted(re.findall(r"^\| `(\w+)` \|", tables, re.MULTILINE)) == sorted(names)

    ada, bo = server.join("ada"), server.join("bo")
    for line in ("place 2 4 0 chest", "place -2 4 0 gong", "place 0 4 2 cobblestone", "use -2 4 0"):
        ada.do(line)
    assert heard(bo)[-1] == "ada strikes the gong"
    assert refusal(bo, "dig 2 4 0") == "This chest is ada's"
    server.do("tick 1200")
    assert server.block(0, 4, 2) == "stone"
    server.do("tp bo 15 4 15")
    eventually(lambda: "Bring a coin" in heard(bo))
    assert not lines_with(server, "no click")
