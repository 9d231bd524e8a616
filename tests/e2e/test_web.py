"""The web port: its page, its WebSocket, and the settings of both."""

import gzip
import json
import re
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from network import Network
from programs import FLAT, Bot, eventually, ok
from raw_client import HELLO, KICKED, VERDICT, X25519DH
from web_kit import (
    BINARY,
    CONTINUATION,
    FILES,
    PAGE,
    PING,
    PONG,
    WASM,
    WebClient,
    connect,
    frame,
    get,
    make_certificate,
    read_response,
    request_text,
    serve_page,
    web_port,
)

ARRIVE, COMMAND, TRANSFER = 19, 20, 87
HTTPS = ("--web-certificate", "site.crt", "--web-key", "site.key")


def refusal_of(client, name="eve", key=None):
    client.shake_hands(key=key).send(HELLO, 1, name)
    return client.expect(KICKED)[0]


def test_the_page_comes_with_its_guards_and_a_second_visit_costs_nothing(home):
    server = serve_page(home)
    eventually(lambda: f"in a browser at http://{server.address}/" in server.log())
    page = get(server.port, "/?name=ada")
    assert (page.status, page.body) == (200, PAGE)
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert page.headers["Cache-Control"] == "no-cache"
    policy = page.headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy)
    assert "script-src 'self' 'wasm-unsafe-eval'" in policy
    assert get(server.port, method="HEAD").headers["Content-Length"] == str(len(PAGE))
    assert get(server.port, "/font/4.bin").body == b"glyphs"

    zipped = get(server.port, "/play.wasm", Accept_Encoding="br, gzip")
    assert zipped.headers["Content-Type"] == "application/wasm"
    assert (zipped.headers["Content-Encoding"], gzip.decompress(zipped.body)) == ("gzip", WASM)
    for encodings in ("identity", "gzip;q=0"):
        plain = get(server.port, "/play.wasm", Accept_Encoding=encodings)
        assert (plain.headers["Content-Encoding"], plain.body) == (None, WASM)
    known = {"Accept_Encoding": "gzip", "If_None_Match": f"W/{zipped.headers['ETag']}"}
    with connect(server.port) as end:
        for _ in range(3):
            end.sendall(request_text(server.port, "/play.wasm", known))
            again = read_response(end)
            assert (again.status, again.body) == (304, b"")

    server.finish()
    home.write("usr/share/hamlet-web/play.wasm.gz", gzip.compress(b"newer"))
    newer = get(home.serve(*FLAT).port, "/play.wasm", **known)
    assert (newer.status, gzip.decompress(newer.body)) == (200, b"newer")


def test_only_its_own_files_are_served(home):
    others = {"notes.key": b"secret", ".hidden.js": b"secret", "../next.js": b"secret"}
    broken = {"page.js.gz": b"plain, and long enough", "page.css.gz": FILES["play.wasm.gz"][:-9]}
    server = serve_page(home, files=FILES | others | broken)
    for path in (
        *others,
        "page.js",
        "play.wasm.gz",
        "font",
        "font/../index.html",
        "%2e%2e/next.js",
        "index.html%00",
        f"{home.path}/world/server.key",
        "metrics",
    ):
        assert get(server.port, f"/{path}").status == 404, path
    assert "page.js.gz is not gzipped" in server.log()
    assert get(server.port, "/page.css").status in (404, 500)


def test_a_server_without_the_client_says_so_and_its_name_stays_text(home):
    name = '<script>"Grüße"</script>'
    server = serve_page(home, "--name", name, "--max-players", 7, files={})
    page = get(server.port).body.decode()
    assert "without the browser client" in page
    assert "scripts/run --web" in page
    server.join("ada")
    eventually(lambda: json.loads(get(server.port, "/status.json").body)["players"] == 1)
    status = get(server.port, "/status.json")
    assert status.headers["Content-Type"] == "application/json"
    version = home.run("--version").stdout.split()[1]
    assert json.loads(status.body) == {
        "name": name,
        "players": 1,
        "max_players": 7,
        "version": version,
        "protocol": 1,
    }


