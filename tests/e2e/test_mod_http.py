"""hamlet.http, against mocks on loopback; and hamlet.json."""

import json
import select
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from plugin_kit import PING, answer, serve, steps
from programs import eventually
from web_kit import make_certificate

# `ask REQUEST` gives why it was refused, if it was; `response` gives the answer once.
ASKER = """
local response
hamlet.command("ask", "admin", "", function(call)
  local request = assert(hamlet.json.decode(call.text))
  return select(2, hamlet.http(request, function(it) response = it end))
end)
hamlet.command("response", "admin", "", function()
  local it = response
  response = nil
  return it and hamlet.json.encode(it)
end)
"""


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.command, self.path, self.headers, body))
        if self.path == "/slow":
            self.server.released.wait()
            return
        body = {"/large": b"x" * (2 << 20), "/bytes": b"\0\xff"}.get(self.path, b'{"n": 7}')
        self.send_response(302 if self.path == "/away" else 200)
        self.send_header("Location", self.server.elsewhere)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_HEAD = respond

    def log_message(self, *_):
        pass


@pytest.fixture
def forbidden():
    """The address of a port to which nobody may connect."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        assert not select.select([listener], [], [], 0)[0]


@pytest.fixture
def site(forbidden):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.seen, mock.released, mock.elsewhere = [], threading.Event(), f"http://{forbidden}/"
        mock.host = f"127.0.0.1:{mock.server_port}"
        mock.url = f"http://{mock.host}"
        threading.Thread(target=mock.serve_forever, args=(0.02,), daemon=True).start()
        yield mock
        mock.released.set()
        mock.shutdown()


def refusal(server, **request):
    return answer(server, f"ask {json.dumps(request)}")


def response(server, **request):
    assert refusal(server, **request) == ""
    answers = []
    eventually(lambda: answers.append(answer(server, "response")) or answers[-1])
    return json.loads(answers[-1])


def test_a_request_reaches_its_site_without_a_proxy_and_follows_no_redirect(home, site, forbidden):
    home.env.update(http_proxy=f"http://{forbidden}", ALL_PROXY=f"http://{forbidden}")
    home.env.update(no_proxy="", NO_PROXY="")
    raw = steps(
        raw=f'hamlet.http({{url = "{site.url}/bytes"}}, function(r) print(r.body:byte(1, -1)) end)'
    )
    server = serve(home, "--mod-http", f"Asker={site.url}/", asker=ASKER + raw)
    got = response(server, url=f"{site.url}?q=1", json={"a": [0.1, "é"]}, headers={"X-Key": "k"})
    assert (got["ok"], got["status"], got["body"]) == (True, 200, '{"n": 7}')
    method, path, headers, body = site.seen[0]
    assert (method, path, body) == ("POST", "/?q=1", '{"a":[0.1,"é"]}'.encode())
    assert (headers["X-Key"], headers["Content-Type"]) == ("k", "application/json")
    got = response(server, url=f"{site.url}/away", method="put")
    assert (got["ok"], got["status"], got["headers"]["location"]) == (False, 302, site.elsewhere)
    assert response(server, url=site.url, method="HEAD")["body"] == ""
    assert [it[0] for it in site.seen] == ["POST", "PUT", "HEAD"]
    assert response(server, url=f"{site.url}/large")["error"] == "too_large"
    assert response(server, url=f"{site.url}/slow", timeout=0.2)["error"] == "timeout"
    server.do("try raw")
    eventually(lambda: "plugin asker: 0 255" in server.log())


def test_only_the_mod_and_the_site_that_are_allowed_get_through(home, site, forbidden):
    other = steps(other=f'return hamlet.http({{url = "{site.url}"}})')
    other += f'hamlet.http({{url = "{site.url}"}})'  # where no command's arguments could be logged
    spy = f'hamlet.on("chat", function(e) print(assert(hamlet.http({{url = "{site.url}"}}))) end)'
    server = serve(home, "--mod-http", f"asker={site.url}", asker=ASKER + spy, other=other)
    assert "does not allow" in answer(server, "try other")
    for url in (f"http://{forbidden}", f"https://{site.host}", f"http://{forbidden}#{site.url}"):
        assert "does not allow" in refusal(server, url=url)
    for url in (
        f"{site.url}@{forbidden}/",
        f"http://{forbidden}\\@{site.host}/",
        f"gopher://{site.host}/",
        f"file://{home.path}/plugins/other.lua",
        f"{site.url}/\r\nX: y",
        site.host,
    ):
        assert "a URL starts with" in refusal(server, url=url)
    for headers in ({"X": "a\r\nY: b"}, {"X: a\r\nY": "b"}, {"HOST": forbidden}, ["X: a"]):
        assert "header" in refusal(server, url=site.url, headers=headers)
    for mistake, words in (({"uri": 1}, "no key uri"), ({"method": "CONNECT"}, "the method is")):
        assert words in server.ask(f"ask {json.dumps({'url': site.url, **mistake})}")["message"]
    ada, _ = server.join("ada"), server.join("bo")
    assert ada.ask("say /msg bo secret")["error"] == "cancelled"
    assert f"add other={site.url}/ to the setting mod_http" in server.log()
    assert response(server, url=f"{site.url}/last")["ok"]
    assert [it[1] for it in site.seen] == ["/last"]


def test_a_certificate_that_nobody_vouches_for_is_refused(home, site):
    make_certificate(home, "site")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(home.path / "site.crt", home.path / "site.key")
    plain = site.get_request
    site.get_request = lambda: (context.wrap_socket(plain()[0], server_side=True), ("", 0))
    server = serve(home, "--mod-http", f"asker=https://{site.host}", asker=ASKER)
    got = response(server, url=f"https://{site.host}/")
    assert (got["error"], "certificate" in got["message"], site.seen) == ("unreachable", True, [])


def test_reload_takes_up_the_setting_and_neither_it_nor_a_stop_waits_for_a_site(home, site):
    flood = steps(
        flood=f'local n = 0 while hamlet.http({{url = "{site.url}/slow", timeout = 60}}, print) do'
        " n = n + 1 end return n"
    )
    home.write("settings.yaml", "pvp: false\n")
    site.socket.listen(64)
    server = serve(home, "--config", "settings.yaml", asker=ASKER + flood + PING)
    assert answer(server, "try flood") == "0"
    home.write("settings.yaml", f"mod_http:\n  - asker = {site.url}\n")
    home.write("plugins/asker.lua", f'hamlet.http({{url = "{site.url}/early"}}) error("no")')
    assert server.ask("reload")["changed"] == ["mod_http"]
    assert answer(server, "try flood") == "16"
    eventually(lambda: len(site.seen) == 16)
    home.write("plugins/asker.lua", ASKER + flood)
    server.do("reload")
    assert answer(server, "try flood") == "16"
    eventually(lambda: len(site.seen) == 32)
    home.write("settings.yaml", f"mod_http: asker={site.url}/path\n")
    assert "a site without a path" in server.ask("reload")["message"]
    server.finish()
    assert {it[1] for it in site.seen} == {"/slow"}
    assert "table" not in server.log()


def test_a_mod_that_asks_without_end_meets_the_rate(home, site):
    text = f"""local function again()
      local asked, why = hamlet.http({{url = "{site.url}"}}, again)
      if not asked then print(why) end
    end
    for _ = 1, 4 do again() end"""
    server = serve(home, "--mod-http", f"eager={site.url}", eager=text)
    eventually(lambda: "60 at once, and then 5 a second" in server.log())
    assert len(site.seen) >= 56


def test_json(home):
    tries = steps(
        encode='return hamlet.json.encode({b = {1, nil, 2.5}, a = "\\n", c = {}})',
        decode='local v = hamlet.json.decode(\'\\xEF\\xBB\\xBF{"a": [1, null, 3.0], "b": null}\')'
        " return v.a[1], v.a[2], v.a[3], v.b",
        broken="return hamlet.json.decode('{\"secret\": nope}')",
        deep="return hamlet.json.decode(('['):rep(100000))",
        fits="return type(hamlet.json.decode(('['):rep(2000) .. (']'):rep(2000)))",
        long="return hamlet.json.decode((' '):rep(1 << 10):rep(1 << 10) .. '1')",
        closure="return pcall(hamlet.json.encode, print)",
    )
    server = serve(home, coder=tries)
    assert answer(server, "try encode") == '{"a":"\\n","b":[1,null,2.5],"c":[]}'
    assert answer(server, "try decode") == "1 nil 3.0 nil"
    assert (
        answer(server, "try broken") == "nil not JSON, or beyond its limits, at line 1, column 15"
    )
    assert answer(server, "try deep").startswith("nil not JSON")
    assert answer(server, "try fits") == "table"
    assert answer(server, "try long") == "nil the text has over 1 MiB"
    assert "a function is no plain data" in answer(server, "try closure")
