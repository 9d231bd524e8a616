"""Permissions by name."""

import json
import sqlite3

from plugin_kit import PING, answer, heard, serve, steps
from programs import FLAT

SHOP = """
hamlet.permission("shop.edit", "moderator", "Change prices")
hamlet.permission("shop.buy", "player", "")
hamlet.command("price", "shop.edit", "Sets a price", function() return "set" end)
""" + steps(
    ada='return hamlet.allowed("ada", "shop.edit"), hamlet.allowed("ada", "shop.buy")',
    unknown='return hamlet.allowed("ada", "shop.rob")',
    nobody='return hamlet.allowed("zed", "shop.buy")',
)


def offers(bot):
    """Whether help and completion show the command."""
    bot.do("say /help")
    return ["Sets a price" in "".join(heard(bot)), "price" in json.dumps(bot.do("complete /pric"))]


def test_a_grant_or_a_revocation_beats_the_role_in_commands_help_and_completion(home):
    server = serve(home, shop=SHOP)
    ada = server.join("ada")
    assert answer(server, "try ada") == "false true"
    assert "needs the permission shop.edit" in json.dumps(ada.ask("say /price"))
    assert ada.ask("say /permission grant ada shop.edit")["error"] == "not_allowed"
    assert offers(ada) == [False, False]
    server.do("permission grant ada Shop.Edit")
    server.do("permission revoke ada shop.buy")
    assert answer(server, "try ada") == "true false"
    ada.do("say /price")
    assert offers(ada) == [True, True]
    server.do("role ada admin")
    server.do("permission revoke ada shop.edit")
    assert ada.ask("say /price")["error"] == "not_allowed"
    assert server.do("permission reset ada shop.edit")["allowed"] is True
    ada.do("say /price")
    assert answer(server, "price") == "set"
    assert server.do("names permissions shop.e")["names"] == ["shop.edit"]
    words = home.run("ctl", "--world", server.world, "permission", "list").stdout
    assert words.splitlines() == [
        "shop.edit, from the role moderator up: Change prices",
        "shop.buy, from the role player up",
    ]


def test_unknown_names_fail_closed(home):
    server = serve(home, shop=SHOP)
    server.join("ada")
    server.do("role ada admin")
    assert answer(server, "try unknown") == "nil no mod has that permission"
    assert answer(server, "try nobody").startswith("nil nobody")
    assert server.ask("permission grant ada shop.rob")["error"] == "unknown_permission"
    for text, words in {
        'hamlet.command("x", "shop.rob", "", print)': "call hamlet.permission first",
        'hamlet.permission("shop.edit", "guest", "")': "the mod shop has a permission shop.edit",
        'hamlet.permission("admin", "guest", "")': "with a dot",
    }.items():
        home.write("plugins/thief.lua", text)
        assert words in server.ask("reload")["message"]


def test_decisions_wait_while_the_mod_is_away_and_a_damaged_row_allows_nothing(home):
    server = serve(home, shop=SHOP)
    server.join("ada")
    server.do("permission grant ada shop.edit")
    server.kill()
    server = home.serve(*FLAT)
    listed = server.do("permission list ada")
    assert (listed["allowed"], listed["granted"]) == ([], ["shop.edit"])
    server.finish()
    server = serve(home, other=PING)
    assert answer(server, "try ada") == "true true"
    server.finish()
    with sqlite3.connect(server.world / "world.db") as file:
        file.execute("UPDATE rules SET record = x'00' WHERE kind = 'permissions'")
    file.close()
    server = serve(home)
    assert answer(server, "try ada") == "false false"
    assert server.ask("permission grant ada shop.buy")["error"] == "damaged"
    server.do("damage clear permissions ada")
    assert answer(server, "try ada") == "false true"
