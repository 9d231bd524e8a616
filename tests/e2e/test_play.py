"""Players' stories, through real programs over UDP."""

import json
import math
import stat

import pytest
from programs import FLAT, Bot, eventually
from raw_client import CHAT, RawClient

CREATIVE = (*FLAT, "--mode", "creative")


def test_explore_to_a_village_hammer_an_oven_and_find_it_after_a_kill(home):
    server = home.serve("--seed", 6, "--mode", "creative")
    ada = server.join("ada")
    x, _, z = (math.floor(axis) for axis in ada.joined["pos"])
    village = home.tool("village", "--seed", 6, "--region", f"{x // 512},{z // 512}")
    well, road = village["pieces"][0], village["pieces"][2]
    assert village["built"]
    assert max(abs(x - well["min_x"]), abs(z - well["min_z"])) < 9
    assert road["facing"] == "east"
    view = ada.do("view 2 3")
    assert (view["block_chunks"], view["mesh_chunks"]) == (25, 49)

    x, z = road["min_x"] + 8, road["min_z"] + 1
    server.do(f"tp ada {road['min_x'] + 0.5} {ada.joined['pos'][1] + 3} {z + 0.5}")
    y = round(ada.do(f"walk {x + 0.5} {z + 0.5}")["pos"][1])
    assert ada.block(x, y - 1, z) in ("gravel", "planks")
    assert server.do("status")["chunks_stored"] == 0

    server.do(f"fill {x + 1} {y} {z - 1} {x + 5} {y + 3} {z + 1} air")
    server.do(f"fill {x + 3} {y} {z - 1} {x + 5} {y + 2} {z + 1} coke_brick")
    ada.do("sync")
    assert ada.do(f"hammer {x + 3} {y + 1} {z} west")["formed"] == "coke_oven"
    server.kill()

    server = home.serve()
    oven = server.do(f"machine {x + 5} {y} {z - 1}")
    assert (oven["name"], oven["master"], oven["facing"]) == (
        "coke_oven",
        [x + 4, y + 1, z],
        "west",
    )
    assert server.join("ada").joined["ok"]


def test_two_clients_see_each_others_edits_words_and_places(home):
    server = home.serve(*CREATIVE)
    ada, bo = server.join("ada"), server.join("bo")
    bo.stand(-3, 4, -2)
    for bot in (ada, bo):
        bot.do("view 1 1")
    ada.do("place 2 4 1 glass")
    bo.do("dig -1 3 -1")
    ada.do("say héllo, bo")
    for bot in (ada, bo):
        bot.do("sync")
        assert (bot.block(2, 4, 1), bot.block(-1, 3, -1)) == ("glass", "air")
        assert bot.do("faces 0 0") == {"ok": True, "opaque": 256, "cutout": 5, "water": 0}
        assert bot.do("faces -1 -1")["opaque"] == 258
    assert bo.do("heard")["lines"] == [{"from": "ada", "text": "héllo, bo"}]
    eventually(lambda: ada.do("players")["players"] == {"bo": [-2.5, 4, -1.5]})
    bo.finish()
    eventually(lambda: ada.do("players")["players"] == {})


def test_a_walker_climbs_a_ladder_sneaks_to_an_edge_and_drops_into_a_hole(home):
    server = home.serve(*FLAT)
    server.do("fill 3 4 -1 7 13 1 stone")
    server.do("fill 2 4 0 2 13 0 ladder[facing=west]")
    server.do("fill 5 12 1 5 13 1 air")
    ada = server.join("ada")
    assert ada.do("walk 3.5 0.5")["pos"][1] == 14
    assert ada.ask("sneak 12 0.5")["error"] == "stuck"
    assert server.do("player ada")["pos"] == pytest.approx([8.27, 14, 0.5], abs=0.05)
    assert ada.do("sneak 5.5 0.5")["pos"][1] == 14
    assert ada.do("walk 5.5 1.5")["pos"][1] == 12
    assert ada.do("sync")["corrections"] == 0


def test_a_walker_jumps_what_it_can_and_comes_back_where_it_left(home):
    server = home.serve(*CREATIVE)
    ada = server.join("ada")
    assert ada.joined["pos"] == [0.5, 4, 0.5]
    server.do("fill -3 4 -9 -3 4 9 stone")
    server.do("fill -8 4 -9 -8 5 9 stone")
    ada.do("sync")
    assert ada.do("walk -5.5 -1")["pos"] == pytest.approx([-5.5, 4, -1], abs=0.1)
    assert ada.ask("walk -12 -1")["error"] == "stuck"
    assert ada.do("sync")["corrections"] == 0
    left_at = ada.do("where")["pos"]
    server.finish()
    eventually(lambda: ada.ask("where").get("error") == "stopping")
    assert home.serve().join("ada").joined["pos"] == left_at


