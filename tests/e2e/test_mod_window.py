"""What mods show, in a real window."""

import pytest
from desktop import HEIGHT, LEFT, RIGHT, Screen, Window
from programs import BUILD, eventually
from screen_kit import answers, bounds_of, serve_screens, settle, show

pytestmark = pytest.mark.skipif(
    not (BUILD / "bin/hamlet-play").exists(), reason="this build has no hamlet-play"
)

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)
WHEEL_DOWN = 5
UNTOUCHED = {"name": "", "word": "", "plots": 4, "open": False, "flag": 1, "button": "Found"}


@pytest.fixture
def server(home, tmp_path_factory):
    Screen(home)
    home.env["MESA_SHADER_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "shaders")
    return serve_screens(home)


@pytest.fixture
def window(home, server):
    window = Window(home, server.address, "ada")
    window.await_screen()
    return window


def await_answers(server, count):
    eventually(lambda: len(answers(server)) >= count)
    return answers(server)


def test_a_form_is_filled_in_by_keys_and_keeps_them_when_it_is_shown_again(server, window):
    show(server, "town", window)
    window.xdotool("type", "Avalonia\tope")
    window.picture()  # by which the keys have been taken
    show(server, "town", window)
    window.xdotool("type", "n e\t499\t \t")  # which replaces the 4
    window.xdotool("key", "Down", "Down", "Return")  # 499 plots are too many, so it goes there
    window.xdotool("key", "BackSpace", "Up", "Return")
    filled = {"name": "Avalon", "word": "open e", "plots": 50, "open": True, "flag": 3}
    assert await_answers(server, 1) == [UNTOUCHED | filled]
    window.await_screen()

    show(server, "warps", window)
    window.xdotool("mousemove", 200, 205, "click", "--repeat", 12, WHEEL_DOWN, "click", LEFT)
    assert await_answers(server, 2)[1] == {"button": "Warp 16"}


def test_a_menu_is_clicked_or_chosen_from_by_keys(server, window):
    show(server, "shop", window)
    window.xdotool("mousemove", 146, 125, "click", LEFT)  # which is disabled
    window.xdotool("mousemove", 128, 125, "click", RIGHT)
    window.xdotool("key", "Right", "Right", "Right", "shift+Return", "e")
    bread, torch, closed = await_answers(server, 3)
    assert (bread["item"], bread["secondary"], bread["shift"]) == ("bread", True, False)
    assert (torch["slot"], torch["secondary"], torch["shift"]) == (5, False, True)
    assert closed == {"closed": "player"}


def test_a_form_waits_for_the_chat_and_takes_no_key_that_was_meant_for_it(server, window):
    bo = server.join("bo")
    window.xdotool("key", "t")
    window.await_screen("Chat")
    window.xdotool("type", "half")
    server.do("try town")
    settle()
    window.xdotool("type", " a line")
    window.xdotool("key", "--delay", 30, "Return", "Return", "w", "Return")
    eventually(lambda: "<ada> half a line\n" in bo.log())
    window.await_screen("Form")
    settle()
    assert answers(server) == []
    window.xdotool("key", "Return")
    assert await_answers(server, 1) == [UNTOUCHED]


def test_a_form_that_keeps_coming_back_lets_the_player_reach_the_menu(server, window):
    show(server, "insist", window)
    eventually(lambda: window.shows("Menu") or window.xdotool("key", "Escape", "sleep", 0.4))
    settle()
    assert window.shows("Menu")
    window.xdotool("key", "Escape")
    window.await_screen("Form")


def test_colours_titles_particles_and_bars_show_in_their_places(server, window):
    def await_bounds(colour):
        found = []
        eventually(lambda: found.append(bounds_of(window.picture(), colour)) or found[-1])
        return found[-1]

    server.do("try words")
    assert await_bounds(CYAN)[1] > HEIGHT / 2
    server.do("try title")
    eventually(lambda: await_bounds(CYAN)[1] < HEIGHT / 2)
    server.do("try sparks")
    left, top, right, bottom = await_bounds(MAGENTA)
    assert left < 200 < right < 260
    assert top < 120 < bottom < 180
    server.do("try board")
    eventually(lambda: await_bounds(MAGENTA)[3] > HEIGHT - 20)
    assert not bounds_of(window.picture().crop((109, HEIGHT - 24, 291, HEIGHT)), MAGENTA)
    assert bounds_of(window.picture().crop((109, HEIGHT - 44, 291, HEIGHT)), MAGENTA)
