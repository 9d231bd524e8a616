"""The web map: what it answers, and its page in Chromium."""

import io
import json
import math
import re
import socket

from browser import Browser, Tab
from PIL import Image
from programs import FLAT, eventually
from web_kit import connect, get, request_text


def fetch(server, path):
    response = get(server.port, f"/map/{path}")
    assert response.status == 200, response.body
    return json.loads(response.body) if path.endswith(".json") else response


def is_red(pixel):
    return pixel[0] > 1.5 * max(pixel[1:3])


def test_it_is_off_unless_the_host_turns_it_on(home):
    config = home.write("server.yaml", "")
    server = home.serve(*FLAT, "--config", config)
    paths = ["/map", "/map/", "/map/map.js", "/map/live.json", "/map/land/0/0/0.png"]
    assert {get(server.port, path).status for path in paths} == {404}
    assert b"--web-map" in get(server.port, "/map").body
    config.write_text("web_map: land")
    server.do("reload")
    assert [get(server.port, path).status for path in paths] == [200, 307, 200, 200, 200]
    server.join("ada")
    assert "players" not in fetch(server, "live.json")
    assert get(server.port, "/map/areas/0/0.json").status == 404
    for path in (
        "land/7/0/0.png",
        "land/-1/0/0.png",
        "land/0/117188/0.png",
        "land/6/30000000/0.png",
        "land/0/0.png",
        "land/0/0/0/0.png",
        "land/0/0/0.json",
        "../hamlet/server.yaml",
    ):
        assert get(server.port, f"/map/{path}").status == 404, path
    fetch(server, "land/6/-1832/1831.png")
    config.write_text("")
    server.do("reload")
    assert get(server.port, "/map/land/0/0/0.png").status == 404


def test_a_picture_changes_only_with_what_is_seen_from_above(home):
    server = home.serve(*FLAT, "--web-map", "land")

    def ask_again(first):
        return get(server.port, "/map/land/1/0/0.png", If_None_Match=first.headers["ETag"])

    first = fetch(server, "land/1/0/0.png")
    assert ask_again(first).status == 304
    server.do("fill 100 4 40 119 8 59 red_wool")
    eventually(lambda: ask_again(first).status == 200)
    built = fetch(server, "land/1/0/0.png")
    picture = Image.open(io.BytesIO(built.body))
    assert picture.size == (256, 256)
    assert [is_red(picture.getpixel(at)) for at in ((55, 25), (25, 55))] == [True, False]
    server.do("fill 200 1 200 263 2 263 air")
    server.finish()
    server = home.serve("--web-map", "land")
    assert ask_again(built).status == 304
    home.tool(
        "map", "--world", server.world, "--chunks", "0,0,31,31", "--scale", 2, "--out", "a.png"
    )
    assert list(Image.open(home.path / "a.png").getdata()) == list(picture.getdata())


def test_players_and_their_areas_show_until_they_hide(home):
    server = home.serve(*FLAT, "--web-map", "all")
    ada, mo = server.join("ada"), server.join("mo")
    ada.stand(100, 4, -7)
    ada.do("say /area add farm 90 -20 110 0")
    server.do("role mo moderator")
    mo.do("say /spectate")
    eventually(
        lambda: fetch(server, "live.json")["players"] == [{"name": "ada", "x": 100, "z": -7}]
    )
    farm = {"name": "farm", "owner": "ada", "corners": [90, -20, 110, 0]}
    assert (fetch(server, "areas/0/-1.json"), fetch(server, "areas/0/0.json")) == ([farm], [farm])
    assert fetch(server, "areas/1/0.json") == []
    ada.do("say /map hide")
    server.kill()
    server = home.serve("--web-map", "all")
    ada = server.join("ada")
    assert (fetch(server, "live.json")["players"], fetch(server, "areas/0/-1.json")) == ([], [])
    ada.do("say /map show")
    eventually(lambda: fetch(server, "live.json")["players"])


