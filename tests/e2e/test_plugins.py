"""Lua plugins on a real server: what they can do, and what they cannot."""

import re

import pytest
from programs import FLAT, ROOT, Bot, eventually

PING = 'hamlet.command("ping", "player", "Answers", function() return "pong" end)\n'
EVALUATE = """
local steps = {%s}
hamlet.command("try", "admin", "Runs a step", function(call)
  local results = table.pack(steps[call.text]())
  for i = 1, results.n do results[i] = tostring(results[i]) end
  return table.concat(results, " ")
end)
"""


def serve(home, **plugins):
    for name, text in plugins.items():
        home.write(f"plugins/{name}.lua", text)
    return home.serve(*FLAT, "--mode", "creative", "--plugins", "plugins")


def steps(**bodies):
    return EVALUATE % ", ".join(f"{name} = function() {body} end" for name, body in bodies.items())


def answer(server, line):
    return "\n".join(server.do(line)["lines"])


def heard(bot):
    bot.do("sync")
    return [line["text"] for line in bot.do("heard")["lines"]]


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


@pytest.mark.parametrize("refusal", ["return false", "error('broken')"])
def test_a_handler_that_refuses_or_fails_stops_the_action(home, refusal):
    texts = {
        name: f'hamlet.on("{name}", function() {refusal} end)'
        for name in ("chat", "dig", "place", "form")
    }
    texts["join"] = f'hamlet.on("join", function(e) if e.player == "bo" then {refusal} end end)'
    server = serve(home, **texts)
    server.do("fill 3 4 -1 5 6 1 coke_brick")
    ada = server.join("ada")
    for line in ("say hello", "dig 1 3 0", "place 0 4 2 stone", "hammer 3 5 0 west"):
        assert ada.ask(line)["error"] == "cancelled", line
    assert Bot(server, "bo").joined["error"] == "cancelled"
    assert (server.block(1, 3, 0), server.block(0, 4, 2)) == ("grass", "air")
    assert server.ask("machine 3 5 0")["error"] == "no_machine"
    assert heard(ada) == []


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


