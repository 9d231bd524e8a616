"""The UDP port's sockets: for several threads, and for each of the machine's addresses."""

import json
import shutil
import subprocess
import sys

import pytest
from programs import FLAT, PATIENCE_S, Process, eventually, ok

THREADS = ("--network-threads", 4)
PORT = 28450
# Asks at more loopback addresses than there is room for, which must keep no other out.
KNOCKING = f"""
import socket
for end in range(1, 200):
    socket.socket(type=socket.SOCK_DGRAM).sendto(b"?", (f"127.0.1.{{end}}", {PORT}))
"""


def test_players_on_several_threads_share_a_world(home):
    limits = ("--max-players", 100, "--max-per-address", 100, "--spawn-radius", 100)
    server = home.serve(*FLAT, *THREADS, *limits, "--mode", "creative")
    ada = server.join("ada")
    done = home.run(server.address, "--swarm", 80, "--seconds", 3, program="hamlet-bot")
    report = ok(json.loads(done.stdout))
    assert (report["joined"], report["dropped"]) == (80, 0)
    assert report["edits"] > 0
    eventually(lambda: server.do("status")["players"] == 1)
    server.do("stop")
    eventually(lambda: ada.ask("sync").get("error") == "stopping")


def test_in_a_crowd_far_changes_come_by_themselves(home):
    server = home.serve(*FLAT, "--max-players", 100, "--max-per-address", 100)
    ada = server.join("ada")
    ada.stand(5000, 4, 0)
    ada.do("view 4 0")
    Process(home, home.command("hamlet-bot", server.address, "--swarm", 70, "--seconds", 60))
    eventually(lambda: server.do("status")["players"] == 71)
    server.do("setblock 5060 9 0 glass")
    eventually(lambda: ada.block(5060, 9, 0) == "glass")


def test_an_address_has_one_limit_over_all_threads(home):
    server = home.serve(*FLAT, *THREADS, "--max-per-address", 1)
    done = home.run(server.address, "--swarm", 65, "--seconds", 1, program="hamlet-bot")
    assert json.loads(done.stdout)["joined"] == 1
    assert 0 < server.log().count("players from one address") <= 8 + 16 + 8


def test_a_second_server_cannot_share_the_port(home):
    server = home.serve(*FLAT, *THREADS)
    flags = ("--bind", "127.0.0.1", "--port", server.port, "--web", "false", *THREADS)
    assert "Address already in use" in home.refusal(1, "serve", "--world", "other", *flags)


class Machine(Process):
    """A network namespace, which lasts as long as the process that holds it."""

    def __init__(self, home, parent=None):
        start = [*parent.enter, "unshare"] if parent else ["unshare", "--map-root-user"]
        super().__init__(home, [*start, "--net", "sh", "-c", "echo; exec cat"])
        self.line()
        self.pid = str(self.process.pid)
        self.enter = ["nsenter", "--target", self.pid, "--user", "--net", "--preserve-credentials"]

    def ip(self, words):
        subprocess.run([*self.enter, "ip", *words.split()], check=True, timeout=PATIENCE_S)

    def start(self, program, *args):
        return Process(self.home, [*self.enter, *self.home.command(program, *args)])


@pytest.fixture
def machines(home):
    """A server's with two addresses, and a player's, joined by a cable."""
    trial = subprocess.run(["unshare", "--map-root-user", "--net", "true"], check=False)
    if trial.returncode or not shutil.which("ip"):
        pytest.skip("it needs network namespaces, and iproute2")
    host = Machine(home)
    player = Machine(home, host)
    host.ip(f"link add here type veth peer name there netns {player.pid}")
    for machine, link, ends in ((host, "here", (1, 2)), (player, "there", (99,))):
        for end in ends:
            machine.ip(f"address add 192.0.2.{end}/24 dev {link}")
        machine.ip(f"link set {link} up")
    return host, player


@pytest.mark.parametrize("threads", [1, 3])
def test_each_address_answers_from_itself(machines, threads):
    host, player = machines
    server = host.start("hamlet", "serve", *FLAT, "--network-threads", threads)
    assert server.line() == f"listening on 0.0.0.0:{PORT}"
    host.ip("link set lo up")
    subprocess.run([*host.enter, sys.executable, "-c", KNOCKING], check=True, timeout=PATIENCE_S)
    bots = []
    for end in (1, 2, 3):
        if end == 3:  # A floating one, which comes while others play.
            host.ip("address add 192.0.2.3/32 dev here")
        bots.append(player.start("hamlet-bot", f"192.0.2.{end}", "--name", f"player{end}"))
        ok(json.loads(bots[-1].line()))
        assert (
            ok(json.loads(player.start("hamlet", "ping", f"192.0.2.{end}").line()))["players"]
            == end
        )
    for bot in bots:
        bot.send("sync")
        ok(json.loads(bot.line()))
    second = host.start("hamlet", "serve", "--world", "other", "--web", "false")
    assert second.wait() == 1
    assert "Address already in use" in second.log()
    server.process.terminate()
    assert server.wait() == 0, server.log()
