"""The manual's configuration of nginx, with nginx, on loopback."""

import re
import shutil
import socket

import pytest
from browser import Browser, needs_page, play
from network import Network
from programs import ROOT, Process, eventually
from raw_client import SYNC, SYNCED, VIEW
from web_kit import PAGE, WebClient, get, make_certificate, serve_page

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def start_nginx(home, **upstreams):
    """With a path for each upstream. Returns its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = re.sub(r"listen \[::\].*", "", site)
    valley = re.search(r"location .*?}", site, re.DOTALL)[0]
    places = (
        valley.replace("valley", k).replace("127.0.0.1:28450", v) for k, v in upstreams.items()
    )
    site = site.replace(valley, "".join(places))
    site = re.sub(r"/etc/\S*fullchain.pem", "site.crt", site)
    site = re.sub(r"/etc/\S*privkey.pem", "site.key", site)
    folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own = "".join(f"{name}_temp_path {name};" for name in folders) + "access_log off;"
    home.write(
        "nginx.conf", f"daemon off; master_process off; pid pid; events {{}} http {{{own}{site}}}"
    )
    Process(home, [NGINX, "-p", home.path, "-c", "nginx.conf", "-e", "stderr"])

    def listens():
        with socket.socket() as end:
            return end.connect_ex(("127.0.0.1", port)) == 0

    eventually(listens)
    return port


def test_players_join_through_nginx_under_their_own_addresses(home):
    tls = make_certificate(home, "site")
    server = serve_page(home, "--web-proxy", "127.0.0.1")
    port = start_nginx(home, valley=server.address)
    host = f"example.org:{port}"
    page = get(port, "/valley/?name=ada", tls=tls, Host=host)
    assert page.body == PAGE
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert (
        get(port, "/valley/", tls=tls, Host=host, If_None_Match=page.headers["ETag"]).status == 304
    )
    headers = {"Host": host, "Origin": f"https://{host}", "X-Forwarded-For": "192.0.2.1"}
    ada = WebClient(port, "/valley/play/1", "127.0.0.7", tls, **headers).join("ada")
    ada.send(VIEW, 2, 4, 4)
    ada.send(SYNC, 3, 0)
    ada.expect(SYNCED)
    assert server.do("players")["players"][0]["address"] == "127.0.0.7"
    server.finish()
    assert ada.closing_code() == 1000


@needs_page
def test_a_browser_has_one_key_for_two_worlds_behind_one_proxy(home):
    make_certificate(home, "site")
    home.env["HAMLET_WEB_PROXY"] = "127.0.0.1"
    hub, mines = Network(home, ("hub", "mines")).servers.values()
    site = f"https://play.test:{start_nginx(home, hub=hub.address, mines=mines.address)}"
    rows = (home.path / "network.yaml").read_text()
    home.write("network.yaml", rows.replace("mines: {", f'mines: {{page: "{site}/mines/", '))
    hub.do("reload")

    tab = play(Browser(home, "--ignore-certificate-errors"), hub, name=None)
    tab.open(f"{site}/hub/?name=ada").await_screen()
    hub.do("transfer ada mines")
    eventually(lambda: tab.evaluate("document.title") == "Hamlet: ada at mines")
    tab.open(f"{site}/mines/?name=ada").await_screen("Disconnected")
    assert "admits only those" in str(tab.heard("Runtime.consoleAPICalled"))
    keys = tab.evaluate("Object.keys(localStorage).filter(name => name.endsWith('.key'))")
    assert keys == ["/hamlet/keys/ada.key"]
