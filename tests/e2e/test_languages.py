"""Display names and translations."""

import pytest
from mod_kit import refusal, serve, write_mod
from plugin_kit import answer, heard, steps

GEMS = {
    "blocks/gems.yaml": "gem_ore: {name: Ruby ore}\nplain_rock: {}\n",
    "items/gems.yaml": "gem: {name: Ruby}\n",
    "translations/de.yaml": "\ufeffRuby ore: Rubinerz\r\nOpen: Öffnen\r\nRuby:\r\n"
    'Coke oven: Koksofen\r\nSheep: Schaf\r\n"{name} has {1}": "{1} hat {name}"\r\n',
    "translations/pt.yaml": "Ruby ore: Minério de rubi\nRuby: Rubi\n",
    "translations/PT-br.yaml": "Ruby: Rubi do Brasil\n",
}


def test_names_come_in_the_players_language_or_the_nearest(home):
    write_mod(home, "gems", files=GEMS)
    write_mod(home, "pack", files={"translations/de.yaml": "Plain rock: Fels\nRuby ore: Erz\n"})
    server = serve(home)
    names = ("gem_ore", "gem", "plain_rock", "coke_oven", "sheep")
    wanted = {
        "de_AT.UTF-8": ["Rubinerz", "Ruby", "Fels", "Koksofen", "Schaf"],
        "pt-BR": ["Minério de rubi", "Rubi do Brasil", "Plain rock", "Coke oven", "Sheep"],
        "pt_PT": ["Minério de rubi", "Rubi", "Plain rock", "Coke oven", "Sheep"],
        "ja": ["Ruby ore", "Ruby", "Plain rock", "Coke oven", "Sheep"],
    }
    for number, (language, texts) in enumerate(wanted.items()):
        bot = server.join(f"p{number}", "--language", language)
        assert [bot.do(f"name {name}")["text"] for name in names] == texts
        assert bot.do("name gem_ore")["source"] == "Ruby ore"
        assert len(bot.do("assets names/")["assets"]) == (1 if language == "ja" else 2)


def test_each_mod_translates_its_own_texts(home):
    greet = """hamlet.on("join", function(e)
      hamlet.tell(e.player, hamlet.translate(e.player, "Open"))
    end)"""
    tries = steps(
        values='return hamlet.translate("ada", "{name} has {1}", {3, name = "{1} %1"})',
        lacking='return hamlet.translate("ada", "{a} {b} {} {", {a = false})',
        nobody='return hamlet.translate(nil, "Open"), hamlet.translate("console", "Open")',
        long='return hamlet.translate("ada", ("x"):rep(5000))',
        names='return hamlet.display_name("GEM_ORE", "ada"), hamlet.display_name("gem_ore"), '
        'hamlet.display_name("log[axis=x]"), (hamlet.display_name("pearl"))',
        language='return hamlet.player("ada").language, hamlet.player("bo").language',
    )
    write_mod(home, "gems", files={**GEMS, "init.lua": greet + tries})
    write_mod(home, "gems2", files={"translations/de.yaml": "Open: Offen", "init.lua": greet})
    server = serve(home)
    ada, bo = server.join("ada", "--language", "de-de"), server.join("bo")
    assert [line for line in heard(ada) if "ff" in line] == ["Öffnen", "Offen"]
    assert heard(bo).count("Open") == 2
    assert answer(server, "try values") == "3 hat {1} %1"
    assert answer(server, "try lacking") == "false {b} {} {"
    assert answer(server, "try nobody") == "Open Open"
    assert answer(server, "try long").startswith("nil a text to translate has up to 4096")
    assert answer(server, "try names") == "Rubinerz Ruby ore Log nil"
    assert answer(server, "try language") == "de_DE en"


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("translations/german.yaml", "a: b", "as de.yaml or pt_BR.yaml"),
        ("translations/de.yaml", "a: b\nHi {name}: Hallo {Name}", "de.yaml:2"),
        ("translations/de.yaml", "Hi: {name}", "needs quotes"),
        ("translations/de.yaml", "a: b\nA: c\na: d", "de.yaml:3"),
        ("translations/de.yaml", "Stone: " + "x" * 96, "up to 95 bytes"),
        ("items/a.yaml", 'a: {name: "x\\ny"}', "one line"),
    ],
    ids=range(6),
)
def test_a_wrong_text_is_refused_with_its_cause(home, file, text, cause):
    write_mod(home, "gems", files={file: text})
    assert cause in refusal(home)
