"""Mods' settings, and what `reload` takes up."""

import shutil

import pytest
from mod_kit import refusal, serve, write_mod
from plugin_kit import PING, answer, steps

DECLARED = """settings:
  price: {default: 5, range: [1, 100], help: What a loaf costs}
  rate: 0.5
  open: true
  code: "007"
  level: {default: easy, choices: [easy, hard]}
  starting_kit: [torch, bread]
  corner: [0, 64, 0]
"""
SHOW = steps(
    all="local s = hamlet.settings return s.price, s.rate, s.open, s.code, s.level, "
    "table.concat(s.starting_kit, '+'), s.corner[2] + 1",
    typo="return hamlet.settings.prize",
)


def test_settings_come_from_the_mod_the_file_and_the_flags(home):
    write_mod(home, "my-shop", DECLARED, {"init.lua": SHOW})
    config = home.write("server.yaml", "mods: mods\n")
    server = serve(home, "--config", config)
    assert answer(server, "try all") == "5 0.5 true 007 easy torch+bread 65"
    assert 'declares no setting "prize"' in server.ask("try typo")["message"]

    config.write_text(
        "mod_settings:\n  My-Shop:\n    price: 7\n    rate: 2\n    open: no\n    code: 12\n"
        "    level: HARD\n    starting-kit: []\n    corner:\n"
    )
    assert server.do("reload")["changed"][:2] == ["my_shop.price", "my_shop.rate"]
    assert answer(server, "try all") == "7 2.0 false 12 hard  65"
    good = config.read_text()
    config.write_text(good.replace("7", "700"))
    assert (
        "server.yaml:3: price: wanted a whole number from 1 to 100"
        in (server.ask("reload")["message"])
    )
    assert answer(server, "try all").startswith("7 ")
    server.finish()

    config.write_text(good)
    flags = ("--mod-settings", "my_shop.price=9", "--mod-settings", "my_shop.starting_kit=a, b")
    server = serve(home, "--config", config, *flags)
    server.do("reload")
    assert answer(server, "try all") == "9 2.0 false 12 hard a+b 65"
    server.finish()
    home.env["HAMLET_MOD_SETTINGS"] = "my_shop.code=a.b=c, d"
    assert answer(serve(home), "try all") == "5 0.5 true a.b=c, d easy torch+bread 65"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("shop:\n    prize: 1", ':3: shop: the mod has no setting "prize", but price, rate,'),
        ("shpo: {}", ':2: mod_settings: there is no mod "shpo"'),
        ("shop: {price: 1.5}", ":2: price: wanted a whole number"),
        ("shop: {rate: 1e999}", ":2: rate: wanted a number"),
        ("shop: {open: maybe}", ":2: open: wanted"),
        ("shop: {level: mean}", ":2: level: wanted one of easy, hard"),
        ("shop: {corner: [1, a]}", ":2: corner: wanted a whole number"),
        ("shop: {starting_kit: torch}", ":2: starting_kit: wanted a list"),
        ("shop: {price: 1, price: 2}", "is given twice"),
    ],
)
def test_a_wrong_value_is_refused_with_its_line(home, text, words):
    write_mod(home, "shop", DECLARED)
    home.write("server.yaml", f"mod_settings:\n  {text}\n")
    assert words in refusal(home, "--config", "server.yaml")


def test_wrong_declarations_and_flags_are_refused(home):
    for text, words in [
        ("a:", "wanted a default"),
        ("a: {default: 0, range: [1, 9]}", "from 1 to 9"),
        ('a: {default: "5", range: [1, 9]}', "quotes make the default a text"),
        ("a: {default: x, range: [a, b]}", "the least and the most"),
        ("a: {default: x, choices: [y]}", "wanted one of y"),
        ("a: {default: 1, max: 2}", "unknown key"),
    ]:
        write_mod(home, "shop", f"settings:\n  {text}")
        said = refusal(home)
        assert "mods/shop/mod.yaml:3" in said
        assert words in said
    write_mod(home, "shop", DECLARED)
    assert "wanted MOD.NAME=VALUE" in refusal(home, "--mod-settings", "price=1.5")
    assert "shop.price: wanted a whole" in refusal(home, "--mod-settings", "shop.price=x")


def versions(server):
    return {mod["name"]: mod["version"] for mod in server.do("status")["mods"]}


def test_reload_restarts_all_the_lua_or_none(home):
    files = {"init.lua": steps(word='return require("word")'), "word.lua": 'return "old"'}
    write_mod(home, "first", files=files)
    write_mod(home, "second", files={"init.lua": PING})
    server = serve(home)
    write_mod(home, "first", files={"word.lua": 'return "new"'}, version="1.1")
    home.write("mods/second/init.lua", '\nerror("not yet")')
    assert "second/init.lua:2: not yet" in server.ask("reload")["message"]
    assert answer(server, "try word") == "old"
    assert versions(server) == {"first": "1.0", "second": "1.0"}
    write_mod(home, "second", "needs: absent")
    assert "second needs absent" in server.ask("reload")["message"]
    assert answer(server, "ping") == "pong"

    (home.path / "mods/second").rename(home.path / "mods/second.off")
    write_mod(home, "notice_board", files={"init.lua": PING})
    reply = server.do("reload")
    assert (reply["plugins"], reply["plugins_removed"]) == (["first", "notice_board"], ["second"])
    assert "content_changed" not in reply
    assert answer(server, "try word") == "new"
    assert versions(server) == {"first": "1.1", "notice_board": "1.0"}
    assert "Mod: first 1.1" in home.run("ctl", "--world", "world", "status").stdout


def test_reload_says_what_needs_a_restart(home):
    write_mod(home, "edited", files={"blocks/a.yaml": "marble: {tiles: stone}", "init.lua": ""})
    write_mod(home, "gone", files={"blocks/a.yaml": "slate: {tiles: stone}"})
    write_mod(home, "same", files={"blocks/a.yaml": "chalk: {tiles: stone}"})
    home.write("mine/items/a.yaml", "gem: {tile: coal}")
    server = serve(home, "--content", "mine")
    home.write("mods/edited/blocks/a.yaml", "marble: {tiles: glass}")
    home.write("mods/edited/init.lua", PING)
    for folder in ("mods/gone", "mine"):
        shutil.rmtree(home.path / folder)
    write_mod(home, "ore", files={"blocks/a.yaml": "tin: {tiles: stone}", "init.lua": "error()"})
    write_mod(home, "smith", "needs: ore", {"init.lua": "error()"})
    reply = server.do("reload")
    assert reply["content_changed"] == ["edited", "gone", "mine", "ore"]
    assert reply["mods_waiting"] == ["ore", "smith"]
    assert answer(server, "ping") == "pong"
    server.do("setblock 0 9 0 slate")
    assert set(versions(server)) == {"edited", "gone", "same"}
    said = home.run("ctl", "--world", "world", "reload").stdout
    assert "Content has changed, and needs a restart: edited" in said
    write_mod(home, "edited", "needs: ore")
    assert "edited now needs ore" in server.ask("reload")["message"]
