"""What Lua can do with land: hold it, search it, and read and set it in bulk."""

import resource

from plugin_kit import answer, needs_speed, serve
from programs import eventually
from world_files import chunk_key, flip_bit
from world_kit import mod, start, step


def test_held_land_is_loaded_within_a_limit_until_it_is_released_or_reloaded(home):
    server = start(
        home,
        "--chunk-cache-mib",
        "0",
        hold="""
local before = why(hamlet.get_block(5000, 3, 5000))
local function hold(...) id = hamlet.hold(...) return id end
return before, wait(hold, 5020, 5020, 5000, 5000), hamlet.set_block(5020, 9, 5000, "stone")""",
        look="return why(hamlet.get_block(5000, 3, 5000))",
        release="return hamlet.release(id), why(hamlet.release(id))",
        limit="""
local ids = {}
repeat local id = hamlet.hold(8, 8, 8, 8) ids[#ids + 1] = id until not id
hamlet.release(ids[1])
return #ids, why(hamlet.hold(8, 8, 8, 8)), why(hamlet.hold(0, 0, 3e7 - 1, 3e7 - 1)),
  why(hamlet.hold(0, 0, 4e7, 0))""",
    )
    assert step(server, "hold") == ["not loaded", True, True]
    assert step(server, "look") == ["done"]
    assert step(server, "release") == [True, "there is no such hold"]
    eventually(lambda: step(server, "look") == ["not loaded"])
    step(server, "hold")
    server.do("reload")
    eventually(lambda: step(server, "look") == ["not loaded"])
    count, again, huge, outside = step(server, "limit")
    assert (count, again, outside) == (2048 // 9, "done", "outside the world")
    assert "at most 2048 chunks" in huge


def test_bulk_work_loads_its_land_keeps_its_order_and_survives_a_kill_once_it_calls_back(home):
    server = start(
        home,
        "--chunk-cache-mib",
        "0",
        build="""
local heard = {}
local function note(changed) heard[#heard + 1] = changed end
hamlet.fill(5039, 40, 5039, 5000, 10, 5000, "stone", note)
hamlet.fill(5000, 10, 5000, 5001, 10, 5001, "sand", note)
hamlet.fill(5000, 10, 5000, 5000, 10, 5000, "planks")
local volume = wait(hamlet.read_blocks, 5000, 9, 5000, 5039, 40, 5039)
local seen = {volume:count("stone"), volume:count("air"), volume:get(0, 1, 0), volume:get(1, 1, 1)}
volume:replace("air", nil)
hamlet.fill(-5000, 9, -5000, -5000, 9, -5000, "glass")
local function write(...)
  return hamlet.write_blocks(...) and volume:fill(0, 0, 0, 39, 31, 39, "dirt")
end
local changed = wait(write, -5000, 9, -5000, volume)
return heard, seen, changed, hamlet.get_block(-4961, 40, -4961)""",
    )
    cells = 40 * 31 * 40
    assert step(server, "build") == [
        [cells, 4],
        [cells - 4, 1600, "planks", "sand"],
        cells,
        "stone",
    ]
    server.kill()
    server = serve(home)
    corners = [(-5000, 9, -5000), (-5000, 10, -5000), (-4961, 40, -4961), (-4960, 40, -4961)]
    assert [server.block(*at) for at in corners] == ["glass", "planks", "stone", "air"]


def test_edits_wait_for_a_full_disk_and_are_refused_over_damaged_land(home):
    steps = {
        "build": """
heard = {}
local function note(changed) heard[#heard + 1] = changed print("fill calls back") end
hamlet.after(0.2, function()
  hamlet.fill(0, 10, 0, 99, 29, 99, "stone", note)
  hamlet.fill(900, 10, 0, 900, 10, 0, "glass", note)
end)""",
        "heard": "return heard",
        "damaged": """
return why(wait(hamlet.fill, 880, 20, 0, 900, 20, 0, "stone")),
  why(wait(hamlet.read_blocks, 900, 0, 0, 900, 0, 0)), why(wait(hamlet.hold, 900, 0, 900, 0)),
  wait(hamlet.fill, 0, 40, 0, 0, 40, 0, "stone")""",
    }
    server = start(home, **steps)
    server.do("setblock 0 4 0 glass")
    full, unlimited = (server.world / "world.db-wal").stat().st_size, resource.RLIM_INFINITY
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, unlimited))
    step(server, "build")
    eventually(lambda: not server.do("status")["saving_works"])
    assert "fill calls back" not in server.log()
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    eventually(lambda: server.do("status")["saving_works"])
    eventually(lambda: step(server, "heard") == [[200000, 1]])
    server.finish()

    flip_bit(server.world, "chunks", "blocks", chunk_key(900 // 16, 0))
    server = start(home, **steps)
    assert step(server, "damaged") == ["the land there is damaged"] * 3 + [1]
    assert server.block(880, 20, 0) == "air"


def test_a_volume_is_read_set_and_counted_and_half_a_million_cells_take_a_megabyte(home):
    server = start(
        home,
        cells="""
local v = hamlet.volume(4, 3, 2)
v:fill(0, 0, 0, 3, 0, 1, "LOG[axis=x]")
v:set(3, 2, 1, "log")
v:set(0, 0, 0, nil)
return {v:size()}, v:count(), v:count("log[axis=x]"), v:count({"#logs", "air"}), v:get(3, 2, 1),
  v:get(0, 0, 0) == nil, hamlet.volume(2, 2, 2, "air"):count("air")""",
        wrong="""
local v = hamlet.volume(4, 3, 2)
return why(v:set(4, 0, 0, "stone")), why(v:get(0, -0.5, 0)), why(v:set(0, 0, 0, "cheese")),
  why(v:count("#cheeses")), why(hamlet.volume(0, 1, 1)), why(hamlet.volume(4e6, 256, 4e6)),
  why(hamlet.write_blocks(0, 254, 0, v)), mistake(hamlet.write_blocks, 0, 0, 0, {}),
  why(hamlet.fill(0, 0, 0, 999, 9, 999, "stone")), mistake(hamlet.read_blocks, 0, 0, 0, 1, 1, 1)""",
        size="""
local before = collectgarbage("count")
local v = hamlet.volume(100, 50, 100)
return collectgarbage("count") - before""",
    )
    assert step(server, "cells") == [[4, 3, 2], 8, 7, 8, "log[axis=y]", True, 8]
    reasons = ["outside the volume"] * 2 + ["no such block", "no block has that tag"]
    reasons += ["1 to 4194304 cells"] * 2 + ["outside the world", "hamlet.Volume expected"]
    reasons += ["the limits are 4194304 blocks", "function expected"]
    for reason, got in zip(reasons, step(server, "wrong"), strict=True):
        assert reason in got
    assert 900 < step(server, "size")[0] < 1024


def test_a_structure_is_stamped_as_the_command_stamps_it(home):
    home.write(
        "content/structures/bench.yaml",
        'key: {S: stone, L: "log[axis=x]"}\nlayers:\n  - |\n    SSL\n    S..\n',
    )
    server = start(
        home,
        "--content",
        "content",
        stamp="""
wait(hamlet.write_blocks, 20, 9, 0, hamlet.structure("Bench", 1, true))
local v, pairs = wait(hamlet.read_blocks, 0, 9, 0, 21, 9, 2), {}
for i = 0, 5 do pairs[i + 1] = {v:get(i % 2, 0, i // 2), v:get(20 + i % 2, 0, i // 2)} end
return pairs, why(hamlet.structure("sofa")), hamlet.structure("coke_oven"):count()""",
    )
    server.do("structure place bench 0 9 0 1 mirrored")
    pairs, unknown, oven = step(server, "stamp")
    assert all(ours == theirs for theirs, ours in pairs)
    assert sorted(ours for _, ours in pairs) == ["air"] * 2 + ["log[axis=z]"] + ["stone"] * 3
    assert (unknown, oven) == ("there is no such structure", 27)


@needs_speed
def test_the_queue_is_bounded_paced_shared_between_mods_and_dropped_by_a_reload(home):
    hog = """
local asked, finished = 0, 0
hamlet.command("flood", "admin", "Fills its queue", function()
  local block = {"stone", "dirt"}
  local function count() finished = finished + 1 end
  while hamlet.fill(1, 10, 1, 14, 209, 14, block[asked % 2 + 1], count) do
    asked = asked + 1
  end
  return asked
end)
hamlet.command("finished", "admin", "Counts", function() return finished end)"""
    copies = """
local v, asked = hamlet.volume(100, 100, 100, "stone"), 0
while hamlet.write_blocks(0, 0, 0, v) do
  asked = asked + 1
  wait(hamlet.after, 0.05) -- all in one call may pass its time; the first takes 30 ticks
end
return asked"""
    modest = mod(one='return wait(hamlet.fill, 40, 9, 0, 41, 9, 0, "glass")', copies=copies)
    server = serve(home, a_hog=hog, modest=modest)
    assert answer(server, "flood") == "1024"
    eventually(lambda: answer(server, "finished") != "0")
    assert step(server, "one") == [2]
    assert int(answer(server, "finished")) < 1024
    server.do("reload")
    server.do("setblock 1 10 1 glass")
    assert step(server, "one") == [0]
    assert (server.block(1, 10, 1), answer(server, "finished")) == ("glass", "0")
    assert step(server, "copies") == [8]
    server.do("reload")


def test_the_surface_and_blocks_nearby_are_found(home):
    server = start(
        home,
        look="""
wait(hamlet.hold, -40, -40, 40, 40)
local many = hamlet.find_blocks(0, 3, 0, 32, {"grass", "dirt"})
return {hamlet.surface(2.5, 0)}, {hamlet.surface(3, 0)}, why(hamlet.surface(9, 9)),
  hamlet.find_blocks(0, 4, 0, 5, "#logs"), #many, many[1], why(hamlet.surface(5000, 0)),
  why(hamlet.find_blocks(5000, 4, 0, 5, "log")), why(hamlet.find_blocks(0, 4, 0, 33, "log"))""",
    )
    for line in ("2 7 0 log", "-1 4 0 log[axis=x]", "4 4 4 log", "3 4 0 torch"):
        server.do(f"setblock {line}")
    server.do("fill 9 0 9 9 3 9 air")
    logs = [
        {"x": -1, "y": 4, "z": 0, "block": "log[axis=x]"},
        {"x": 2, "y": 7, "z": 0, "block": "log[axis=y]"},
    ]
    assert step(server, "look") == [
        [7, "log[axis=y]"],
        [3, "grass"],
        "there is no ground there",
        logs,
        1024,
        {"x": 0, "y": 3, "z": 0, "block": "grass"},
        "not loaded",
        "not loaded",
        "the radius is from 0 to 32",
    ]


def test_tags_and_definitions_are_told(home):
    server = start(
        home,
        ask="""
local pick, log = hamlet.item("IRON_PICKAXE"), hamlet.block("log[axis=x]")
return hamlet.has_tag("log[axis=z]", "logs"), hamlet.has_tag("iron_sword", "#swords"),
  hamlet.has_tag("stone", "logs"), hamlet.has_tag("cheese", "logs"), hamlet.has_tag("stone", ""),
  hamlet.tagged("logs"), hamlet.tagged("swords", "blocks"), {pick.name, pick.stack, pick.tool},
  {log.name, log.states, log.item, log.collides}, why(hamlet.item("cheese"))""",
    )
    *flags, logs, none, pick, log, unknown = step(server, "ask")
    assert flags == [True, True, False, False, False]
    assert ("log" in logs, logs, none) == (True, sorted(set(logs)), [])
    assert (pick, log) == (["iron_pickaxe", 1, "pickaxe"], ["log", {"axis": "x"}, "log", True])
    assert unknown == "there is no such item"