RUNAWAYS = {
    "loop": ("while true do end", "ran for more than 50 ms"),
    "pcall": ("while true do pcall(function() while true do end end) end", "ran for more"),
    "coroutine": ("coroutine.wrap(function() while true do end end)()", "ran for more"),
    "host": (
        "local s = ('a'):rep(1000):rep(4000) coroutine.wrap(function()"
        " while true do hamlet.player(s) end end)()",
        "ran for more",
    ),
    "pattern": ("('a'):rep(5000):find(('a-'):rep(20) .. 'b')", "ran for more"),
    "finalizer": (
        "setmetatable({}, {__gc = function() while true do end end}) collectgarbage()",
        "ran for more",
    ),
    "memory": ("local s = ('x'):rep(64 << 20)", "used more than"),
    "throw": ("error('out of cheese')", "out of cheese"),
    "table": ("error({})", "not a string"),
    "recursion": ("local function f() return 1 + f() end f()", ""),
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_is_named_refuses_and_is_disabled_while_the_rest_go_on(home, kind):
    body, cause = RUNAWAYS[kind]
    server = serve(home, bad=f'\n\nhamlet.on("chat", function() do {body} end end)', good=PING)
    ada = server.join("ada")
    outcomes = [ada.ask("say hello").get("error") for _ in range(6)]
    assert outcomes == ["cancelled"] * 5 + [None]
    eventually(lambda: "bad is disabled" in server.log())
    assert any("bad.lua:3" in line and cause in line for line in server.log().splitlines())
    assert answer(server, "ping") == "pong"


def test_a_disabled_guard_keeps_refusing_until_it_is_mended(home):
    server = serve(home, guard='hamlet.guard() hamlet.on("dig", function() error("oops") end)')
    ada = server.join("ada")
    assert {ada.ask("dig 1 3 0")["error"] for _ in range(8)} == {"cancelled"}
    home.write("plugins/guard.lua", 'hamlet.on("dig", function() end)')
    assert server.do("reload")["plugins"] == ["guard"]
    ada.do("dig 1 3 0")


def test_a_guard_that_cannot_start_again_still_refuses(home):
    server = serve(
        home,
        guard="""hamlet.guard() assert(not hamlet.store.get("ran")) hamlet.store.set("ran", true)
hamlet.on("dig", function() while true do pcall(function() while true do end end) end end)""",
    )
    ada = server.join("ada")
    assert [ada.ask("dig 1 3 0").get("error") for _ in range(2)] == ["cancelled"] * 2


@pytest.mark.parametrize(
    ("text", "cause", "makes_world"),
    [
        ("\nend", "guard.lua:2:", False),
        ('hamlet.guard() hamlet.on("join", print) error("oops")', "guard.lua:1: oops", True),
        (PING.replace("ping", "stop"), "such a command already", True),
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


def test_a_plugin_that_is_carried_over_sees_its_store_and_gives_up_taken_commands(home):
    server = serve(home, b=PING + steps(keys="return #hamlet.store.keys()"))
    home.write("plugins/a.lua", PING)
    home.write("plugins/b.lua", 'hamlet.store.set("k", 1) error("typo")')
    server.do("reload")
    assert answer(server, "try keys") == "1"
    assert len(server.do("help ping")["lines"]) == 1


def test_pcall_gives_no_more_memory_and_there_is_no_way_out(home):
    server = serve(
        home,
        probe="local kept, mib = {}, ('x'):rep(1024):rep(1024)"
        + steps(
            hoard="return (pcall(function() kept[#kept + 1] = mib .. #kept end))",
            doors="return io, os, package, require, debug, load, loadfile, dofile",
        ),
    )
    home.write("plugins/compiled.lua", "\x1bLua")
    home.write("plugins/stuck.lua", "while true do end")
    assert answer(server, "try doors") == " ".join(["nil"] * 8)
    assert [answer(server, "try hoard") for _ in range(17)] == ["true"] * 14 + ["false"] * 3
    reply = server.do("reload")
    assert reply["plugins"] == ["probe"]
    assert "binary chunk" in reply["plugin_failures"][0]
    assert "stuck.lua:1: ran for more than 500 ms" in reply["plugin_failures"][1]


def test_blocks_players_items_and_timers(home):
    server = serve(
        home,
        api=steps(
            build="return hamlet.set_block(2, 4, 2, 'log[axis=x]'), hamlet.get_block(2, 4, 2)",
            far="return hamlet.get_block(90000, 4, 0)",
            wrong="return hamlet.set_block(2, 4, 2, 'cheese')",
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
    assert server.ask("try give")["error"] == "plugin_failed"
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
    assert "game.lua:2" in server.do("reload")["plugin_failures"][0]
    assert answer(server, "ping") == "pang"
    home.write("plugins/game.lua", PING.replace("ping", "stop"))
    assert "such a command already" in server.do("reload")["plugin_failures"][0]
    (home.path / "plugins/game.lua").unlink()
    server.do("reload")
    assert server.ask("ping")["error"] == "unknown_command"
    assert "nowhere" in home.refusal(2, "check", "--plugins", "nowhere")


def test_the_examples(home):
    assert home.tool("check", "--plugins", ROOT / "config/plugins")["ok"]
    flags = (*FLAT, "--plugins", ROOT / "config/plugins")
    server = home.serve(*flags)
    ada = server.join("ada")
    kit = ada.do("inventory")["items"]
    assert kit == {"wooden_pickaxe": 1, "wooden_axe": 1, "torch": 8}
    assert ada.ask("say /home")["message"] == "use /sethome first"
    ada.stand(30, 4, 30)
    ada.do("say /sethome")
    ada.stand(0, 4, 0)
    server.kill()
    ada = home.serve(*flags).join("ada")
    assert ada.do("inventory")["items"] == kit
    ada.do("say /home")
    ada.do("sync")
    assert ada.do("where")["pos"] == [30.5, 4, 30.5]
    assert ada.ask("say /home")["message"].startswith("wait")
