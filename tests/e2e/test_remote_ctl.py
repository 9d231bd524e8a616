"""hamlet ctl --server: the console, through the game's port."""

import json
import re
import subprocess

import pytest
from dissononce.dh.x25519.x25519 import X25519DH
from programs import PATIENCE_S, Process
from raw_client import HELLO, KICKED, RawClient

FLAT = ("--terrain", "flat", "--villages", "false")
COMMAND, REPLY = 20, 88


def remote(server, name, *words):
    return server.home.run("ctl", "--server", server.address, "--name", name, *words)


def error(done):
    return done.returncode, json.loads(done.stdout).get("error")


@pytest.fixture
def server(home):
    server = home.serve(*FLAT)
    server.ada = server.join("ada")
    server.do("role ada admin")
    return server


def test_it_replies_as_the_local_console_does_and_leaves_the_admin_playing(home, server):
    for line in ("players", "help", "tp ada ~ 4 ~", "tp 1 4 1", "getblock 1", "op ada", "unban x"):
        for flags in ((), ("--json",)):
            near = home.run("ctl", "--world", server.world, *flags, *line.split())
            far = remote(server, "ada", *flags, *line.split())
            assert (far.returncode, far.stdout, far.stderr) == (
                near.returncode,
                near.stdout,
                near.stderr,
            )
    assert remote(server, "ada", "ban", "eve", "1w").returncode == 0
    assert server.do("bans")["bans"][0]["by"] == "ada"
    assert "ada, through hamlet ctl from 127.0.0.1, ran: ban eve 1w" in server.log()
    server.ada.do("sync")


def test_only_an_admin_is_let_in(home):
    server = home.serve(*FLAT)
    server.join("bo")
    server.join("cy")
    server.do("role cy moderator")
    for name in ("bo", "cy", "ops"):
        refused = remote(server, name, "--json", "stop")
        assert error(refused) == (1, "not_allowed")
    server.do(f"role ops admin {re.search('[0-9a-f]{64}', refused.stdout)[0]}")
    assert json.loads(remote(server, "ops", "--json", "status").stdout)["players"] == 2


@pytest.mark.parametrize(
    ("loss", "code"),
    [
        ("role ada moderator", "not_allowed"),
        ("reset ada", "not_allowed"),
        ("ban ada", "banned"),
        ("ban 127.0.0.1", "banned"),
    ],
)
def test_the_right_is_checked_for_each_command(home, server, loss, code):
    argv = ("ctl", "--server", server.address, "--name", "ada", "--json")
    prompt = Process(home, home.command("hamlet", *argv))
    prompt.send("setblock 0 9 0 stone")
    assert json.loads(prompt.line())["changed"] == 1
    server.do(loss)
    prompt.send("setblock 0 9 0 air")
    assert json.loads(prompt.line())["error"] == code
    assert prompt.wait() == 1
    assert server.block(0, 9, 0) == "stone"


def test_a_backup_is_refused_and_a_stop_is_answered(home, server):
    assert error(remote(server, "ada", "--json", "backup", home.path / "b")) == (1, "not_allowed")
    assert not (home.path / "b").exists()
    assert error(remote(server, "ada", "--json", "stop")) == (0, None)
    assert server.wait() == 0


def test_a_server_with_another_key_gets_no_command(home, server):
    (pin,) = home.path.rglob(f"*_{server.port}.pub")
    pin.write_text("ab" * 32 + "\n")
    assert error(remote(server, "ada", "--json", "stop")) == (1, "server_key_changed")
    assert remote(server, "ada", "--forget-server", "status").returncode == 0
    assert pin.read_text() != "ab" * 32 + "\n"


def test_a_script_is_slowed_and_not_refused_and_a_long_reply_comes_whole(home, server):
    bans = "".join(f"ban x{i} forever {'y' * 250}\n" for i in range(600))
    options = {"text": True, "capture_output": True, "env": home.env, "timeout": 4 * PATIENCE_S}
    local = home.command("hamlet", "ctl", "--world", server.world)
    subprocess.run(local, input=bans, check=True, **options)
    far = home.command("hamlet", "ctl", "--server", server.address, "--name", "ada", "--json")
    done = subprocess.run(far, input="seed\n" * 22 + "bans\n", check=True, **options)
    assert json.loads(done.stdout.splitlines()[22]) == server.do("bans")


def test_flags_that_would_reach_the_wrong_server_are_refused(home, server):
    assert "--name" in home.refusal(2, "ctl", "--server", server.address, "stop")
    assert "need --server" in home.refusal(2, "ctl", "--name", "ada", "stop")
    assert "not both" in home.refusal(2, "ctl", "--world", "w", "--server", server.address, "stop")
    assert error(remote(server, "ada", "--json", "say", "x" * 1000)) == (2, "usage")


def test_a_connection_is_a_console_or_a_player_and_never_both(server):
    key = X25519DH().generate_keypair()
    player = RawClient(server.port).join("raw", key)
    server.do("role raw admin")
    player.send(COMMAND, 2, b"stop")
    assert player.expect(KICKED)[0] == "bad_message"

    for wrong in ((HELLO, 2, "raw"), (COMMAND, 2, b"seed\nstop")):
        console = RawClient(server.port).shake_hands(key=key)
        console.send(COMMAND, 1, b"")
        assert console.expect(REPLY) == [1, b"", True]
        assert json.loads(console.expect(REPLY)[1])["error"] == "usage"
        console.send(*wrong)
        assert console.expect(KICKED)[0] == "bad_message"
    assert server.do("status")["players"] == 1
