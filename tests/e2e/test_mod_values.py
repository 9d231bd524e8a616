"""Tables in the store, and the clocks."""

from plugin_kit import answer, serve, steps

SHOW = """
local function show(value)
  if type(value) ~= "table" then
    return (math.type(value) or type(value)) .. ":" .. tostring(value)
  end
  local parts = {}
  for key, inner in pairs(value) do parts[#parts + 1] = key .. "=" .. show(inner) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local store = hamlet.store
"""


def test_a_stored_table_is_a_copy_that_outlasts_a_crash(home):
    text = SHOW + steps(
        set='local t = {coins = 1 << 60, at = {0.1, 2.0}, slots = {[3] = "é"}, none = {},'
        ' damaged = true, ["1"] = false} store.set("p:ada", t) t.coins = 0'
        ' store.get("p:ada").at = nil store.set("p:bo", {}) store.set("price", 2)',
        get='return show(store.get("p:ada"))',
        keys='local keys = store.keys("p:") table.sort(keys)'
        " return #store.keys(), table.unpack(keys)",
    )
    expected = (
        "{1=boolean:false,at={1=float:0.1,2=float:2.0},coins=integer:1152921504606846976,"
        "damaged=boolean:true,none={},slots={3=string:é}}"
    )
    server = serve(home, keeper=text)
    server.do("try set")
    assert answer(server, "try get") == expected
    server.kill()
    server = serve(home)
    assert answer(server, "try get") == expected
    assert answer(server, "try keys") == "3 p:ada p:bo"


def test_what_is_no_plain_data_is_an_error_and_the_old_value_stays(home):
    faults = {
        "cycle": ("t = {} t[1] = t", "none holds itself"),
        "mixed": ("t = {1, a = 2}", "either the keys 1 to n, or texts"),
        "zero": ("t = {[0] = 1}", "either the keys 1 to n, or texts"),
        "sparse": ("t = {[1 << 40] = 1}", "gaps count"),
        "closure": ("t = {f = print}", "a function is no plain data"),
        "nan": ("t = {0 / 0}", "a number is finite"),
        "bytes": ("t = {['\\xff'] = 1}", "a text is UTF-8"),
        "large": ("t = {('x'):rep(256 << 10)}", "larger than 262144 bytes"),
        "shared": ("t = {} for _ = 1, 12 do t = {t, t, t, t, t, t, t, t} end", "larger than"),
        # Each visit walks all the room that the emptied table has kept.
        "emptied": (
            "t = {} for i = 1, 30000 do t[i] = hollow end",
            "ran for more than 50 ms",
        ),
    }
    hollow = "hollow = {} for n = 1, 2 do for i = 1, 1 << 18 do hollow[i] = n < 2 or nil end end"
    tries = {name: f'{make} store.set("k", t)' for name, (make, _) in faults.items()}
    text = f'{SHOW} {hollow} store.set("k", {{1}})' + steps(
        get='return show(store.get("k"))', **tries
    )
    server = serve(home, keeper=text)
    for name, (_, words) in faults.items():
        assert words in server.ask(f"try {name}")["message"]
    assert answer(server, "try get") == "{1=integer:1}"


def test_tables_count_towards_the_size_of_the_store(home):
    text = steps(
        add="n = (n or 0) + 1 return hamlet.store.set('k' .. n, {{('x'):rep(250 << 10)}})",
        free="return hamlet.store.set('k1', nil)",
    )
    server = serve(home, keeper=text)
    assert [server.ask("try add")["ok"] for _ in range(17)] == [True] * 16 + [False]
    server.do("try free")
    assert answer(server, "try add") == "true"


def test_the_clocks(home):
    text = steps(
        fine="local a, b = hamlet.clock() repeat b = hamlet.clock() until b ~= a return b > a",
        world="return hamlet.tick(), hamlet.time_of_day()",
    )
    server = serve(home, clocks=text)
    assert answer(server, "try fine") == "true"
    server.do("tick 30000")
    server.do("time midnight")
    age, time = map(int, answer(server, "try world").split())
    assert 30000 <= age < 32000
    assert 18000 <= time < 20000
