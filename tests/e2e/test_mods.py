"""Finding mods, their order, and their Lua."""

import shutil

import pytest
from mod_kit import refusal, serve, write_mod
from plugin_kit import PING, answer, heard, steps

BLOCK = {"blocks/a.yaml": "marble: {tiles: stone}"}


def test_a_mod_brings_content_and_lua_in_several_files(home):
    write_mod(
        home,
        "My-Shop",
        files={
            **BLOCK,
            "init.lua": steps(
                same='return require("lib.Prices") == require("lib/prices"), loads',
                late='return require("late"), require("kit").name',
                me="return hamlet.mod.name, hamlet.mod.version",
            ),
            "lib/prices.lua": "\ufeffloads = (loads or 0) + 1\r\nreturn {}",
            "late.lua": "",
            "kit/init.lua": "return {name = ...}",
            "tests/broken.lua": "not Lua",
            "tests/data.yaml": "a: b",
        },
    )
    server = serve(home)
    shutil.rmtree(home.path / "mods")
    server.do("setblock 0 70 0 marble")
    assert answer(server, "try same") == "true 1"
    assert answer(server, "try late") == "true kit"
    assert answer(server, "try me") == "my_shop 1.0"
    assert "not read" not in server.log()


def test_errors_of_require_name_the_mod_the_file_and_the_line(home):
    write_mod(home, "other", files={"init.lua": "", "secret.lua": "return 1"})
    write_mod(
        home,
        "shop",
        files={
            "init.lua": steps(
                circle='require("a")',
                fails='require("lib.bad")',
                ending='require("a.lua")',
                outside='require("../other/secret")',
            ),
            "a.lua": 'return require("b")',
            "b.lua": '\nrequire("a")',
            "lib/Bad.lua": '\n\nerror("no stock")',
        },
    )
    server = serve(home)
    for step, words in 2 * [
        ("circle", "shop/b.lua:2: require goes in a circle: a.lua requires b.lua requires a.lua"),
        ("fails", "shop/lib/Bad.lua:3: no stock"),
        ("ending", "leave .lua out of the name"),
        ("outside", "can load only its own"),
    ]:
        assert words in server.ask(f"try {step}")["message"]


def test_mods_and_their_handlers_go_by_needs_and_then_by_name(home):
    greet = 'hamlet.on("join", function(e) hamlet.tell(e.player, "by " .. hamlet.mod.name) end)\n'
    names = "local t = {} for i, m in ipairs(hamlet.mods()) do t[i] = m.name end "
    listing = steps(order=names + "return table.concat(t, ','), hamlet.mods().zoo.version")
    write_mod(home, "alpha", "needs: [zoo, hamlet]", {"init.lua": greet + listing})
    write_mod(home, "beta", "optional_needs: [absent, alpha]", {"init.lua": greet})
    write_mod(home, "zoo-2.1-main", "name: zoo", {"init.lua": greet}, version="2.10")
    write_mod(home, "example")
    write_mod(home, "broken.off", "needs: [absent]")
    write_mod(home, "disabled/broken", "needs: [absent]")
    home.write("plugins/middle.lua", greet)
    server = serve(home, "--plugins", "plugins")
    assert answer(server, "try order") == "hamlet,example,middle,zoo,alpha,beta 2.10"
    greetings = [line for line in heard(server.join("ada")) if line.startswith("by ")]
    assert greetings == ["by middle", "by zoo", "by alpha", "by beta"]


ONE = "version: 1\n"
WRONG = [
    ({"a/mod.yaml": ONE + "needs: [money]"}, "the mod a needs money, which is not among the mods"),
    (
        {f"{a}/mod.yaml": f"{ONE}needs: {b}" for a, b in ("ab", "bc", "cd", "db")},
        "circle: b needs c, which needs d, which needs b",
    ),
    ({"a/mod.yaml": ONE + "needs: a"}, "circle: a needs a"),
    ({"a-b/mod.yaml": ONE, "A_b/mod.yaml": ONE}, "mods/A_b and the mod mods/a-b are both called"),
    ({"hamlet/mod.yaml": ONE}, "are both called hamlet"),
    ({"a/mod.yaml": ""}, 'mods/a/mod.yaml:1: "version" is missing'),
    ({"a/mod.yaml": ONE + "depends: [b]"}, "mods/a/mod.yaml:2: unknown key"),
    ({"a 1.0/mod.yaml": ONE}, "the folder names the mod"),
    ({"a/init.lua": ""}, "mods/a has no mod.yaml"),
    ({"a/mod.yaml.txt": ONE}, "save it as plain text"),
    ({"a/a/mod.yaml": ONE}, "mods/a/a has: that mod is one folder too deep"),
    ({"mod.yaml": ONE}, "mods is a mod itself"),
    ({"a.zip": "PK"}, "mods/a.zip would never be read: unpack it"),
    ({"a.lua": ""}, "mods/a.lua would never run"),
    ({"a/mod.yaml": ONE, "a/main.lua": ""}, "starts with mods/a/init.lua"),
    ({"a/mod.yaml": ONE, "a/init.lua.txt": ""}, "a name that ends in .lua"),
    ({"a/mod.yaml": ONE, "a/init.lua": "", "a/b/c.lua": "\nx = = 1"}, "a/b/c.lua:2:"),
]


@pytest.mark.parametrize(("files", "words"), WRONG)
def test_what_would_not_load_is_refused_with_advice(home, files, words):
    for name, text in files.items():
        home.write(f"mods/{name}", text)
    assert words in refusal(home)


def test_clashes_name_both(home):
    write_mod(home, "a", files=BLOCK)
    write_mod(home, "b", files=BLOCK)
    assert "mods/b/blocks/a.yaml:1: the block marble is defined twice, here and at mods/a/" in (
        refusal(home)
    )
    home.write("plugins/a.lua", "")
    assert "the mod mods/a and the plugin plugins/a.lua" in refusal(home, "--plugins", "plugins")
    assert "to --mods, not to --content" in home.refusal(2, "check", "--content", "mods/a")
    shutil.rmtree(home.path / "mods")
    for name in "ab":
        write_mod(home, name, files={"init.lua": PING})
    said = home.refusal(2, "serve", "--bind", "127.0.0.1", "--port", 0, "--mods", "mods")
    assert "b/init.lua:1: the plugin a has a command ping already" in said


@pytest.mark.parametrize("link", ["init.lua", "blocks", "loot.yaml", "mod.yaml"])
def test_a_link_may_not_lead_out_of_a_mod(home, link):
    write_mod(home, "a")
    write_mod(home, "ab", files={**BLOCK, "init.lua": "", "loot.yaml": ""})
    (home.path / "mods/a" / link).unlink(missing_ok=True)
    (home.path / "mods/a" / link).symlink_to(f"../ab/{link}")
    assert f"mods/a/{link} is a link that leads out of the mod" in refusal(home)


def test_a_mod_may_be_a_link_and_have_links_within_it(home):
    stock = home.tool("check", "--content", home.write("none/README", "").parent)["blocks"]
    home.write("work/mod.yaml", ONE)
    home.write("work/.data/blocks/a.yaml", "marble: {tiles: stone}")
    (home.path / "work/blocks").symlink_to(".data/blocks")
    home.write("mods/a.zip", "PK")
    (home.path / "mods/a").symlink_to("../work")
    home.env["HAMLET_MODS"] = "mods"
    assert home.tool("check", "--config", home.write("empty.yaml", ""))["blocks"] == stock + 1
