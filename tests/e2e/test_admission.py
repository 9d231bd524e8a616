"""Who is let in, and who may stay, as the settings change."""

from programs import FLAT, Bot


def test_turning_the_allowlist_on_by_reload_sends_strangers_away(home):
    settings = home.write("server.yaml", "allowlist: false\n")
    server = home.serve(*FLAT, "--config", settings)
    for name in ("ada", "bo"):
        server.join(name)
    server.do("allowlist add ada")
    settings.write_text("allowlist: true\n")
    reply = server.do("reload")
    assert (reply["changed"], reply["kicked"]) == (["allowlist"], 1)
    assert [player["name"] for player in server.do("players")["players"]] == ["ada"]


def test_moderators_and_admins_can_join_a_full_server(home):
    server = home.serve(*FLAT, "--max-players", 1)
    codes = {role: server.do(f"role {role} {role}")["claim"] for role in ("admin", "moderator")}
    server.join("ada")
    assert Bot(server, "bo").joined["error"] == "server_full"
    for name, code in codes.items():
        server.join(name, "--claim", code).do("view 1 1")
    assert home.tool("ping", server.address)["players"] == 3


def test_the_console_takes_a_tilde_for_the_home_folder(home):
    server = home.serve(*FLAT)
    server.do("backup ~/by-ctl")
    server.send("backup ~/by-console")
    assert "by-console" in server.line()
    assert server.ask("backup ~nobody/x")["error"] == "usage"
    assert {"by-ctl", "by-console"} <= {path.name for path in home.path.iterdir()}
    assert not list(home.path.glob("~*"))