def test_players_of_both_transports_share_a_world_and_its_limits(home):
    server = home.serve(*FLAT, "--max-per-address", 2, "--metrics-port", 0)
    ada = server.join("ada")
    server.address = f"ws://{server.address}"
    bo = server.join("bo")
    for bot in (ada, bo):
        bot.do("view 3 3")
    bo.do("dig 1 3 0")
    ada.do("sync")
    assert ada.block(1, 3, 0) == "air"
    transports = {player["name"]: player["transport"] for player in server.do("players")["players"]}
    assert transports == {"ada": "udp", "bo": "websocket"}
    assert server.do("status")["websockets"] == 1
    metrics = re.search(r"/metrics are at (\S+)", server.log())[1] + "/metrics"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    eventually(lambda: b"\nhamlet_websocket_connections 1\n" in opener.open(metrics).read())
    assert Bot(server, "cy").joined["error"] == "too_many_connections"
    server.do("ban 127.0.0.2")
    assert refusal_of(WebClient(server.port, source="127.0.0.2")) == "banned"
    server.finish()
    assert bo.ask("sync")["error"] == "stopping"


def test_a_swarm_plays_over_websockets(home):
    server = home.serve(*FLAT, "--mode", "creative", "--max-per-address", 70, "--max-view", 2)
    flags = ("--swarm", 70, "--seconds", 2)  # a crowd, which is read by the clock
    done = home.run(f"ws://{server.address}", *flags, program="hamlet-bot")
    report = ok(json.loads(done.stdout))
    assert (report["joined"], report["dropped"]) == (70, 0)
    assert report["edits"] > 0
    eventually(lambda: server.do("status")["websockets"] == 0)


def test_the_framing(home):
    server = home.serve(*FLAT)
    assert WebClient(server.port, "/play/2").closing_code() == 4001
    client = WebClient(server.port)
    client.send_packet(0, b"no handshake")
    assert client.closing_code() == 4002
    assert get(server.port, "/play/1").status == 426
    client = WebClient(server.port)
    pieces = frame(BINARY, b"\3abcd", False) + frame(PING, b"hi") + frame(CONTINUATION, b"efgh")
    for byte in pieces:
        client.end.sendall(bytes([byte]))
    frames = {client.next_frame(), client.next_frame()}
    assert frames == {(PONG, b"hi"), (BINARY, b"\3abcdefgh")}
    client.join("ada")
    server.do("kick ada")
    assert (client.expect(KICKED)[0], client.closing_code()) == ("kicked", 1000)


def test_a_claim_code_comes_as_a_link_and_stays_out_of_the_log(home):
    server = home.serve(*FLAT)
    reply = server.do("allowlist add ada")
    assert reply["link"] == f"/?name=ada#claim={reply['claim']}"
    server.address = f"ws://{server.address}"
    server.join("ada", "--claim", reply["claim"])
    server.finish()
    assert "ada joined" in server.log()
    assert reply["claim"] not in server.log()
    server = home.serve(*FLAT, "--web-url", "https://Example.org:443/valley")
    reply = server.do("reset ada")
    assert reply["link"] == f"https://example.org/valley/?name=ada#claim={reply['claim']}"


def test_a_foreign_page_and_a_rebound_name_get_no_player_in(home):
    server = serve_page(home)
    port, key = server.port, X25519DH().generate_keypair()
    for host in (server.address, f"localhost:{port}", "study.local", "[::1]:80"):
        WebClient(port, Host=host, Origin=f"http://{host}").join("ada", key)
        assert get(port, Host=host).status == 200
    for origin in ("http://evil.example", "null", "http://127.0.0.1:1", ""):
        assert refusal_of(WebClient(port, Origin=origin)) == "foreign_page"
    server.do("role ada admin")
    assert refusal_of(WebClient(port, Origin="null"), "ada", key) == "foreign_page"
    console = WebClient(port, Origin="null").shake_hands(key=key)
    console.send(COMMAND, 1, b"status")
    assert console.expect(KICKED)[0] == "not_allowed"

    name = f"play.example:{port}"
    assert refusal_of(WebClient(port, Host=name, Origin=f"http://{name}")) == "foreign_page"
    for path in ("/", "/status.json"):
        refused = get(port, path, Host=name)
        assert refused.status == 421
        assert b"--web-url" in refused.body
    server.finish()
    port = home.serve(*FLAT, "--web-url", f"http://{name}").port
    assert get(port, Host=name).body == PAGE
    WebClient(port, Host=name, Origin=f"http://{name}").join("bo")


