"""No failure of a plugin opens what it guards, and no player can make it fail for others."""

import pytest
from plugin_kit import PING, answer, heard, lines_with, needs_signals, needs_speed, serve, steps
from programs import Bot, eventually

# The lock is in a variable, so a plugin that was started anew would have lost it.
LOCK = """local locked
hamlet.command("lock", "admin", "", function() locked = true end)
hamlet.on("dig", function() return not locked end)
"""
FOREVER = "while true do end"
OVERRUN = "ran for more than 50 ms"
BACKTRACKS = "('a'):rep(200), ('a-'):rep(20) .. 'b'"
SEARCHES = ("find", "match", "gmatch", "gsub")
RUNAWAYS = {
    "loop": (FOREVER, OVERRUN),
    "pcall": (f"while true do pcall(function() {FOREVER} end) end", OVERRUN),
    "coroutine": (f"coroutine.wrap(function() {FOREVER} end)()", OVERRUN),
    "nested": (
        "coroutine.wrap(function() while true do coroutine.resume(coroutine.create(function()"
        f" while true do pcall(function() {FOREVER} end) end end)) end end)()",
        OVERRUN,
    ),
    "host": (
        "local s = ('a'):rep(1000):rep(4000) coroutine.wrap(function()"
        " while true do hamlet.player(s) end end)()",
        OVERRUN,
    ),
    "find": (f"string.find({BACKTRACKS})", OVERRUN),
    "match": (f"pcall(string.match, {BACKTRACKS})", OVERRUN),
    "gmatch": ("for _ in ('b' .. ('a'):rep(200)):gmatch(('a-'):rep(20) .. 'b') do end", OVERRUN),
    "gsub": (f"string.gsub({BACKTRACKS}, print)", OVERRUN),
    "rep": ("error(#(''):rep(1 << 60) .. ' bytes')", "0 bytes"),
    "move": ("table.move({}, 1, 1 << 60, 1, {})", "too many elements"),
    "memory": ("local s = ('x'):rep(64 << 20)", "used more than 16 MiB"),
    "throw": ("error('out of cheese')", "out of cheese"),
    "table": ("error({})", "not a string"),
    "recursion": ("local function f() return 1 + f() end f()", ""),
}


@pytest.mark.parametrize(
    "kind", [pytest.param(it, marks=[needs_signals] * (it in SEARCHES)) for it in RUNAWAYS]
)
def test_a_runaway_is_named_and_refuses_while_its_plugin_goes_on_as_before(home, kind):
    body, cause = RUNAWAYS[kind]
    handler = f'hamlet.on("chat", function(e) if e.text == "boom" then {body} end end)\n'
    server = serve(home, bad=LOCK + handler + PING)
    server.do("lock")
    ada, bo = server.join("ada"), server.join("bo")
    assert [ada.ask("say boom").get("error") for _ in range(8)] == ["cancelled"] * 8
    assert any(cause in line for line in lines_with(server, "bad.lua:4"))
    bo.do("say hello")
    bo.do("say /ping")
    assert bo.ask("dig 1 3 0")["error"] == "cancelled"
    assert not lines_with(server, "is stopped")


def test_a_search_that_is_tried_first_gives_what_lua_gives(home):
    server = serve(
        home,
        text="local long = ('ab '):rep(3000) .. 'key = 7'"
        + steps(
            find="return long:find('(%a+)%s*=%s*(%d+)', -20)",
            plain="return long:find('b+*', 1, true)",
            gsub="return select(2, long:gsub('%a+%s+', function() end, 5))",
            gmatch="local n = 0 for _ in long:gmatch('%a+%s*') do n = n + 1 end return n",
            wrong="return pcall(string.match, long, 'a*b*(')",
        ),
    )
    assert answer(server, "try find") == "9001 9007 key 7"
    assert answer(server, "try plain") == "nil"
    assert answer(server, "try gsub") == "5"
    assert answer(server, "try gmatch") == "3001"
    assert answer(server, "try wrong") == "false unfinished capture"


def test_failures_switch_nothing_off_and_do_not_flood_the_log(home):
    server = serve(
        home,
        gift="""hamlet.on("place", function(e) assert(e.block ~= "glass") end)
hamlet.command("gift", "player", "", function(call) assert(hamlet.give(call.text, "dirt")) end)""",
    )
    ada, bo = server.join("ada"), server.join("bo")
    for _ in range(10):
        assert ada.ask("say /gift bobb")["error"] == "plugin_failed"
    for _ in range(60):
        assert ada.ask("place 2 4 0 glass")["error"] == "cancelled"
    ada.do("say /gift bo")
    bo.do("place 2 4 0 stone")
    assert 10 <= len(lines_with(server, "gift.lua:")) < 30
    eventually(lambda: " failures)" in server.log())


