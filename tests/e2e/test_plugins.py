"""Lua plugins on a real server: what they can do, and what they cannot."""

import re

import pytest
from plugin_kit import PING, answer, heard, serve, steps
from programs import FLAT, ROOT, Bot, eventually


def test_each_event_arrives_once_with_its_fields(home):
    server = serve(
        home,
        ears="""
for name in ("join leave chat dig place form come_apart advancement"):gmatch("%S+") do
  hamlet.on(name, function(e)
    print("event", name, e.player, e.x, e.y, e.z, e.block, e.machine, e.text)
  end)
end""",
    )
    server.do("fill 3 4 -1 5 6 1 coke_brick")
    ada = server.join("ada")
    ada.do("say hello")
    ada.do("place 0 4 2 stone")
    assert ada.ask("place 0 4 0 stone")["ok"] is False  # it would not have happened
    ada.do("hammer 3 5 0 west")
    ada.do("dig 3 5 0")
    ada.finish()
    eventually(lambda: "event leave" in server.log())
    lines = [line.split("event ")[1] for line in server.log().splitlines() if "event " in line]
    assert [line.replace(" nil", "") for line in lines] == [
        "join ada",
        "chat ada hello",
        "place ada 0 4 2 stone",
        "form ada 3 5 0 coke_brick coke_oven",
        "advancement ada coke_oven",
        "dig ada 3 5 0 coke_brick",
        "come_apart ada 3 5 0 coke_oven",
        "leave ada",
    ]


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        ("return false", "does not allow"),
        ("return hamlet.take(e.player, 'coal', 1)", "does not allow"),
        ("error('broken')", "failed"),
    ],
)
def test_a_handler_that_refuses_or_fails_stops_the_action(home, refusal, words):
    texts = {
        name: f'hamlet.on("{name}", function(e) {refusal} end)'
        for name in ("chat", "dig", "place", "form")
    }
    texts["join"] = f'hamlet.on("join", function(e) if e.player == "bo" then {refusal} end end)'
    server = serve(home, **texts)
    server.do("fill 3 4 -1 5 6 1 coke_brick")
    ada = server.join("ada")
    for line in ("say hello", "dig 1 3 0", "place 0 4 2 stone", "hammer 3 5 0 west"):
        reply = ada.ask(line)
        assert (reply["error"], words in reply["message"]) == ("cancelled", True), line
    reply = Bot(server, "bo").joined
    assert (reply["error"], "failed" in reply["message"]) == ("cancelled", words == "failed")
    assert (server.block(1, 3, 0), server.block(0, 4, 2)) == ("grass", "air")
    assert server.ask("machine 3 5 0")["error"] == "no_machine"
    assert heard(ada) == []


def test_nil_and_a_reason_refuses_a_command_too_but_keeps_no_admin_out(home):
    server = serve(home, toll="")
    server.join("ada").finish()
    server.do("role ada admin")
    home.write(
        "plugins/toll.lua",
        """local function pay(e) return hamlet.take(e.player, "coal", 1) end
hamlet.on("join", pay) hamlet.on("place", pay) hamlet.command("pay", "guest", "", pay)""",
    )
    server.do("reload")
    ada = server.join("ada")
    assert ada.ask("say /pay")["message"] == "they have too few"
    server.do("give ada coal 1")
    assert [ada.ask(f"place {x} 4 2 stone")["ok"] for x in (0, 1)] == [True, False]


def test_what_a_handler_changes_is_checked_again(home):
    server = serve(
        home,
        thief="""
hamlet.on("place", function(e) hamlet.take(e.player, "stone", 1) end)
hamlet.on("dig", function(e) hamlet.set_block(e.x, e.y, e.z, "bedrock") end)""",
    )
    ada = server.join("ada")
    server.do("mode ada survival")
    server.do("give ada stone 1")
    ada.do("sync")
    assert ada.ask("place 0 4 2 stone")["error"] == "no_item"
    assert ada.ask("dig 1 3 0")["error"] == "cancelled"
    assert (server.block(0, 4, 2), server.block(1, 3, 0)) == ("air", "bedrock")


