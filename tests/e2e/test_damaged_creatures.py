"""Damage to the table of creatures: serving, checking and repairing lose no more than it hit."""

import json

import pytest
from programs import FLAT, Home
from world_files import flip_bit, pages_of, spoil_page, sql

FLOCK = 120


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("original"))
    try:
        server = home.serve(*FLAT)
        server.join("ada").finish()
        server.do(f"summon sheep 900 4 900 {FLOCK}")
        server.finish()
    finally:
        home.close()
    return home.path


def keys(world):
    return [key for (key,) in sql(world, "SELECT key FROM creatures")]


def flock(server):
    return [creature["id"] for creature in server.do("entities 900 900 9")["entities"]]


def problems(home):
    done = home.run("check", "--world", "world")
    assert done.returncode == 1
    return json.dumps(json.loads(done.stdout)["problems"])


def flock_after_repair(home, world):
    home.tool("check", "--world", "world", "--repair", "new")
    world.rename(home.path / "old")
    (home.path / "new").rename(world)
    server = home.serve(*FLAT)
    assert server.do("status")["damaged_rows"] == 0
    return flock(server)


def test_a_damaged_row_costs_that_creature_and_is_never_written_over(home, world):
    *others, last = keys(world)
    flip_bit(world, "creatures", "record", last)
    server = home.serve(*FLAT)
    assert (flock(server), server.do("status")["damaged_rows"]) == (others, 1)
    [new] = server.do("summon pig 900 4 900")["ids"]
    assert new != last
    server.finish()
    assert "creatures" in problems(home)
    assert flock_after_repair(home, world) == [*others, new]
    assert "that creature is gone" in (world / "repair.txt").read_text()


@pytest.mark.parametrize("kind", ["leaf", "internal"])
def test_a_damaged_page_stops_the_server_and_a_repair_saves_the_rest(home, world, kind):
    everyone = keys(world)
    page, cells = pages_of(world, "creatures", kind)[0]
    spoil_page(world, page)
    refused = home.run("serve", "--bind", "127.0.0.1", "--port", 0)
    assert refused.returncode == 1
    assert "repair" in refused.stdout + refused.stderr
    assert "creatures" in problems(home)
    assert flock_after_repair(home, world) == everyone[cells if kind == "leaf" else 0 :]