def test_a_transfer_names_the_page_and_lets_another_worlds_page_in(home):
    network = Network(home, ("hub", "mines"))
    hub, mines = network.servers.values()
    rows = (home.path / "network.yaml").read_text()
    home.write("network.yaml", rows.replace("mines: {", "mines: {page: 'https://a.example/m', "))
    hub.do("reload")
    key, origin = X25519DH().generate_keypair(), f"http://{hub.address}"
    ada = WebClient(hub.port, Origin=origin).join("ada", key)
    hub.do("transfer ada mines")
    *_, ticket, page = ada.expect(TRANSFER)
    assert page == "https://a.example/m/"
    there = WebClient(mines.port, Origin=origin).shake_hands(key=key)
    there.send(ARRIVE, 1, "ada", ticket)
    assert there.expect(VERDICT)[:2] == [1, ""]
    # The page that brought a player may also reconnect them, but bring nobody new.
    WebClient(hub.port, Origin="http://a.example").join("ada", key)
    assert refusal_of(WebClient(hub.port, Origin="http://a.example")) == "foreign_page"

    hub.address = f"ws://{hub.address}"
    bo = hub.join("bo")
    hub.do("transfer bo mines")
    assert bo.do("arrival")["world"] == "mines"
    home.write("network.yaml", rows.replace("mines: {", "mines: {page: 'javascript:x', "))
    assert "wanted an address such as https://" in hub.ask("reload")["message"]


def test_forwarded_addresses_count_only_from_named_proxies(home):
    home.env["HAMLET_WEB_PROXY"] = "127.0.0.2,fd00::1,10.0.0.0/8"
    server = home.serve(*FLAT, "--max-per-address", 1)

    def client(forwarded, source="127.0.0.2"):
        return WebClient(server.port, source=source, X_Forwarded_For=forwarded)

    joined = [
        client("192.0.2.1", "127.0.0.3").join("ada"),
        client("192.0.2.9, ::ffff:192.0.2.2, 10.1.1.1").join("bo"),
        client("[2001:db8:0:1::5]:4000").join("cy"),
    ]
    addresses = [player["address"] for player in server.do("players")["players"]]
    assert addresses == ["127.0.0.3", "192.0.2.2", "2001:db8:0:1::5"], joined
    assert "127.0.0.3 forwards requests" in server.log()
    for same in ("192.0.2.2:77", "2001:db8:0:1:ffff::1"):
        assert refusal_of(client(same)) == "too_many_connections"
    server.do("ban 2001:db8:0:2::1")
    assert refusal_of(client("2001:db8:0:2::99")) == "banned"
    assert get(server.port, source="127.0.0.2", X_Forwarded_For="192.0.2.1, me").status == 400


def test_https_takes_up_a_new_certificate_and_keeps_the_old_over_a_bad_one(home):
    first = make_certificate(home, "site")
    server = serve_page(home, *HTTPS)
    assert server.do("status")["link"] == f"https://{server.address}/"
    assert get(server.port, tls=first).body == PAGE
    moved = get(server.port, "/?name=ada")
    assert (moved.status, moved.headers["Location"]) == (307, f"https://{server.address}/?name=ada")
    ada = WebClient(server.port, tls=first, Host="a.example", Origin="https://a.example").join(
        "ada"
    )

    old_key = (home.path / "site.key").read_bytes()
    second = make_certificate(home, "site")
    new_key = (home.path / "site.key").read_bytes()
    for key, cause in ((old_key, "is not the key of site.crt"), (b"", "wanted a private key")):
        home.write("site.key", key)
        assert cause in server.ask("reload")["message"]
        assert get(server.port, tls=first).body == PAGE
    home.write("site.key", new_key)
    assert "certificate_expires" in server.do("reload")
    assert get(server.port, tls=second).body == PAGE
    server.do("kick ada")
    assert ada.expect(KICKED)[0] == "kicked"