@pytest.mark.parametrize(
    ("text", "cause", "makes_world"),
    [
        ("\nend", "guard.lua:2:", False),
        ('hamlet.on("join", print) error("oops")', "guard.lua:1: oops", True),
        ("hamlet.guard()", "guard.lua:1: attempt to call a nil value", True),
        (PING, "the plugin good has a command ping already", True),
        ("while true do end", "guard.lua:1: ran for more than 500 ms", True),
        ("\x1bLua", "guard.lua: attempt to load a binary chunk", False),
        ("print(1)".encode("utf-16"), "guard.lua is in UTF-16", False),
        ("x\u00a0= 1", "no-break space", False),
    ],
)
def test_a_plugin_that_fails_at_the_start_stops_it(home, text, cause, makes_world):
    home.write("plugins/guard.lua", text)
    home.write("plugins/good.lua", PING)
    done = home.run("serve", "--bind", "127.0.0.1", "--port", 0, *FLAT, "--plugins", "plugins")
    assert (done.returncode, "listening" in done.stdout) == (2, False), done
    assert cause in done.stderr.splitlines()[-1]
    assert (home.path / "world").exists() == makes_world
    assert answer(serve(home, guard=""), "ping") == "pong"


def test_a_replaced_connection_leaves_before_the_new_one_joins(home):
    server = serve(
        home,
        door="""hamlet.on("join", function() print("came") end)
hamlet.on("leave", function() print("went") end)""",
    )
    server.join("ada")
    server.join("ada")
    eventually(lambda: server.log().count("door: ") == 3)
    assert re.findall("door: (.*)", server.log()) == ["came", "went", "came"]


def test_a_plugin_that_outlasts_a_failed_reload_sees_its_store(home):
    server = serve(home, b=steps(keys="return #hamlet.store.keys()"))
    home.write("plugins/b.lua", 'hamlet.store.set("k", 1) error("typo")')
    assert not server.ask("reload")["ok"]
    assert answer(server, "try keys") == "1"


def test_pcall_gives_no_more_memory_and_there_is_no_way_out(home):
    server = serve(
        home,
        probe="local kept, mib = {}, ('x'):rep(1024):rep(1024)"
        + steps(
            hoard="return (pcall(function() kept[#kept + 1] = mib .. #kept end))",
            doors="return io, os, package, require, debug, load, loadfile, dofile",
        ),
    )
    assert answer(server, "try doors") == " ".join(["nil"] * 8)
    assert [answer(server, "try hoard") for _ in range(17)] == ["true"] * 14 + ["false"] * 3


def test_blocks_players_items_and_timers(home):
    server = serve(
        home,
        api=steps(
            build="return hamlet.set_block(2, 4, 2, 'log[axis=x]'), hamlet.get_block(2, 4, 2)",
            far="return hamlet.get_block(90000, 4, 0)",
            wrong="return hamlet.set_block(2, 4, 2, {})",
            who="local p = hamlet.player('ADA') return p.name, p.y, p.role, #hamlet.players()",
            trade="return hamlet.give('ada', 'coal', 5), hamlet.take('ada', 'coal', 2),"
            " hamlet.count('ada', 'coal'), hamlet.take('ada', 'coal', 4)",
            ring="local n, id = 0 id = hamlet.every(0.05, function() n = n + 1 hamlet.say('ring')"
            " if n == 2 then hamlet.cancel(id) hamlet.after(0.3, function() hamlet.say('end') end)"
            " end end)",
            boot="return hamlet.kick('ada', 'bed time')",
        ),
    )
    ada = server.join("ada")
    assert answer(server, "try build") == "true log[axis=x]"
    assert answer(server, "try far") == "nil not loaded"
    assert server.ask("try wrong")["error"] == "plugin_failed"
    assert answer(server, "try who") == "ada 4.0 player 1"
    assert answer(server, "try trade") == "5 true 3 nil they have too few"
    assert ada.ask("say /try who")["error"] == "not_allowed"
    server.do("try ring")
    said = []
    eventually(lambda: said.extend(heard(ada)) or "end" in said)
    assert said == ["ring", "ring", "end"]
    assert (ada.block(2, 4, 2), ada.do("inventory")["items"]) == ("log[axis=x]", {"coal": 3})
    server.do("try boot")
    eventually(lambda: ada.ask("sync").get("message") == "bed time")


