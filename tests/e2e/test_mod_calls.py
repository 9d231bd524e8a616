"""Calls between mods, tracebacks, and what each mod costs."""

import re
import socket
import urllib.request

from plugin_kit import PING, answer, heard, lines_with, needs_signals, serve, steps
from programs import FLAT, eventually

BANK = """local accounts = {ada = {coins = 5}}
local function check(amount) if amount < 0 then error("a negative amount") end end
hamlet.export("pay", function(name, amount)
  check(amount)
  accounts[name].coins = accounts[name].coins + amount
  return accounts[name], nil, hamlet.caller()
end)
hamlet.export("spin", function() while true do end end)
hamlet.export("hang", function() xpcall(error, function() while true do end end) end)
hamlet.export("back", function() return hamlet.call(hamlet.caller(), "anything") end)
hamlet.export("closure", function() return print end)
hamlet.export("say", function(text) hamlet.say(text) return hamlet.store.set("said", text) end)
hamlet.export("fail", function(text) error(text) end)
"""


def test_a_call_copies_its_values_and_an_error_names_both_mods(home):
    tries = steps(
        pay='local account, gap, who = hamlet.call("bank", "pay", "ada", 2)'
        " local coins = account.coins account.coins = 99 return coins, gap, who, hamlet.caller()",
        negative='hamlet.call("bank", "pay", "ada", -1)',
        absent='hamlet.call("mint", "pay")',
        unknown='hamlet.call("bank", "rob")',
        back='hamlet.call("bank", "back")',
        closure='hamlet.call("bank", "closure")',
        cyclic='local t = {} t.t = t hamlet.call("bank", "pay", t)',
    )
    server = serve(home, bank=BANK, shop=tries)
    assert [answer(server, "try pay") for _ in range(2)] == ["7 nil shop nil", "9 nil shop nil"]
    for step, words in {
        "negative": "shop called pay of the mod bank: bank.lua:2: a negative amount",
        "absent": "no mod of that name",
        "unknown": "exports nothing of that name",
        "back": "bank called anything of the mod shop: that mod is in the middle of a call",
        "closure": "a function is no plain data",
        "cyclic": "none holds itself",
    }.items():
        assert words in server.ask(f"try {step}")["message"]
    assert answer(server, "try pay") == "11 nil shop nil"


@needs_signals
def test_a_callees_runaway_ends_the_chain_and_only_what_cannot_be_interrupted_is_stopped(home):
    tries = steps(
        spin='while true do pcall(hamlet.call, "bank", "spin") end',
        hang='while true do pcall(hamlet.call, "bank", "hang") end',
        pay='return hamlet.call("bank", "pay", "ada", 1).coins',
    )
    server = serve(home, bank=BANK, shop=tries + PING)
    assert "ran for more than 50 ms" in server.ask("try spin")["message"]
    assert lines_with(server, "plugin bank: bank.lua:8: ran for more than 50 ms")
    assert answer(server, "try pay") == "6"
    assert "ran for more than 50 ms" in server.ask("try hang")["message"]
    assert server.do("status")["plugins_stopped"] == ["bank"]
    assert "it is stopped until `reload`" in server.ask("try pay")["message"]
    assert answer(server, "ping") == "pong"


def test_a_chain_has_at_most_eight_mods(home):
    link = 'hamlet.export("go", function(n) return n == 0 or hamlet.call("m%d", "go", n - 1) end)'
    chain = {f"m{i}": link % (i + 1) for i in range(1, 10)}
    tries = steps(fits='return hamlet.call("m1", "go", 6)', deep='hamlet.call("m1", "go", 7)')
    server = serve(home, start=tries, **chain)
    assert answer(server, "try fits") == "true"
    assert "at most 8 mods" in server.ask("try deep")["message"]


def test_mods_call_their_needs_as_they_start_and_new_ones_after_a_reload(home):
    home.write("mods/art/mod.yaml", "version: 1\nneeds: [zoo]\n")
    home.write(
        "mods/art/init.lua", 'local got = hamlet.call("zoo", "age")\n' + steps(got="return got")
    )
    home.write("mods/zoo/mod.yaml", "version: 1\n")
    home.write("mods/zoo/init.lua", 'hamlet.export("age", function() return "old" end)')
    server = home.serve(*FLAT, "--mods", "mods")
    assert answer(server, "try got") == "old"
    home.write("mods/zoo/init.lua", 'hamlet.export("age", function() return "new" end)')
    server.do("reload")
    assert answer(server, "try got") == "new"
    home.write("mods/art/mod.yaml", "version: 1\n")
    assert "list it under needs" in server.ask("reload")["message"]


