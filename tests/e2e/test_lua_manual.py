"""The examples of docs/lua.md, run together as mods."""

import re

from plugin_kit import answer, heard, steps
from programs import FLAT, ROOT, eventually


def test_the_examples_do_what_the_page_says(home):
    examples = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/lua.md").read_text(), re.DOTALL)
    fund = steps(fund='return hamlet.call("bank", "pay", "ada", 4)')
    for number, text in enumerate([*examples, fund]):
        named = re.match(r"-- mods/(\w+)/", text)
        folder = f"mods/{named[1] if named else f'example{number}'}"
        home.write(f"{folder}/init.lua", text)
        home.write(f"{folder}/mod.yaml", "version: 1\n")
    checked = home.run("check", "--mods", "mods")
    assert (checked.returncode, "warning" in checked.stderr) == (0, False), checked.stderr
    server = home.serve(*FLAT, "--mode", "creative", "--mods", "mods")
    ada = server.join("ada")
    ada.stand(0, 4, 0)
    assert ada.ask("place 2 4 0 chest")["error"] == "cancelled"
    ada.do("say /agree")
    ada.do("place 2 4 0 chest")
    assert ada.ask("dig 2 4 0")["error"] == "cancelled"
    server.do("permission grant ada shop.edit")
    ada.do("dig 2 4 0")
    assert answer(server, "roll 1") == "You rolled 1."
    assert server.ask("roll many")["message"] == "Give a number of sides."
    server.do("try fund")
    assert [ada.ask("say /bread")["ok"] for _ in range(2)] == [True, False]
    assert server.do("player ada")["items"]["bread"] == 1
    assert "bakery pays ada -3" in server.log()
    server.do("role ada moderator")
    ada.do("say /report ada")
    eventually(lambda: "2 changes" in heard(ada))
