"""Far land, as a client gets it."""

import sqlite3
from contextlib import closing

from programs import FLAT, eventually


def top(bot, x, z):
    reply = bot.ask(f"far {x} {z}")
    return (reply["y"], reply["block"]) if reply["ok"] else reply["error"]


def overviews(server):
    with closing(sqlite3.connect(f"file:{server.world}/world.db?mode=ro", uri=True)) as file:
        return file.execute("SELECT count(*) FROM overviews").fetchone()[0]


def test_a_horizon_has_real_heights_and_makes_no_chunks(home):
    server = home.serve("--seed", 7, "--villages", "false", "--creatures", "false")
    ada = server.join("ada")
    ada.do("sync")
    assert top(ada, 0, 0) == "not_loaded"
    assert ada.do("horizon 2048")["bytes"] < 2_000_000
    status = server.do("status")
    assert (status["chunks_loaded"] < 400, status["chunks_stored"]) == (True, 0)
    shown = {x: top(ada, x + 1, 1) for x in range(-200, 200, 20)}
    bare = {x: it for x, it in shown.items() if "leaves" not in it[1]}
    assert sum(server.block(x + 1, y, 1) == block for x, (y, block) in bare.items()) > 0.7 * len(
        bare
    )
    assert top(ada, 1900, 0) != "not_loaded"
    assert top(ada, 4200, 0) == "not_loaded"
    assert ada.ask("horizon 2049")["error"] == "view_too_wide"
    ada.do("horizon 0")
    assert top(ada, 0, 0) == "not_loaded"


def test_it_follows_the_player_up_to_the_worlds_edge(home):
    server = home.serve(*FLAT, "--max-horizon", 8192)
    ada = server.join("ada")
    ada.do("horizon 8192")
    assert top(ada, 8000, 0) == (3, "grass")
    ada.stand(29_999_990, 4, -29_999_990)
    eventually(lambda: top(ada, 29_999_000, -29_992_500) == (3, "grass"))
    assert top(ada, 0, 0) == "not_loaded"
    assert top(ada, 30_000_100, -29_999_990) == (-1, "air")


def test_builds_come_and_go_by_patches_and_what_is_hidden_stays_so(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    before = ada.do("horizon 2048")["bytes"]
    server.do("fill 1200 4 0 1215 60 15 bricks")
    server.do("fill 300 1 0 331 2 31 air")
    server.do("fill 200 3 0 215 3 15 gold_ore")
    eventually(lambda: top(ada, 1204, 4) == (60, "bricks"))
    eventually(lambda: top(ada, 204, 4) == (3, "stone"))
    assert top(ada, 310, 10) == (3, "grass")
    assert ada.do("horizon 2048")["bytes"] - before < 4000
    server.do("regenerate 1200 0 1215 15")
    eventually(lambda: top(ada, 1204, 4) == (3, "grass"))


def test_what_is_stored_of_builds_is_only_a_cache(home):
    server = home.serve(*FLAT)
    server.do("fill 400 4 0 527 9 127 bricks")
    server.join("ada").do("horizon 1024")
    eventually(lambda: overviews(server) == 64)
    server.finish()
    for harm in ("UPDATE overviews SET record = x'0102'", "DROP TABLE overviews", "SELECT 1"):
        with closing(sqlite3.connect(server.world / "world.db")) as file, file:
            file.execute(harm)
        home.tool("check", "--world", server.world)
        server = home.serve()
        ada = server.join("ada")
        ada.do("horizon 1024")
        assert top(ada, 500, 100) == (9, "bricks")
        server.finish()

    server = home.serve()
    server.do("fill 496 10 96 511 20 111 glass")
    server.kill()
    ada = home.serve().join("ada")
    ada.do("horizon 1024")
    assert top(ada, 500, 100) == (20, "glass")


def test_a_server_may_have_none(home):
    ada = home.serve(*FLAT, "--max-horizon", 0).join("ada")
    assert "widest horizon is 0" in ada.ask("horizon 1")["message"]
