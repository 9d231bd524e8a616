"""A world saved in each format must open whole in every later version. Never remake one."""

import shutil

from programs import ROOT

PEEK = 'hamlet.command("peek", "admin", "", function() return hamlet.store.get("ada") end)'


def test_format_1(home):
    shutil.copytree(ROOT / "tests/e2e/worlds/format-1", home.path / "world")
    home.write("plugins/homes.lua", PEEK)
    server = home.serve("--history-days", 3650, "--plugins", "plugins")
    expected = {
        "seed": {"seed": "7"},
        "spawn": {"spawn": [40, -40]},
        "player ada": {
            "role": "moderator",
            "key": "6e6b8ef9230cff181ab3d631dfe939edaa7ae9ae1edc2d466cdddc6a43982202",
            "pos": [4.5, 76, 199.5],
            "advancements": ["coke_oven"],
        },
        "forceload list": {"corners": [[496, 496]]},
        "machine 8 76 199": {"name": "coke_oven", "master": [8, 77, 199], "inert": False},
        "contents 4 76 201": {"name": "chest", "items": {"coal": 4}},
        "getblock 3 75 199": {"block": "air"},
        "locate village 3000 3000": {"pos": [2836, 70, 2871]},
        "peek": {"lines": ["4.50 76.00 199.50"]},
    }
    for line, fields in expected.items():
        reply = server.do(line)
        assert {key: reply[key] for key in fields} == fields, line
    items = server.do("player ada")["items"]
    assert (len(items), items["coal"], items["hammer"]) == (7, 5, 1)
    assert server.do("bans")["bans"][0]["reason"] == "Griefing"
    assert server.do("area list")["areas"][0]["corners"] == [-4, 191, 12, 207]
    assert server.do("history 3 75 199")["changes"][0]["did"] == "changed dirt to air"
    assert home.tool("check", "--world", "world")["problems"] == []