def test_a_bot_falls_as_soon_as_its_floor_goes(home):
    ada = home.serve(*CREATIVE).join("ada")
    ada.do("walk 1.5 0.5")
    ada.do("dig 1 3 0")
    eventually(lambda: ada.do("where")["pos"][1] == 3)
    assert ada.do("sync")["corrections"] == 0  # Or the server had to move it.


def test_the_view_follows_the_player_and_has_a_limit(home):
    server = home.serve(*FLAT, "--max-view", 3)
    ada = server.join("ada")
    assert ada.do("sync")["block_chunks"] == 0
    assert ada.do("view 3 2")["block_chunks"] == 49
    assert "widest view is 3" in ada.ask("view 4 0")["message"]
    ada.stand(-29_999_999, 4, 5000)
    assert ada.ask("block 0 3 0")["error"] == "not_loaded"
    view = ada.do("sync")
    assert (view["block_chunks"], view["mesh_chunks"]) == (4 * 7, 3 * 5)


def test_a_name_needs_its_key_and_an_address_has_a_limit(home):
    server = home.serve(*FLAT, "--max-per-address", 2)
    server.join("ada", "--key", "keys/ada").kill()
    assert stat.S_IMODE((home.path / "keys/ada").stat().st_mode) == 0o600
    thief = Bot(server, "Ada")
    assert (thief.joined["error"], thief.wait()) == ("name_taken", 1)
    server.join("bo")
    assert Bot(server, "cy").joined["error"] == "too_many_connections"
    server.join("ada", "--key", "keys/ada")
    assert server.do("status")["players"] == 2


def test_a_changed_server_key_stops_the_client(home):
    first = home.serve(*FLAT)
    first.join("ada").finish()
    first.finish()
    heir = home.serve(*FLAT, "--port", first.port, "--server-key", "world/server.key", world="b")
    heir.join("ada").finish()
    heir.finish()
    stranger = home.serve(*FLAT, "--port", first.port, world="c")
    refused = Bot(stranger, "ada").joined
    assert refused["error"] == "server_key_changed"
    assert "--forget-server" in refused["message"]
    stranger.join("ada", "--forget-server")


def test_the_bot_answers_each_line_of_a_file_as_people_save_it(home):
    server = home.serve(*CREATIVE)
    lines = ["\ufeffWHERE", "", "# a note", "dig 1 3", "dance", "place 1 4 1 marble", "say \x1b[2J"]
    lines += ["x" * 9000, "Place 1 4 1 Log[Axis=X]", "block 1 4 1"]
    done = home.run(server.address, "--name", "ada", program="hamlet-bot", stdin="\r\n".join(lines))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    errors = [None, None, "usage", "unknown_command", "unknown_block", "bad_text", "usage"]
    assert [reply.get("error") for reply in replies] == [*errors, None, None]
    assert (replies[-1]["block"], done.returncode) == ("log[axis=x]", 0)


def test_a_swarm_joins_walks_and_edits(home):
    server = home.serve(*CREATIVE, "--spawn-radius", 200)
    done = home.run(server.address, "--swarm", 6, "--seconds", 3, program="hamlet-bot")
    report = json.loads(done.stdout)
    assert (report["ok"], report["joined"], report["dropped"]) == (True, 6, 0)
    assert report["edits"] > 0
    assert server.do("status")["chunks_stored"] > 0


def test_among_a_crowd_a_player_still_joins_sees_edits_and_chats(home):
    """From 64 connections, the server gathers what it sends."""
    server = home.serve(*CREATIVE, "--spawn-radius", 2000, "--max-per-address", 80)
    idlers = [RawClient(server.port).join(f"idler{number}") for number in range(66)]
    ada = server.join("ada")
    server.do("tp ada 0 4 0")
    assert ada.do("view 8 2")["block_chunks"] == 17 * 17
    ada.do("place 2 4 2 glass")
    assert ada.do("block 2 4 2")["block"] == "glass"
    ada.do("say hello")
    assert idlers[-1].expect(CHAT) == ["ada", "hello"]
    server.finish()
    eventually(lambda: ada.ask("where").get("error") == "stopping")
