"""What a world keeps when a mod goes, and what a backup keeps of mods."""

import os
import re
import shlex
import shutil

from mod_kit import serve, write_mod
from plugin_kit import PING, answer, lines_with, steps
from programs import ROOT, eventually

MILL = """
trigger: [0, 0, 0]
master: [0, 0, 0]
key: {M: marble, B: bookshelf}
layers: [MB]
fuels: {coal: 100}
recipes:
  gem: {takes: {sand: 1}, ticks: 20}
"""
QUARRY = {
    "blocks/a.yaml": "marble: {tiles: stone, states: {cut: [rough, fine]}}\ncrate: {tiles: planks}",
    "items/a.yaml": "gem: {tile: coal}",
    "stations/crate.yaml": "slots: 4",
    "multiblocks/mill.yaml": MILL,
    "recipes/a.yaml": "gem: {in: furnace, takes: {dirt: 1}, ticks: 20}",
    "creatures/golem.yaml": "size: [0.6, 1]\nhealth: 9\nspeed: [1, 2]\nmodel: pig\nbehaviours: []",
    "init.lua": steps(
        save='return hamlet.store.set("debt", 12)', load='return hamlet.store.get("debt")'
    ),
}


def stock_up(server):
    ada = server.join("ada")
    ada.stand(0, 4, 0)
    for gift in ("gem 9", "marble 3", "hammer", "sand 2", "dirt 2"):
        server.do(f"give ada {gift}")
    blocks = {"0 4 -2": "marble", "1 4 -2": "bookshelf", "2 4 0": "chest", "-2 4 0": "crate"}
    for place, block in {**blocks, "0 4 2": "furnace", "5 4 5": "marble[cut=fine]"}.items():
        server.do(f"setblock {place} {block}")
    ada.do("sync")
    assert ada.do("hammer 0 4 -2 south")["formed"] == "mill"
    for place, items in {"1 4 -2": "sand 2", "2 4 0": "gem 2", "-2 4 0": "gem 3"}.items():
        ada.do(f"open {place}")
        ada.do(f"put {items}")
    ada.do("open 0 4 2")
    ada.do("put dirt 2")
    server.do("summon golem 8 4 8")
    server.do("try save")


def state(server):
    ada = server.join("ada")
    ada.do("sync")
    eventually(lambda: server.do("entities 8 8 4")["entities"])
    return {
        "block": server.block(5, 4, 5),
        "carried": ada.do("inventory")["items"],
        "held": [
            server.do(f"contents {at}")["items"] for at in ("1 4 -2", "2 4 0", "-2 4 0", "0 4 2")
        ],
        "inert": server.do("machine 0 4 -2")["inert"],
        "creatures": [
            (it["id"], it["kind"], it["health"]) for it in server.do("entities 8 8 4")["entities"]
        ],
        "store": answer(server, "try load"),
    }


def test_removing_a_mod_destroys_nothing(home):
    write_mod(home, "quarry", files=QUARRY)
    server = serve(home, "--mode", "survival")
    stock_up(server)
    server.finish()
    server = serve(home)
    before = state(server)
    assert before["held"] == [{"sand": 2}, {"gem": 2}, {"gem": 3}, {"dirt": 2}]
    assert (before["block"], before["inert"], before["store"]) == ("marble[cut=fine]", False, "12")
    assert (before["carried"]["gem"], before["creatures"][0][1:]) == (4, ("golem", 9))
    server.finish()

    (home.path / "mods/quarry").rename(home.path / "mods/quarry.off")
    server = serve(home)
    assert "last ran with the mod quarry 1.0, which is gone" in server.log()
    ada = server.join("ada")
    server.do("give ada stick")
    ada.do("open 2 4 0")
    ada.do("put stick")
    ada.do("take stick")
    ada.do("drop stick")
    for x, z in ((4, 4), (-4, 4), (3, -4), (9, 9)):
        server.do(f"setblock {x} 7 {z} glass")
    server.do("summon pig 14 4 14")
    server.do("tick 200")
    server.do("backup without")
    server.finish()
    home.tool("check", "--world", "world")

    (home.path / "mods/quarry.off").rename(home.path / "mods/quarry")
    for world in ("world", "without"):
        server = serve(home, world=world)
        after = state(server)
        after["carried"].pop("stick", None)
        after["creatures"] = [it for it in after["creatures"] if it[1] != "pig"]
        assert after == before
        assert server.block(4, 7, 4) == "glass"
        server.finish()

    write_mod(home, "quarry", version="1.1")
    server = serve(home)
    assert "the mod quarry has changed from version 1.0 to 1.1" in server.log()
    ada = server.join("ada")
    server.do("give ada coal 2")
    for place in ("1 4 -2", "0 4 2"):
        ada.do(f"open {place}")
        ada.do("fuel coal 1")
        eventually(lambda: ada.do("window")["output"] == {"gem": 2})