def test_an_address_that_asks_too_often_can_still_join(home):
    server = home.serve(*FLAT, "--web-map", "land", "--max-per-address", 1)
    asks = [connect(server.port) for _ in range(16)]
    for end in asks:
        end.sendall(request_text(server.port, "/map/live.json", {}) * 20)
    eventually(lambda: get(server.port, "/map/live.json").status == 429)
    assert get(server.port, "/status.json").status == 200
    assert get(server.port, "/map/live.json", source="127.0.0.2").status == 200
    for end in asks:
        end.close()


def test_requests_may_be_given_up_and_the_server_stopped_under_them(home):
    server = home.serve("--seed", 1, "--web-map", "land")
    asks = [connect(server.port) for _ in range(60)]
    for number, end in enumerate(asks):
        end.sendall(request_text(server.port, f"/map/land/3/{number // 2}/0.png", {}))
        if number % 3 == 0:
            end.shutdown(socket.SHUT_RDWR)
    assert asks[1].recv(12) == b"HTTP/1.1 200"
    server.finish()
    for end in asks:
        end.close()


def is_near(text, x, z):
    """The view's middle is rounded to a pixel."""
    return math.dist([int(it) for it in re.findall(r"-?\d+", text)[:2]], (x, z)) < 2


def drawn(tab, zoom):
    """Whether the window is covered by pictures of that zoom, and by no others."""
    assert not tab.faults()
    return tab.evaluate(
        f"""location.hash.endsWith(",{zoom}") && !document.querySelector(".leaflet-zoom-anim")
        && [...document.querySelectorAll("canvas")].every(it => it.style.opacity == 1)"""
    )


def test_chromium_pans_and_zooms_and_sees_a_build_appear(home):
    name = "<img src=x onerror=alert(1)>"
    server = home.serve("--seed", 0, "--terrain", "flat", "--web-map", "all", "--name", name)
    ada = server.join("ada")
    ada.stand(-2000, 4, 3000)
    ada.do("say /area add farm -2060 2990 -1990 3010")
    tab = Tab(Browser(home), size=(800, 600)).open(f"http://{server.address}/map#-2000,3000,0")

    def texts(selector):
        return tab.evaluate(f"[...document.querySelectorAll('{selector}')].map(e => e.textContent)")

    eventually(lambda: drawn(tab, 0) and texts(".leaflet-tooltip") == ["ada"] and texts(".area"))
    assert (texts("h1"), texts("img"), len(texts(".area"))) == ([name], [], 1)

    tab.move_mouse(500, 400)
    assert is_near(texts("#pointer")[0], -1900, 3100)
    tab.move_mouse(510, 400)  # the drag begins with the next move
    tab.button(True)
    for x in (500, 460, 420, 380, 340, 300, 300):
        tab.mouse = x, 400
        tab.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=400, button="left")
        tab.evaluate("new Promise(done => setTimeout(done, 100))")  # or it would glide on
    tab.button(False)
    eventually(lambda: is_near(tab.evaluate("location.hash"), -1800, 3000))

    tab.evaluate("document.querySelector('.leaflet-control-zoom-in').click()")
    eventually(lambda: drawn(tab, 1))
    assert not is_red(tab.picture().getpixel((400, 300)))
    server.do("fill -1810 4 2990 -1790 6 3010 red_wool")
    eventually(lambda: is_red(tab.picture().getpixel((400, 300))))

    for typed, link in (("\u2212200 64 50", "#-200,50,1"), ("0,0,-3", "#0,0,-3")):
        tab.evaluate(f"place.value = '{typed}'")
        tab.evaluate("place.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}))")
        eventually(lambda link=link: tab.evaluate("location.hash") == link)
    eventually(lambda: drawn(tab, -3) and len(texts(".village")) > 20)
    tab.evaluate("location.hash = '#29999999,0,-6'")
    eventually(lambda: drawn(tab, -6) and not texts(".village"))
    picture = tab.picture()
    assert picture.getpixel((300, 300))[1] > 100 > picture.getpixel((500, 300))[1]