NOBODY, OUTSIDE = "nil nobody of that name has joined", "nil outside the world"
NO_ITEM, NO_COUNT = "nil there is no such item", "nil a count is a whole number, from 0"
NO_NUMBER = "nil a coordinate is no number"
LONG = "('x'):rep(257)"
WRONG_VALUES = {
    "player('bobb')": NOBODY,
    "player('ada\\0x')": NOBODY,
    "player('')": NOBODY,
    "teleport('bobb', 0, 4, 0)": NOBODY,
    "kick('bobb')": NOBODY,
    "transfer('bobb', 'mines')": NOBODY,
    "give('bobb', 'dirt')": NOBODY,
    "take('bobb', 'dirt')": NOBODY,
    "count('bobb', 'dirt')": NOBODY,
    "tell('bobb', 'hello')": NOBODY,
    "give('ada', 'cheese')": NO_ITEM,
    "give('ada', '')": NO_ITEM,
    "take('ada', 'cheese')": NO_ITEM,
    "count('ada', 'cheese')": NO_ITEM,
    "give('ada', 'dirt', -1)": NO_COUNT,
    "give('ada', 'dirt', 1e30)": NO_COUNT,
    "take('ada', 'dirt', 0.5)": NO_COUNT,
    "take('ada', 'dirt', 'many')": NO_COUNT,
    "set_block(2, 4, 2, 'cheese')": "nil there is no such block",
    f"set_block(2, 4, 2, {LONG})": "nil there is no such block",
    "transfer('ada', 'moon')": "nil the network has no world of that name",
    "get_block(0, -1, 0)": OUTSIDE,
    "get_block(0, 256, 0)": OUTSIDE,
    "get_block(1e30, 4, 0)": OUTSIDE,
    "get_block(0/0, 4, 0)": NO_NUMBER,
    "get_block('north', 4, 0)": NO_NUMBER,
    "set_block(0, -1, 0, 'dirt')": OUTSIDE,
    "set_block(0, 256, 0, 'dirt')": OUTSIDE,
    "teleport('ada', 0, -1, 0)": OUTSIDE,
    "teleport('ada', 1/0, 4, 0)": OUTSIDE,
    "teleport('ada', 'north', 4, 0)": NO_NUMBER,
    f"say({LONG})": "nil a message is one line",
    "tell('ada', ('é'):sub(1, 1))": "nil a message is one line",
    "after(-1, print)": "nil wanted seconds",
    "every('soon', print)": "nil wanted seconds",
    f"store.get({LONG})": "nil a key is one line",
    f"store.set({LONG}, 1)": "nil a key is one line",
    "store.set('k', 1/0)": "nil a value is",
}


def test_what_a_player_could_have_typed_gives_nil_and_a_reason(home):
    calls = {f"s{i}": f"return hamlet.{call}" for i, call in enumerate(WRONG_VALUES)}
    server = serve(
        home,
        api=steps(
            **calls,
            no_number="return hamlet.teleport('ada', tonumber('x'), 4, 0)",
            edges="return hamlet.get_block(0, 0, 0), hamlet.get_block('0', 255.9, -0.5)",
            boot=f"return hamlet.kick('ada', {LONG})",
        ),
    )
    ada = server.join("ada")
    ada.do("sync")
    for step, (call, wanted) in zip(calls, WRONG_VALUES.items(), strict=True):
        assert answer(server, f"try {step}").startswith(wanted), call
    assert "number expected, got nil" in server.ask("try no_number")["message"]
    assert answer(server, "try edges") == "bedrock air"
    assert answer(server, "try boot") == "true"
    eventually(lambda: not server.do("player ada")["online"])


WHERE = """hamlet.on("join", function(e)
  local at = hamlet.player(e.player)
  hamlet.store.set(e.player, ("%.2f %.2f %.2f"):format(at.x, at.y, at.z))
end)
hamlet.command("came", "admin", "", function(call) return hamlet.store.get(call.text) end)"""


