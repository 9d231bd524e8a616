"""Gates, trapdoors and carpets, as a player meets them."""

import pytest
from programs import FLAT, eventually


@pytest.fixture
def server(home):
    return home.serve(*FLAT)


def walks_through(server, ada):
    """From the north, through the cell 0 4 2."""
    ada.stand(0, 4, 0)
    ada.ask("walk 0.5 4.5")
    return server.do("player ada")["pos"][2] > 4


def test_a_gate_lets_players_through_only_while_it_is_open(server):
    server.do("fill -1 4 -1 1 6 6 stone")
    server.do("fill 0 4 0 0 5 5 air")
    server.do("setblock 0 4 2 spruce_gate")
    server.do("setblock 0 4 3 red_carpet")
    ada = server.join("ada")
    assert not walks_through(server, ada)
    ada.do("open 0 4 2")
    assert walks_through(server, ada)
    ada.do("open 0 4 2")
    assert not walks_through(server, ada)


def test_a_trapdoor_bears_a_player_until_it_is_opened(server):
    server.do("setblock 0 2 0 air")
    server.do("setblock 0 3 0 trapdoor[half=top]")
    ada = server.join("ada")
    ada.stand(0, 4, 2)
    ada.do("walk 0.5 0.5")
    assert server.do("player ada")["pos"][1] == 4
    ada.do("open 0 3 0")
    ada.ask("walk 0.5 0.5")
    eventually(lambda: server.do("player ada")["pos"][1] < 4)