def test_a_backup_restores_mods_content_and_plugins_as_they_were_loaded(home):
    files = {"init.lua": steps(word='return require("lib.Word")'), "lib/Word.lua": "return 1"}
    sound = (ROOT / "config/content/sounds/splash.ogg").read_bytes()
    write_mod(home, "Base-Mod", files={"Blocks/a.YML": "marble: {tiles: stone}"})
    write_mod(home, "shop", "needs: base_mod", {**files, "sounds/till.ogg": sound})
    home.write("mine/extend.yaml", "blocks: {marble: {states: {cut: [rough, fine]}}}")
    home.write("plugins/Ping.lua", PING)
    config = home.write("server.yaml", "content: mine\nplugins: plugins\n")
    server = serve(home, "--config", config)
    server.do("setblock 0 9 0 marble[cut=fine]")
    home.write("mods/shop/lib/Word.lua", "return 2")
    home.write("mods/Base-Mod/Blocks/a.YML", "changed: {}")
    server.do("reload")
    for folder in ("mods", "mine", "plugins"):
        shutil.rmtree(home.path / folder)
    reply = server.do("backup copy")
    assert reply["holds"] == ["the mods", "the content folders", "the plugins"]
    assert reply["missing"] == [f"the settings file {config}"]
    server.kill()

    copy = home.path / "copy"
    assert all(path.stat().st_mode & 0o077 == 0 for path in copy.rglob("*"))
    assert (copy / "mods/shop/sounds/till.ogg").read_bytes() == sound
    shutil.rmtree(server.world)
    shutil.copytree(copy, server.world)
    advice = (copy / "restore.txt").read_text()
    assert f"It does not hold the settings file {config}" in advice
    restored = home.serve(*shlex.split(re.search("hamlet serve --world world(.*)", advice)[1]))
    assert restored.block(0, 9, 0) == "marble[cut=fine]"
    assert (answer(restored, "try word"), answer(restored, "ping")) == ("2", "pong")
    assert "warning" not in restored.log()


def test_a_backup_starts_whatever_a_reload_was_given(home):
    def write_wisp(behaviour, manifest="needs: base"):
        wisp = f"size: [1, 1]\nhealth: 9\nspeed: [1, 2]\nmodel: pig\nbehaviours: [{behaviour}]"
        files = {
            "creatures/wisp.yaml": wisp,
            "extend.yaml": "blocks: {marble: {light: 3}}",
            "init.lua": f'hamlet.behaviour("{behaviour}", function() end)',
        }
        write_mod(home, "wisp", manifest, files)

    write_mod(home, "base", files={"blocks/a.yaml": "marble: {tiles: stone}"})
    write_wisp("guide")
    server = serve(home)
    write_wisp("lead_way")
    assert "a behaviour that is in use can go only with" in server.ask("reload")["message"]
    write_wisp("guide", "")
    assert "the mod wisp no longer needs base" in server.ask("reload")["message"]
    (home.path / "mods/wisp").rename(home.path / "mods/wisp.off")
    assert server.ask("reload")["error"] == "plugin_failed"
    server.do("backup copy")
    server.finish()
    home.tool("check", "--world", "copy", "--mods", "copy/mods")

    server = home.serve(world="copy")
    assert f"has a copy: to run it, add --mods {server.world}/mods" in server.log()


def test_a_mod_that_is_put_aside_keeps_its_version(home):
    write_mod(home, "base", files={"blocks/a.yaml": "marble: {tiles: stone}"})
    server = serve(home)
    write_mod(home, "base", version="1.1")
    server.do("reload")
    (home.path / "mods/base").rename(home.path / "mods/base.off")
    server.do("reload")
    assert len(lines_with(server, "has changed from version")) == 1


def test_scheduled_backups_hold_the_mods_and_are_pruned(home):
    write_mod(home, "shop", files={"init.lua": PING})
    server = serve(home, "--backup-dir", "shelf", "--backup-seconds", 1, "--backup-keep", 1)

    def made():
        return re.findall(r"backed up to shelf/(.*)", server.log())

    eventually(lambda: len(made()) >= 3)
    server.finish()
    assert os.listdir(home.path / "shelf") == made()[-1:]
    assert (home.path / "shelf" / made()[-1] / "mods/shop/init.lua").read_text() == PING


def test_the_stock_game_has_the_programs_version(home):
    version = re.search("version: (.*)", (ROOT / "config/content/mod.yaml").read_text())[1]
    assert version in home.run("--version").stdout.split()
