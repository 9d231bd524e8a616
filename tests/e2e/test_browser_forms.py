"""A mod's form and menu in Chromium, by fingers on the smallest screen."""

from browser import Browser, needs_page, play
from programs import eventually
from screen_kit import answers, serve_screens, show

pytestmark = needs_page

PLUS, OPEN, FLAG, BLUE, NAME, FOUND = (-4, 3), (-60, 25), (0, 57), (0, 66), (0, -63), (-50, -42)
BREAD, TORCH, CHOOSE, BACK = (-72, 5), (0, 5), (140, 45), (182, -104)


def test_a_form_is_filled_in_and_a_menu_read_before_it_is_chosen_from(home):
    server = serve_screens(home)
    tab = play(Browser(home), server, phone=True)
    show(server, "town", tab)
    assert tab.evaluate("document.activeElement !== typing")
    for place in (PLUS, OPEN, FLAG, BLUE, NAME):
        tab.tap(*place)
    tab.type("Новгород")
    tab.press("Tab")
    eventually(lambda: tab.evaluate("typing.type") == "password")
    tab.type("sesame")
    tab.tap(*FOUND)  # which has moved up, out of the keyboard's way
    eventually(lambda: answers(server))
    filled = {"name": "Новгор", "word": "sesame", "plots": 5, "open": True, "flag": 3}
    assert answers(server) == [filled | {"button": "Found"}]
    tab.await_screen()
    assert "sesame" not in tab.evaluate("typing.value")

    show(server, "shop", tab)
    for place in (BREAD, BREAD, TORCH, CHOOSE, BACK):
        tab.tap(*place)
    eventually(lambda: {"closed": "player"} in answers(server))
    assert [answer.get("item") for answer in answers(server)[1:]] == ["torch", None]