def test_a_certificate_that_browsers_would_refuse_does_not_replace_a_good_one(home):
    good = make_certificate(home, "site")
    server = serve_page(home, *HTTPS, "--web-url", "https://localhost:1/index.html")
    assert server.do("status")["link"] == "https://localhost:1/"
    for flaw, cause in [({"days": -1}, "expired at"), ({"host": "b.test"}, "not for localhost")]:
        make_certificate(home, "site", **flaw)
        assert cause in server.ask("reload")["message"]
    whole = (home.path / "site.crt").read_text()
    home.write("site.crt", whole + whole[:200])
    assert "web-certificate: site.crt" in server.ask("reload")["message"]
    assert get(server.port, tls=good).body == PAGE


def test_the_log_names_a_proxys_mistakes_once(home):
    server = serve_page(home, "--web-proxy", "127.0.0.1", "--web-url", "http://a.test/valley/")
    for name in ("ada", "bo"):
        assert get(server.port, "/play/1").status == 426
        assert get(server.port, "/valley/").status == 404
        WebClient(server.port).join(name)
    eventually(lambda: "bo joined" in server.log())
    for words in ("Upgrade and Connection", "proxy_pass", "sends no X-Forwarded-For"):
        assert server.log().count(words) == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--web-key", "site.key"), "needs both"),
        (("--web-certificate", "none.crt", "--web-key", "site.key"), "cannot read none.crt"),
        (("--web-certificate", "site.key", "--web-key", "site.key"), "holds no certificate"),
        (("--web-url", "example.org"), "web-url: wanted"),
        (("--web-proxy", "0.0.0.0/0"), "web-proxy: wanted"),
        (("--web-bind", "localhost"), "web-bind: wanted"),
    ],
)
def test_a_wrong_setting_is_named_and_leaves_no_world(home, flags, cause):
    make_certificate(home, "site")
    assert cause in home.refusal(2, "serve", "--bind", "127.0.0.1", "--port", 0, *flags)
    assert cause in home.refusal(2, "check", "--content", home.path, *flags)
    assert not (home.path / "world").exists()


def test_a_taken_port_stops_only_a_server_that_was_asked_for_it(home):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        said = home.refusal(1, "serve", "--bind", "127.0.0.1", "--port", port, "--web", "true")
        assert f"TCP port {port} of 127.0.0.1: Address already in use" in said
    server = home.serve(*FLAT, "--port", port, "--metrics-port", port)
    server.join("ada")
    assert "goes on without browsers" in server.log()
    assert server.do("status")["link"] is None
    assert get(port, "/healthz").body == b"ok\n"


def test_the_port_can_be_off(home):
    server = home.serve(*FLAT, "--web", "false")
    with pytest.raises(ConnectionRefusedError):
        connect(server.port)
    assert "link" not in server.do("allowlist add ada")
    server.address = f"ws://{server.address}"
    assert Bot(server, "bo").joined["error"] == "no_answer"


def test_the_port_can_be_another_and_on_ipv6(home):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("there is no IPv6")
    server = home.serve(*FLAT, "--web-bind", "::1", "--web-port", 0)
    server.address = f"ws://[::1]:{web_port(server)}"
    server.join("ada")
    assert server.do("players")["players"][0]["address"] == "::1"
    server.do("ban ::1")
    assert Bot(server, "bo").joined["error"] == "banned"


IN_A_NETWORK_OF_ITS_OWN = """
import fcntl, socket, struct, sys
from pathlib import Path
from programs import FLAT, Home
from web_kit import WebClient
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))  # brings loopback up
home = Home(Path(sys.argv[1]))
try:
    server = home.serve(*FLAT, "--bind", "0.0.0.0")
    both = WebClient(server.port).join("ada"), WebClient(server.port, source="::1").join("bo")
    print(*(player["address"] for player in server.do("players")["players"]))
finally:
    home.close()
"""


def test_the_wildcard_address_serves_both_families(home):
    try:
        subprocess.run(["unshare", "-rn", "test", "-e", "/proc/net/if_inet6"], check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("there are no network namespaces with IPv6")
    argv = ["unshare", "-rn", sys.executable, "-Bc", IN_A_NETWORK_OF_ITS_OWN, home.path]
    said = subprocess.check_output(argv, cwd=Path(__file__).parent, text=True)
    assert said == "127.0.0.1 ::1\n"