def arrival(server, name):
    """The height at which `join` saw the newcomer, which must be where they come to stand."""
    bot = server.join(name)
    bot.do("sync")
    seen = [float(word) for word in answer(server, f"came {name}").split()]
    assert seen == server.do(f"player {name}")["pos"]
    return seen[1]


def test_join_sees_a_newcomer_on_what_was_built_whether_it_is_loaded_or_not(home):
    server = serve(home, where=WHERE)
    assert arrival(server, "ada") == 4
    server.do("setblock 0 99 0 stone")
    assert arrival(server, "bo") == 100
    server.do("setblock 0 120 0 fence")
    server.finish()
    assert arrival(serve(home), "cy") > 120


def test_join_sees_newcomers_on_land_that_is_yet_to_be_made(home):
    home.write("plugins/where.lua", WHERE)
    server = home.serve("--seed", 7, "--spawn-radius", 5000, "--plugins", "plugins")
    assert all(arrival(server, name) < 256 for name in ("ada", "bo", "cy"))


def test_an_item_whose_definition_is_gone_can_be_taken_but_not_given(home):
    home.write("mine/items/a.yaml", "ruby: {tile: coal}\n")
    server = home.serve(*FLAT, "--content", "mine")
    server.join("ada").finish()
    server.do("give ada ruby 3")
    server.finish()
    server = serve(
        home,
        api=steps(
            give="return hamlet.give('ada', 'ruby')", take="return hamlet.take('ada', 'ruby', 2)"
        ),
    )
    assert answer(server, "try give") == "nil there is no such item"
    assert answer(server, "try take") == "true"
    assert server.do("player ada")["items"] == {"ruby": 1}


def test_the_usage_of_a_plugins_command_names_it(home):
    reply = serve(home, game=PING).ask("ping " + "x" * 300)
    assert reply["message"].endswith("; usage: ping [TEXT]")


def test_the_store_survives_a_kill_and_belongs_to_one_plugin(home):
    server = serve(
        home,
        one=steps(
            put="local s = hamlet.store s.set('a', 1 << 62) s.set('b', 'é') s.set('c', false)"
            " s.set('d', 1) s.set('d', nil) s.set('e', 0.1 + 0.2)",
            get="local s = hamlet.store return s.get('a'), s.get('b'), s.get('c'), #s.keys(),"
            " s.get('e') == 0.1 + 0.2",
        ),
        two='hamlet.command("peek", "admin", "", function() return #hamlet.store.keys() end)',
    )
    server.do("try put")
    server.kill()
    server = serve(home)
    assert answer(server, "try get") == f"{1 << 62} é false 4 true"
    assert answer(server, "peek") == "0"
    assert home.tool("check", "--world", "world")["ok"]


def test_reload_takes_up_new_text_and_keeps_what_it_cannot_replace(home):
    server = serve(home, game=PING)
    assert "Answers" in answer(server, "help ping")
    home.write("plugins/game.lua", "\ufeff" + PING.replace("pong", "pang").replace("\n", "\r\n"))
    server.do("reload")
    assert answer(server, "PING") == "pang"
    home.write("plugins/game.lua", "\nend")
    assert "game.lua:2" in home.refusal(2, "check", "--plugins", "plugins")
    assert "game.lua:2" in server.ask("reload")["plugin_failures"][0]
    assert answer(server, "ping") == "pang"
    (home.path / "plugins/game.lua").unlink()
    server.do("reload")
    assert server.ask("ping")["error"] == "unknown_command"
    assert "nowhere" in home.refusal(2, "check", "--plugins", "nowhere")


def test_the_example(home):
    assert home.tool("check", "--plugins", ROOT / "config/plugins")["ok"]
    flags = (*FLAT, "--plugins", ROOT / "config/plugins")
    server = home.serve(*flags)
    ada = server.join("ada")
    kit = ada.do("inventory")["items"]
    assert kit == {"wooden_pickaxe": 1, "wooden_axe": 1, "torch": 8}
    server.kill()
    ada = home.serve(*flags).join("ada")
    assert ada.do("inventory")["items"] == kit
