"""`hamlet mod`, the example mods, and `hamlet check` of a mod's Lua."""

import json
import re
import shutil

import jsonschema
import pytest
import yaml
from mod_kit import refusal, serve, write_mod
from plugin_kit import answer, steps
from programs import ROOT

EXAMPLES = ROOT / "config/mods"


def run_tests(home, *args):
    done = home.run("mod", "test", *args)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("folder", [EXAMPLES, EXAMPLES / "disabled"])
def test_the_examples_pass_their_tests_together(home, folder):
    count = sum(path.read_text().count("\ntest(") for path in folder.glob("*/tests/*.lua"))
    status, said = run_tests(home, folder)
    assert status == 0, said
    assert int(re.search(r"(\d+) passed, 0 failed", said)[1]) >= count > 0
    checked = home.run("check", "--mods", folder)
    assert (checked.returncode, "warning" in checked.stderr) == (0, False), checked.stderr


def test_a_new_mod_passes_its_test_and_is_never_overwritten(home):
    home.tool("mod", "new", "mods/Oil-Lamps")
    status, said = run_tests(home, "mods/Oil-Lamps")
    assert (status, said.splitlines()[-1]) == (0, "1 passed, 0 failed")
    serve(home).do("setblock 0 9 0 oil_lamps_block")
    assert "cannot make a new mod" in home.refusal(1, "mod", "new", "mods/Oil-Lamps")


def test_the_manuals_examples_load_and_pass(home):
    manual = (ROOT / "docs/mods.md").read_text()
    shutil.copytree(EXAMPLES / "rubies", home.path / "mods/rubies")
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", manual, re.DOTALL):
        if name != "remove.yaml":  # it takes away the machine that another example adds to
            home.write(f"mods/lamps/{name}", text)
    home.write("mods/lamps/tests/a.lua", re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
    status, said = run_tests(home, "mods/lamps")
    assert (status, said.splitlines()[-1]) == (0, "1 passed, 0 failed"), said


FAILING = """
test("wrong value", function() equal(run("getblock 0 3 0").block, "stone") end)
test("refused command", function() run("setblock 0 3 0 nothing") end)
test("error in the mod", function() try("try boom") end)
test("endless wait", function() wait_until(function() return false end, 1) end)
test("file", {world = "elsewhere"}, function() end)
test("sound", function() equal(run("getblock 0 3 0").block, "grass") end)
"""


def test_failures_are_named_with_their_lines(home):
    write_mod(home, "a", files={"init.lua": steps(boom='error("bang")'), "tests/a.lua": FAILING})
    status, said = run_tests(home, "mods/a")
    assert status == 1
    for words in (
        'a.lua:2: got "grass", wanted "stone"',
        "a.lua:3: setblock 0 3 0 nothing",
        "bang",
        "a.lua:5: waited for 1 s in vain",
        "a test cannot choose the setting world",
        "1 passed, 5 failed",
    ):
        assert words in said
    assert run_tests(home, "mods/a", "--only", "sound")[0] == 0
    assert run_tests(home, "mods/a", "--only", "absent")[0] == 1
    home.write("mods/a/blocks/a.yaml", "marble: {light: 99}")
    assert run_tests(home, "mods/a")[0] == 2


LANGUAGES = """
test("languages", function()
  equal(join("ada", {language = "de"}):say("/hi"), "Hallo")
  equal(join("bo"):say("/hi"), "Hello")
  contains(select(2, pcall(join, "cy", {lang = "de"})), 'join has no option "lang"')
  contains(select(2, pcall(join, "cy", {language = "?"})), "wanted a language")
  print("one\\ntwo")
end)
"""


def test_a_tests_player_has_a_language_and_print_keeps_lines(home):
    greet = 'function(call) return hamlet.translate(call.player, "Hello") end'
    files = {
        "init.lua": f'hamlet.command("hi", "player", "Greets", {greet})',
        "translations/de.yaml": "Hello: Hallo",
        "tests/a.lua": LANGUAGES,
    }
    write_mod(home, "greeter", files=files)
    status, said = run_tests(home, "mods/greeter")
    assert (status, said.splitlines()[:2]) == (0, ["     one", "     two"]), said


def test_check_runs_the_lua_and_changes_nothing(home):
    counting = 'hamlet.store.set("starts", (hamlet.store.get("starts") or 0) + 1)\n'
    write_mod(
        home, "a", files={"init.lua": counting + steps(n='return hamlet.store.get("starts")')}
    )
    serve(home).finish()
    home.tool("check", "--world", "world", "--mods", "mods")
    server = serve(home)
    assert answer(server, "try n") == "2"
    server.finish()
    home.write("mods/a/init.lua", '\nhamlet.on("dgi", print)')
    assert "a/init.lua:2:" in refusal(home)
    assert "a/init.lua:2:" in refusal(home, "--world", "world")


@pytest.fixture
def kit(home):
    home.tool("mod", "new", "mods/a")
    return home.path / "mods/a/.hamlet"


def test_the_stubs_and_the_manual_have_the_same_functions(kit):
    stubs = set(re.findall(r"^function (hamlet[.\w]+)\(", (kit / "hamlet.lua").read_text(), re.M))
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("lua*.md"))
    manual += (ROOT / "docs/mods.md").read_text()
    assert stubs == set(re.findall(r"\b(hamlet\.[.\w]+)\(", manual))


def test_the_schemas_accept_every_stock_file_and_refuse_slips(kit):
    def errors(place, value):
        schema = json.loads((kit / f"schemas/{place}.json").read_text())
        jsonschema.Draft7Validator.check_schema(schema)
        return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(value)]

    mods = [ROOT / "config/content", *(path.parent for path in EXAMPLES.rglob("mod.yaml"))]
    for mod, path in [(it, file) for it in mods for file in it.rglob("*.yaml")]:
        place = path.relative_to(mod).parts[0].removesuffix(".yaml")
        # Editors read YAML 1.2, in which `on` is a word.
        value = json.loads(json.dumps(yaml.safe_load(re.sub(r"\bon:", '"on":', path.read_text()))))
        assert errors(place, value) == [], path
    assert errors("blocks", {"marble": {"ligth": 3}})
    assert errors("blocks", {"marble": {"light": 16}})
    assert errors("mod", {"version": 1, "depends": []})
