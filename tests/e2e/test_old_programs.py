"""The programs of 0.1.0 and today's work together, whichever is the server.

0.1.0 is built from the project's history, without optimising, and kept in the build folder.
"""

import contextlib
import subprocess
import sys

import pytest
from network import WORLDS, Network
from programs import BUILD, FLAT, PATIENCE_S, ROOT, Bot, eventually
from raw_client import RawClient

COMMIT = "7d869c6f5ee6676fe2c5c869dc2a156708776f2c"
OLD = BUILD / "release-0.1.0"
PROGRAMS = {"old": OLD / "build/bin", "new": BUILD / "bin"}


@pytest.fixture(scope="module", autouse=True)
def _old_programs():
    if (OLD / "built").exists():
        return
    try:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", COMMIT])
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"git cannot give 0.1.0, commit {COMMIT}: this is not a full clone")
    (OLD / "source").mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", OLD / "source"], input=archive, check=True)
    flags = ["-G", "Ninja", "-DCMAKE_BUILD_TYPE=None", "-DHAMLET_PLAY=OFF"]
    subprocess.run(["cmake", "-S", OLD / "source", "-B", OLD / "build", *flags], check=True)
    subprocess.run(
        ["cmake", "--build", OLD / "build", "--target", "hamlet", "hamlet-bot"], check=True
    )
    (OLD / "built").touch()


@contextlib.contextmanager
def using(home, age):
    home.programs = PROGRAMS[age]
    yield
    home.programs = PROGRAMS["new"]


@pytest.mark.parametrize(("server_age", "client_age"), [("old", "new"), ("new", "old")])
def test_a_visit(home, server_age, client_age):
    with using(home, server_age):
        server = home.serve(*FLAT, "--mode", "creative", "--spawn-radius", 0)
    code = server.do("role ada admin")["claim"]
    with using(home, client_age):
        ada, bo = server.join("ada", "--claim", code, "--cache", "cache"), server.join("bo")
    assert ada.do("view 1 1")["mesh_chunks"] == 9
    for line in ("walk 0 -3", "place 2 4 -3 planks", "dig 2 3 -1", "say hello"):
        ada.do(line)
    assert (server.block(2, 4, -3), server.block(2, 3, -1)) == ("planks", "air")
    assert "hammer" in str(ada.do("guide recipe hammer"))
    eventually(lambda: "ada" in str(bo.do("players")))


@pytest.mark.parametrize("client_age", PROGRAMS)
def test_transfers_between_an_old_server_and_a_new_one(home, client_age):
    network = Network(home, WORLDS[:1])
    network.keys["mines"] = home.tool("key", "mines.key")["key"]
    with using(home, "old"):
        network.start("mines")
    network.publish()
    with using(home, client_age):
        ada = network.servers["hub"].join("ada")
    for world in ("mines", "hub"):
        ada.do(f"say /go {world}")
        assert ada.do("arrival")["world"] == world


def test_an_old_bot_plays_on_among_written_signs(home):
    server = home.serve(*FLAT, "--mode", "creative")
    server.do("setblock 2 4 0 sign")
    server.do("sign 2 4 0 before")
    with using(home, "old"):
        ada = server.join("ada")
    for line in ("view 1 1", "sync"):
        ada.do(line)
        server.do(f"sign 2 4 0 after {line}")
    ada.do("dig 2 4 0")
    assert ada.block(2, 4, 0) == "air"


def test_the_old_server_skips_features_and_names_none(home):
    with using(home, "old"):
        server = home.serve(*FLAT)
    assert len(RawClient(server.port).join("ada", trailing=(2**53, "later")).welcome) == 11


def test_the_old_servers_bans_hold_and_can_be_ended(home):
    targets = ("127.0.0.9/8", "127.0.0.1/32", "ada")
    with using(home, "old"):
        server = home.serve(*FLAT)
    for target in targets:
        server.do(f"ban {target}")
    server.finish()
    server = home.serve(*FLAT)
    for target in targets:
        assert Bot(server, "ada").joined["error"] == "banned"
        server.do(f"unban {target}")
    server.join("ada")


def test_the_old_python_client_digs(home):
    server = home.serve(*FLAT)
    script = OLD / "source/client/examples/python_client.py"
    argv = [sys.executable, script, "127.0.0.1", str(server.port), "py"]
    assert "dug and saved: air" in subprocess.check_output(argv, text=True, timeout=PATIENCE_S)
