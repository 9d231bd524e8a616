"""Trading through the real programs."""

import pytest
from desktop import LEFT, RIGHT, Screen, Window
from programs import BUILD, FLAT, eventually

# It does nothing else, so it is where it was summoned.
PEDLAR = "model: villager\nsize: [0.6, 1.8]\nhealth: 20\nspeed: [2, 3]\nbehaviours: [trade]\n"
TRADES = """
ore: {by: pedlar, takes: {iron_ore: 3}, gives: {coin: 2}, stock: 4}
blade: {by: pedlar, takes: {coin: 4, stick: 1}, gives: {stone_sword: 1}, stock: 1}
"""


def serve_pedlar(home):
    home.write("own/creatures/pedlar.yaml", PEDLAR)
    home.write("own/trades/pedlar.yaml", TRADES)
    return home.serve(*FLAT, "--content", "own")


def test_a_bot_trades_and_a_kill_keeps_the_goods_and_the_stock_alike(home):
    server = serve_pedlar(home)
    ada = server.join("ada")
    pedlar = server.do("summon pedlar 0.5 4 -1.5")["ids"][0]
    server.do("give ada iron_ore 20")
    assert ada.ask("trades")["error"] == "no_window"
    ada.do(f"interact {pedlar}")
    blade = {"takes": {"coin": 4, "stick": 1}, "gives": {"stone_sword": 1}}
    assert ada.do("trades")["trades"][1] == {"number": 1, **blade, "left": 1, "stock": 1}
    assert ada.ask("trade 2")["error"] == "no_recipe"
    assert ada.ask("trade 16")["error"] == "usage"
    ada.do("trade 0 3")
    server.kill()

    ada = serve_pedlar(home).join("ada")
    assert ada.do("inventory")["items"] == {"iron_ore": 11, "coin": 6}
    ada.do(f"interact {pedlar}")
    assert ada.ask("trade 0 2")["error"] == "sold_out"
    ada.do("trade 0")
    ada.do("close")
    assert ada.ask("trade 0")["error"] == "no_window"


@pytest.mark.skipif(not (BUILD / "bin/hamlet-play").exists(), reason="there is no hamlet-play")
def test_a_player_trades_in_the_window(home):
    Screen(home)
    server = serve_pedlar(home)
    window = Window(home, server.address, "ada")
    window.await_screen()
    server.do("summon pedlar 0.5 4 -1.5")
    server.do("give ada iron_ore 20")
    window.click_until(RIGHT, lambda: window.shows("Trading"))
    first_trade = (200, 70)
    window.xdotool("mousemove", *first_trade, "click", LEFT)
    eventually(lambda: server.do("player ada")["items"] == {"iron_ore": 17, "coin": 2})
    window.xdotool("keydown", "shift")
    window.click_until(LEFT, lambda: server.do("player ada")["items"]["coin"] == 8)
    server.do("tp ada 20 4 0")
    window.await_screen()


def test_check_warns_of_a_profit_from_nothing(home):
    trade = "cheap: {by: villager smith, takes: {coin: 1}, gives: {wheat: %d}, stock: 1}"
    home.write("own/trades/cheap.yaml", trade % 8)
    assert "from nothing" not in home.run("check", "--content", "own").stderr
    home.write("own/trades/cheap.yaml", trade % 9)
    done = home.run("check", "--content", "own")
    assert done.returncode == 0
    assert "a round of the trade cheap, the trade farmer_buys_wheat\n" in done.stderr
