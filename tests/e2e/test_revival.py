"""A pet is killed, the server is too, and a moderator brings the pet back."""

from programs import FLAT, eventually


def test_a_confirmed_kill_is_in_the_history_after_a_crash_and_is_rolled_back(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    ada.stand(0, 4, 0)
    for line in ("fill 1 4 -1 3 4 1 fence", "setblock 2 4 0 air"):
        server.do(line)
    [hen] = server.do("summon chicken 2.5 4 0.5")["ids"]
    server.do("setblock 0 4 -1 stone")
    ada.stand(0, 5, -1)
    for item in ("name_tag", "titanium_sword"):
        server.do(f"give ada {item}")
    eventually(lambda: ada.do("entities")["entities"])
    for line in ("hold name_tag", f"interact {hen} Henny", "hold titanium_sword", f"attack {hen}"):
        ada.do(line)
    server.kill()

    server = home.serve(*FLAT)
    assert server.do("entities 0 0 9")["entities"] == []
    assert (
        'ada killed the chicken "Henny" at 2 4 0.' in server.do("lookup kind=creatures")["lines"][0]
    )
    reply = server.do("rollback ada 1h")
    assert (reply["creatures"], reply["created"], reply["returned"]) == (1, {}, {"name_tag": 1})
    [back] = server.do("entities 0 0 9")["entities"]
    assert (back["kind"], back["health"]) == ("chicken", 4)