def test_one_players_typos_hide_no_other_failure(home):
    server = serve(
        home,
        bugs="""local function fail(why) error(why) end
hamlet.on("place", function(e) fail("typo") end)
hamlet.on("dig", function(e) if e.x == 1 then fail("first bug") end
  error("second bug") end)""",
    )
    ada, bo = server.join("ada"), server.join("bo")
    for line in ("dig 1 3 0", "dig 2 3 0"):
        for _ in range(25):
            ada.ask("place 2 4 2 stone")
        bo.ask(line)
    ada.ask("place 2 4 2 stone")
    assert lines_with(server, "bugs.lua:1: first bug")
    assert lines_with(server, "bugs.lua:4: second bug")


def test_a_broken_join_or_chat_lets_an_admin_in_to_mend_it(home):
    server = serve(home, door="")
    for name in ("ada", "cy"):
        server.join(name).finish()
        server.do(f"role {name} admin")
    home.write(
        "plugins/door.lua",
        """hamlet.on("join", error) hamlet.on("chat", error) hamlet.on("dig", error)
hamlet.on("join", function(e) return e.player ~= "cy" end)""",
    )
    server.do("reload")
    assert [Bot(server, name).joined["error"] for name in ("bo", "cy")] == ["cancelled"] * 2
    ada = server.join("ada")
    assert [ada.ask(line)["error"] for line in ("say hello", "dig 1 3 0")] == ["cancelled"] * 2
    home.write("plugins/door.lua", "")
    ada.do("say /reload")
    server.join("bo").do("say hello")


@needs_signals
def test_a_plugin_that_cannot_be_interrupted_is_stopped_and_refuses_until_reload(home):
    hang = f"setmetatable({{}}, {{__gc = function() {FOREVER} end}}) collectgarbage()"
    shadow = 'hamlet.command("players", "guest", "", print) hamlet.on("join", print)'
    server = serve(home, bad=LOCK + shadow + steps(hang=hang), good=PING)
    ada, bo = server.join("ada"), server.join("bo")
    server.do("role ada admin")
    assert server.ask("try hang")["error"] == "plugin_failed"
    assert any("bad is stopped" in line for line in heard(ada))
    assert bo.ask("dig 1 3 0")["error"] == "cancelled"
    assert bo.ask("say /players")["error"] == "plugin_failed"
    assert Bot(server, "cy").joined["error"] == "cancelled"
    bo.do("say /ping")
    assert server.do("status")["plugins_stopped"] == ["bad"]
    home.write("plugins/good.lua", "end")
    reply = server.ask("reload")
    assert (reply["plugins"], reply["plugins_stopped"]) == (["bad", "good"], ["bad"])
    home.write("plugins/good.lua", "")
    server.join("ada").do("say /reload")
    assert server.do("status")["plugins_stopped"] == []
    bo.do("dig 1 3 0")


@pytest.mark.parametrize(
    "files",
    [
        {"lock.lua": "end"},
        {"lock.lua": "error('typo')"},
        {"renamed.lua": "end"},
        {"lock.lua": "", "moved.lua": "error('typo')"},
        {"lock.lua.txt": LOCK},
    ],
)
def test_a_failed_reload_leaves_every_guard_as_it_was(home, files):
    server = serve(home, lock=LOCK)
    server.do("lock")
    (home.path / "plugins/lock.lua").unlink()
    for name, text in files.items():
        home.write(f"plugins/{name}", text)
    reply = server.ask("reload")
    assert list(files)[-1] in reply["message"]
    assert server.join("ada").ask("dig 1 3 0")["error"] == "cancelled"


KEEP = "local mib, keep = ('x'):rep(1024):rep(1024), {} for i = 1, 12 do keep[i] = mib .. i end\n"


