"""What the log, plugins and the settings have to do with chat."""

from plugin_kit import heard, lines_with, serve
from programs import FLAT

LOGIN = """
local known = {}
hamlet.command("login", "guest", "Log in", function(call) known[call.player] = true end)
hamlet.on("chat", function(event)
  if known[event.player] and not event.text:find("darn") then return end
  hamlet.tell(event.player, "Not to " .. (event.to or "all"))
  return false
end)
"""
GOSSIP = """
hamlet.on("chat", function(event)
  print(event.text)
  hamlet.say(event.text)
  hamlet.tell("cy", event.text)
  hamlet.after(0, function() hamlet.say(event.text) end)
  if event.text:find("fail") then error(event.text) end
end)
hamlet.command("shout", "guest", "Says", function(call) hamlet.say(call.text) end)
hamlet.command("muted", "guest", "Asks", function(call)
  return tostring(hamlet.player(call.text).muted)
end)
"""


def test_a_guard_of_chat_guards_every_way_to_speak(home):
    server = serve(home, login=LOGIN)
    ada, bo = server.join("ada"), server.join("bo")
    bo.do("say /login")
    bo.do("say /msg ada hello")
    heard(bo)
    for line in ("hi", "/me waves", "/msg bo hi", "/reply hi", "/tpa bo", "/tpahere bo"):
        assert ada.ask(f"say {line}")["error"] == "cancelled"
    assert heard(ada) == ["(privately) hello"] + ["Not to all"] * 2 + ["Not to bo"] * 4
    ada.do("say /login")
    assert ada.ask("say /msg bo darn")["error"] == "cancelled"
    ada.do("say /msg bo hi")
    assert heard(bo) == ["(privately) hi"]


def test_a_private_message_reaches_neither_the_log_nor_others_through_a_plugin(home):
    server = serve(home, gossip=GOSSIP)
    ada, bo, cy = (server.join(name) for name in ("ada", "bo", "cy"))
    ada.do("say /msg bo secret")
    bo.do("say /reply secret")
    server.do("msg bo secret")
    for slip in ("/msg secret", "/mgs bo secret", "/msg b secret", "msg bo secret", "/r secret"):
        assert not ada.ask(f"say {slip}")["ok"]
    assert ada.ask("say /msg bo secret fail")["error"] == "cancelled"
    assert heard(cy) == []
    assert lines_with(server, "secret") == []


def test_a_plugins_command_is_no_way_round_a_mute_or_an_ignore(home):
    server = serve(home, gossip=GOSSIP)
    ada, bo, cy = (server.join(name) for name in ("ada", "bo", "cy"))
    cy.do("say /ignore ada")
    heard(cy)
    ada.do("say /shout one")
    server.do("mute ada")
    ada.do("say /shout two")
    assert (heard(bo), heard(cy)) == (["one"], [])
    assert [server.do(f"muted {name}")["lines"] for name in ("ada", "bo")] == [["true"], ["false"]]


def test_the_message_of_the_day_has_lines_and_is_reloaded(home):
    home.write("s.yaml", "motd: |\n  Welcome.\n  Be kind.\n")
    server = home.serve(*FLAT, "--config", "s.yaml")
    assert heard(server.join("ada")) == ["Welcome.", "Be kind."]
    home.write("s.yaml", "motd: Fair on Sunday\n")
    assert server.do("reload")["changed"] == ["motd"]
    home.write("s.yaml", f"motd: {'x' * 1025}\n")
    assert "motd: wanted" in server.ask("reload")["message"]
    bo = server.join("bo")
    bo.do("say /motd")
    assert heard(bo) == ["Fair on Sunday"] * 2


def test_ctl_returns_from_a_stop_with_a_delay_and_the_server_then_stops(home):
    server = home.serve(*FLAT)
    assert home.run("ctl", "stop", "1h").stdout.startswith("The server stops in 1 hour;")
    assert server.do("stop 1s") == {"ok": True, "stopping": False, "seconds": 1, "in": "1 second"}
    assert server.wait() == 0


def test_players_who_are_disconnected_by_a_stop_get_its_reason(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    server.do("stop 1s Upgrade")
    assert server.wait() == 0
    assert "the server is stopping: Upgrade" in ada.ask("sync")["message"]
