"""hamlet-play outside a world: the start screen, keys, and coming back."""

import contextlib
import select
import socket
import subprocess
import threading

import pytest
from desktop import HEIGHT, LEFT, WIDTH, Screen, Window
from network import Network
from programs import BUILD, FLAT, ROOT, Process, eventually

pytestmark = pytest.mark.skipif(
    not (BUILD / "bin/hamlet-play").exists(), reason="this build has no hamlet-play"
)

ADDRESS_BOX, REMOVE, SECOND_SERVER = (60, 162), (230, 162), (100, 90)
YOUR_KEY, SETTINGS, QUIT = (290, 169), (355, 169), (320, 191)
EXPORT = (60, 95)
RIGHT_CHOICE = (270, 142)
LEAVE = (100, 188)


@pytest.fixture(autouse=True)
def _screen(home, tmp_path_factory):
    Screen(home)
    home.env["MESA_SHADER_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "shaders")


class Program(Window):
    """With any arguments, and perhaps under another command."""

    def __init__(self, home, *arguments, under=()):
        flags = ("--width", WIDTH, "--height", HEIGHT, "--view", 1)
        Process.__init__(self, home, [*under, *home.command("hamlet-play", *arguments, *flags)])

    def await_lobby(self, screen="Start"):
        self.heading = "Hamlet"
        self.await_screen(screen)

    def await_world(self, name, place, screen=""):
        self.heading = f"Hamlet: {name} at {place}"
        self.await_screen(screen)

    def click(self, place):
        self.xdotool("mousemove", *place, "click", LEFT)

    def enter(self, text):
        self.xdotool("type", text)
        self.xdotool("key", "Return")


def play(home, address, *flags, **options):
    window = Program(home, address, "--name", "ada", *flags, **options)
    window.await_world("ada", address)
    return window


def kept(home, name):
    path = home.path / "config/hamlet" / name
    return path.read_text() if path.exists() else None


def stop(server):
    server.finish()
    server.killed = True


def joins(server):
    return server.log().count("ada joined")


def test_a_friend_pastes_a_link_plays_leaves_and_finds_it_all_again(home):
    server = home.serve(*FLAT, "--allowlist", "true")
    code = server.do("allowlist add ada")["claim"]
    window = Program(home)
    window.await_lobby()
    window.click(ADDRESS_BOX)
    window.enter(f"http://{server.address}/?name=ada#claim={code}")
    eventually(lambda: kept(home, "servers.txt") == f"{server.address}\n")
    window.xdotool("key", "Return")
    window.await_world("ada", server.address)

    window.xdotool("key", "Escape")
    window.await_screen("Menu")
    window.click(LEAVE)
    window.await_lobby()
    eventually(lambda: server.do("status")["players"] == 0)
    window.click(SETTINGS)
    window.await_lobby("Settings")
    window.xdotool("key", "Escape")
    window.await_lobby()
    window.click(QUIT)
    assert window.wait() == 0
    assert code not in window.log()

    window = Program(home)
    window.await_lobby()
    window.xdotool("key", "Return")
    window.await_world("ada", server.address)


def has_green_words(picture, row):
    """As the players of a server that answers have."""
    words = picture.crop((150, 56 + 23 * row, 250, 67 + 23 * row))
    return (0x7C, 0xE8, 0x7C) in words.getdata()


def test_saved_servers_are_pinged_chosen_and_removed(home):
    server = home.serve(*FLAT)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        dead = f"127.0.0.1:{silent.getsockname()[1]}"
        home.write("config/hamlet/servers.txt", f"\ufeff\r\n{dead}\r\n")
        window = Program(home, f"http://{server.address}/")
        window.await_lobby()
        eventually(lambda: has_green_words(window.picture(), 0))
        assert not has_green_words(window.picture(), 1)
        assert silent.recv(512).startswith(b"\xff\xffhamlet?")

        window.xdotool("type", "ada")
        window.click(SECOND_SERVER)
        window.xdotool("key", "Return")
        window.await_world("ada", dead, "Joining")
        window.xdotool("key", "Escape")
        window.await_lobby()
        window.click(REMOVE)
        eventually(lambda: kept(home, "servers.txt") == "")


def test_a_link_that_is_pasted_for_the_name_is_taken_as_a_link(home):
    server = home.serve(*FLAT)
    window = Program(home)
    window.await_lobby()
    window.click(ADDRESS_BOX)
    window.xdotool("type", f"http://{server.address}/?name=ada")
    window.xdotool("key", "ctrl+c", "Tab", "ctrl+v")
    eventually(lambda: kept(home, "servers.txt") == f"{server.address}\n")
    window.xdotool("key", "Return")
    window.await_world("ada", server.address)


def test_a_claim_code_goes_to_no_server_but_its_links(home):
    invited, other = (home.serve(*FLAT, world=name) for name in ("invited", "other"))
    home.write("config/hamlet/servers.txt", other.address)
    window = Program(home, f"http://{invited.address}/?name=ada#claim=abcd-efgh")
    window.await_lobby()
    window.click(SECOND_SERVER)
    window.xdotool("key", "Return")
    window.await_world("ada", other.address)  # which refuses any code that it has not given


def test_a_player_brings_their_key_to_a_second_computer(home):
    server = home.serve(*FLAT)
    server.join("ada", "--key", "first-computer.key").finish()
    first = (home.path / "first-computer.key").read_text()
    window = Program(home, server.address, "--name", "ada")
    window.await_world("ada", server.address, "Disconnected")
    unwanted = kept(home, "keys/ada.key")
    window.xdotool("key", "Return")
    window.await_lobby()
    window.click(YOUR_KEY)
    window.await_lobby("Your key")
    window.enter(first.strip())
    eventually(lambda: kept(home, "keys/ada.key") == first)
    assert kept(home, "keys/ada.old-1.key") == unwanted != first

    window.click(EXPORT)
    eventually((home.path / "ada.key").exists)
    assert (home.path / "ada.key").read_text() == first
    window.xdotool("key", "Escape", "Return")
    window.await_world("ada", server.address)


def test_a_player_is_back_after_a_restart_as_they_were(home):
    flags = (*FLAT, "--mode", "creative")
    server = home.serve(*flags)
    window = play(home, server.address)
    window.turn(90, 0)

    def takes_off():  # A slow frame may fall between the two presses.
        window.xdotool("keyup", "space", "key", "space", "keydown", "space")
        return any(server.do("player ada")["pos"][1] > 8 for _ in range(40))

    eventually(takes_off)
    window.xdotool("keyup", "space", "key", "t")
    window.await_screen("Chat")
    window.xdotool("type", "half a li")
    window.picture()  # by which time that has been taken
    stop(server)
    window.await_screen("Reconnecting")

    server = home.serve(*flags, "--port", server.port)
    grace = server.join("grace")
    window.await_screen("Chat")
    window.enter("ne")
    eventually(lambda: "<ada> half a line\n" in grace.log())
    window.xdotool("keydown", "w")
    eventually(lambda: server.do("player ada")["pos"][0] > 12)
    assert server.do("player ada")["pos"][1] > 7
    window.finish()


def test_a_hidden_window_comes_back_too_but_not_after_a_kick(home):
    server = home.serve(*FLAT)
    window = play(home, server.address)
    window.xdotool("search", "--name", "^Hamlet", "windowunmap", "--sync")
    stop(server)
    window.await_screen("Reconnecting")
    server = home.serve(*FLAT, "--port", server.port)
    eventually(lambda: joins(server) == 1)
    server.do("kick ada too loud")
    window.await_screen("Disconnected")
    window.finish(1)
    assert "too loud" in window.log()


def test_reconnecting_can_be_cancelled(home):
    server = home.serve(*FLAT)
    window = play(home, server.address)
    stop(server)
    window.await_screen("Reconnecting")
    window.xdotool("key", "Escape")
    window.await_screen("Disconnected")
    window.xdotool("key", "Escape")
    assert window.wait() == 1
    window.finish(1)


def test_a_changed_server_key_is_accepted_only_by_its_button(home):
    server = home.serve(*FLAT)
    window = play(home, server.address)
    pin = f"servers/127.0.0.1_{server.port}.pub"
    old = kept(home, pin)
    stop(server)
    server = home.serve(*FLAT, "--port", server.port, world="another")
    window.await_screen("Disconnected")
    assert "--forget-server" in window.log()
    assert (joins(server), kept(home, pin)) == (0, old)
    window.xdotool("mousemove", *RIGHT_CHOICE)
    window.click_until(LEFT, lambda: not window.shows("Disconnected"))
    window.await_screen()
    assert kept(home, pin) not in (old, None)
    window.finish()


@contextlib.contextmanager
def router(server_port):
    """Yields its address, and a list whose last item is the address that its clients seem to have.
    The server hears nothing more from the earlier ones."""
    outside, paths, stopping = ["127.0.0.1"], {}, threading.Event()

    def open_socket(host):
        end = sockets.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        end.bind((host, 0))
        return end

    def carry():
        while not stopping.is_set():
            live = {end: client for (host, client), end in paths.items() if host == outside[-1]}
            for end in select.select([inside, *live], [], [], 0.05)[0]:
                datagram, source = end.recvfrom(65536)
                if end is not inside:
                    inside.sendto(datagram, live[end])
                    continue
                path = (outside[-1], source)
                paths[path] = paths.get(path) or open_socket(path[0])
                paths[path].sendto(datagram, ("127.0.0.1", server_port))

    with contextlib.ExitStack() as sockets:
        inside, thread = open_socket("127.0.0.1"), threading.Thread(target=carry)
        thread.start()
        try:
            yield f"127.0.0.1:{inside.getsockname()[1]}", outside
        finally:
            stopping.set()
            thread.join()


def test_a_player_whose_address_changes_takes_their_place_again(home):
    server = home.serve(*FLAT, "--max-players", 1)
    with router(server.port) as (address, outside):
        window = play(home, address)
        outside.append("127.0.0.2")
        eventually(lambda: "ada joined from 127.0.0.2" in server.log())
        window.await_screen()
        window.xdotool("keydown", "w")
        eventually(lambda: server.do("player ada")["pos"][2] < -2)
        assert "the same key has joined again" in server.log()
        window.finish()


def test_a_server_whose_name_leads_elsewhere_is_found(home):
    hosts = home.write("hosts", "127.0.0.1 valley.test\n")
    script = f'mount --bind {hosts} /etc/hosts && exec "$@"'
    under = ("unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh")
    if subprocess.run([*under, "true"], check=False).returncode:
        pytest.skip("this user can have no mount namespace")
    server = home.serve(*FLAT)
    window = play(home, f"valley.test:{server.port}", under=under)
    hosts.write_text("127.0.0.3 valley.test\n")
    stop(server)
    server = home.serve(*FLAT, "--bind", "127.0.0.3", "--port", server.port)
    eventually(lambda: joins(server) == 1)
    window.await_screen()
    window.finish()


@pytest.mark.parametrize("is_open", [True, False])
def test_after_a_transfer_a_player_comes_back_to_that_world_if_it_lets_them(home, is_open):
    hub, mines = Network(home, ("hub", "mines")).servers.values()
    window = play(home, hub.address)
    hub.do("transfer ada mines")
    window.await_world("ada", "mines")
    stop(mines)
    window.await_screen("Reconnecting")
    flags = ("--server-key", "mines.key", "--port", mines.port, "--network", "network.yaml")
    home.serve(*FLAT, *flags, "--tickets-only", str(not is_open).lower(), world="mines")
    window.await_world("ada", "mines" if is_open else hub.address)
    assert joins(hub) == (1 if is_open else 2)
    window.finish()


def test_the_desktop_entry_is_valid_and_the_window_has_its_icon(home):
    entry = ROOT / "client/play/hamlet-play.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry]) == b""
    window = Program(home)
    window.await_lobby()
    number = window.xdotool("search", "--class", "^hamlet-play$").split()[0]
    argv = ["xprop", "-id", number, "-notype", "32c", " $0+", "_NET_WM_ICON"]
    said = subprocess.check_output(argv, env=home.env, text=True)
    assert str(0xFFCF553A) in said, "the roof is missing"
