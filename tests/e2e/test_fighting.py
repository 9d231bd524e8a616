"""The bot's lines for creatures. tests/unit/creatures/test_fighting.c has the rules."""

from programs import FLAT, eventually


def test_a_bot_lists_names_strikes_and_shoots(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    ada.stand(0.5, 4, 0.5)
    server.do("fill 1 4 -1 3 4 1 fence")
    server.do("setblock 2 4 0 air")
    (cow,) = server.do("summon cow 2.5 4 0.5")["ids"]
    (far,) = server.do("summon pig 30.5 4 0.5")["ids"]
    near, other = ada.do("entities")["entities"]
    assert (near["id"], near["kind"], other["id"]) == (cow, "cow", far)
    assert ada.ask(f"attack {far}")["error"] == "out_of_reach"

    server.do("give ada name_tag")
    ada.do(f"interact {cow} Old Daisy")
    ada.do(f"attack {cow}")
    (seen,) = ada.do("entities 2 0 3")["entities"]
    assert (seen["name"], seen["health"]) == ("Old Daisy", near["health"] - 1)

    assert ada.ask(f"shoot {cow}")["error"] == "no_item"
    server.do("give ada bow")
    server.do("give ada arrow")
    ada.do("shoot 2.5 5.2 0.5")
    eventually(lambda: ada.do("entities 2 0 3")["entities"][0]["health"] == near["health"] - 7)