@needs_speed
def test_garbage_does_not_count_against_the_memory_limit(home):
    makers = {
        "rep": "('y'):rep(1000):rep(600)",
        "concat": "table.concat({part, part, i})",
        "format": "('%s%s%d'):format(part, part, i)",
        "upper": "part:upper()",
        "gsub": "('aaa'):gsub('a', function() return part .. i end)",
    }
    bodies = {
        name: f"local part = mib:sub(1, 200000) for i = 1, 5 do local s = {maker} end return #keep"
        for name, maker in makers.items()
    }
    server = serve(home, busy=KEEP + steps(**bodies))
    for name in list(makers) * 6:
        assert answer(server, f"try {name}") == "12"


def test_the_remains_of_buffers_do_not_fill_the_memory(home):
    # 15.5 MiB are in use, and each of the 20,000 buffers leaves about 100 bytes for a finalizer.
    fill = "for i = 13, 14 do keep[i] = mib .. i end keep[15] = mib:sub(1, 1 << 19)"
    churn = "local s = mib:sub(1, 1100) for i = 1, 500 do s:rep(1) end return #keep"
    server = serve(home, busy=KEEP + fill + steps(churn=churn))
    assert {answer(server, "try churn") for _ in range(40)} == {"15"}


def test_a_plugin_whose_memory_is_full_refuses(home):
    hoard = "for size = 20, 4, -1 do pcall(function() while true do"
    hoard += " keep = {keep, mib:sub(1, 1 << size)} end end) end"
    guard = 'hamlet.on("dig", function() local copy = mib .. "x" end)'
    server = serve(home, full=KEEP + guard + steps(hoard=hoard))
    ada = server.join("ada")
    ada.do("dig 1 3 0")
    server.ask("try hoard")
    assert {ada.ask("dig 2 3 0")["error"] for _ in range(8)} == {"cancelled"}


def test_busy_timers_get_a_fifth_of_the_ticks_and_starve_nobody(home):
    busy = f"hamlet.every(0.05, function() print('ran') {FOREVER} end)"
    clock = """local ticks = 0
hamlet.every(0.05, function() ticks = ticks + 1 if ticks == 100 then print("rang") end end)"""
    guard = 'hamlet.on("dig", function(e) return e.x ~= 1 end)'
    server = serve(home, **{f"busy{i}": busy + guard for i in range(5)}, clock=clock, guard=guard)
    ada = server.join("ada")
    assert ada.ask("dig 1 3 0")["error"] == "cancelled"
    for line in ("dig 2 3 0", "place 2 3 0 stone") * 5:
        ada.do(line)
    eventually(lambda: "rang" in server.log())
    runs = [server.log().split("rang")[0].count(f"busy{i}: ran\n") for i in range(5)]
    # 100 ticks pay for 20 runs of 50 ms, and the credit for about 10 more.
    assert sum(runs) <= 35
    assert min(runs) >= 2


def test_a_player_who_spends_their_time_is_refused_alone(home):
    server = serve(
        home,
        slow=f"""hamlet.on("place", function(e) if e.block == "glass" then {FOREVER} end end)
hamlet.command("hang", "player", "", function() {FOREVER} end)""",
    )
    ada, bo = server.join("ada"), server.join("bo")

    def is_told_busy():
        for _ in range(10):  # at once, so that no pause lets her debt be paid off
            ada.send("place 2 4 0 glass")
        ada.send("say /hang")
        bo.do("place -2 4 0 stone")
        *placings, command = [ada.line() for _ in range(11)]
        bo.do("dig -2 4 0")
        assert all("cancelled" in line for line in placings)
        return "plugin_busy" in command and any("is busy" in line for line in placings)

    eventually(is_told_busy)
    assert lines_with(server, "refused or late for ada")
    eventually(lambda: ada.ask("place 2 4 0 stone")["ok"])


def test_a_leave_that_has_to_wait_is_heard_before_its_player_is_back(home):
    server = serve(
        home,
        login=f"""local known = {{}}
hamlet.command("login", "player", "", function(call) known[call.player] = true end)
hamlet.on("leave", function(e) known[e.player] = nil end)
hamlet.command("known", "player", "", function(call) return tostring(known[call.player]) end)
hamlet.command("hang", "player", "", function() {FOREVER} end)""",
    )
    ada = server.join("ada")
    ada.do("say /login")
    ada.do("say /known")
    assert heard(ada)[-1] == "true"
    eventually(lambda: ada.ask("say /hang")["error"] == "plugin_busy")
    tries = []
    eventually(lambda: tries.append(Bot(server, "ada")) or tries[-1].joined["ok"])
    eventually(lambda: tries[-1].ask("say /known")["ok"])
    assert heard(tries[-1]) == ["nil"]