def test_muting_and_privacy_carry_over_into_the_callee(home):
    relay = """
    hamlet.on("chat", function(event) hamlet.call("bank", "say", "relayed " .. event.text) end)
    hamlet.on("join", function(event) stored = hamlet.call("bank", "say", "greeted") end)
    hamlet.command("login", "guest", "", function(call) hamlet.call("bank", "fail", call.text) end)
    """
    server = serve(home, bank=BANK, relay=relay + steps(stored="return stored"))
    ada, _, cy = (server.join(name) for name in ("ada", "bo", "cy"))
    assert "greeted" in heard(cy)
    assert answer(server, "try stored") == "true"
    ada.do("say /msg bo swordfish")
    assert ada.ask("say /login swordfish")["error"] == "plugin_failed"
    server.do("reload")
    assert answer(server, "try stored") == "nil"
    assert not [line for line in heard(cy) if "swordfish" in line or line == "greeted"]
    assert not lines_with(server, "swordfish")
    assert lines_with(server, "traceback: bank.lua:13, from relay.lua:4")


def test_a_traceback_goes_through_files_coroutines_and_mods(home):
    home.write("plugins/bank.lua", BANK)
    home.write("mods/shop/mod.yaml", "version: 1\n")
    home.write(
        "mods/shop/till.lua",
        'local till = {}\nfunction till.refund() hamlet.call("bank", "pay", "ada", -1) end\n'
        "return till",
    )
    home.write(
        "mods/shop/init.lua",
        """local till = require("till")
        local function work() till.refund() end
        hamlet.command("wrapped", "admin", "", function() coroutine.wrap(work)() end)
        hamlet.command("resumed", "admin", "", function()
          assert(coroutine.resume(coroutine.create(work))) end)
        hamlet.command("other", "admin", "", function() coroutine.resume(coroutine.create(work))
          local function deep(n) return 1 + (n > 0 and deep(n - 1) or {}) end deep(99) end)
        """,
    )
    server = home.serve(*FLAT, "--mods", "mods", "--plugins", "plugins")
    for command in ("wrapped", "resumed", "other"):
        assert server.ask(command)["error"] == "plugin_failed"
    traces = [line.split("; traceback: ")[1] for line in lines_with(server, "; traceback")]
    inner = "bank.lua:2 in check, from bank.lua:4, from shop/till.lua:2 in refund, from "
    assert traces[:2] == [f"{inner}shop/init.lua:2, from shop/init.lua:{n}" for n in (3, 5)]
    assert traces[2] == ", from ".join(["shop/init.lua:7 in deep"] * 12) + ", and so on"


def test_a_wrapped_coroutine_yields_and_closes_as_in_lua(home):
    tries = steps(
        yields="local f = coroutine.wrap(function(a) return coroutine.yield(a + 1, nil) * 2 end)"
        " local b, gap = f(1) return b, gap, f(4), (pcall(f))",
        closes="local closed = false local f = coroutine.wrap(function() local _ <close> ="
        " setmetatable({}, {__close = function() closed = true end}) error({7}) end)"
        " local _, cause = pcall(f) return cause[1], closed",
    )
    server = serve(home, threads=tries)
    assert answer(server, "try yields") == "2 nil 8 false"
    assert answer(server, "try closes") == "7 true"


def test_status_and_metrics_give_each_mods_own_cost(home):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    shop = "big = ('x'):rep(2 << 20)\n" + steps(spin='hamlet.call("bank", "spin")')
    server = serve(home, "--metrics-port", port, bank=BANK, shop=shop)
    server.ask("try spin")
    bank, shop = server.do("status")["mod_costs"]
    assert [(it["mod"], it["calls"], it["failures"]) for it in (bank, shop)] == [
        ("bank", 2, 1),
        ("shop", 2, 1),
    ]
    assert bank["ms_total"] >= 40
    assert bank["ms_per_tick"] > 0
    assert shop["memory_kib"] >= 2048 > bank["memory_kib"]
    words = home.run("ctl", "--world", server.world, "status").stdout
    assert re.search(r"\nThe mod bank takes [\d.]+ ms a tick .* 2 calls and 1 failure.\nThe", words)

    def metrics():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return opener.open(f"http://127.0.0.1:{port}/metrics").read().decode()

    eventually(lambda: 'hamlet_mod_failures_total{mod="bank"} 1\n' in metrics())
    assert float(re.search(r'mod_seconds_total{mod="bank"} (\S+)', metrics())[1]) >= 0.04
