"""What strangers and failing disks can and cannot do to a server."""

import resource
import socket
import struct

import pytest
from programs import FLAT, eventually
from raw_client import KICKED, MOTION, SAY, VIEW, Disconnected, RawClient

CREATIVE = (*FLAT, "--mode", "creative")


def enet_connect(connect_id):
    """ENet's first datagram, from a client that will never send a second."""
    header = struct.pack(">HH", 0x8FFF, 0)
    fields = (0, 0xFF, 0xFF, 1200, 32768, 3, 0, 0, 5000, 2, 2, connect_id, 1)
    return header + struct.pack(">BBH", 0x82, 0xFF, 1) + struct.pack(">HBB10I", *fields)


def test_half_open_connections_from_many_addresses_keep_nobody_out(home):
    server = home.serve(*FLAT, "--max-players", 2)
    answered = 0
    for number in range(1200):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
            stranger.bind((f"127.0.1.{1 + number % 100}", 0))
            stranger.sendto(enet_connect(number), ("127.0.0.1", server.port))
            if number < 3:
                stranger.settimeout(30)
                answered += bool(stranger.recv(2000))
    assert answered == 3
    server.join("ada").do("view 1 1")


def test_an_address_that_connects_too_often_is_told_so(home):
    server = home.serve(*FLAT, "--max-per-address", 1)
    ada = server.join("ada")

    def knock():
        for _ in range(200):
            client = RawClient(server.port).shake_hands()
            client.peer.disconnect_now()

    with pytest.raises(Disconnected, match=r"^5$"):
        knock()
    ada.do("sync")


def test_a_flood_of_useless_packets_ends_that_connection(home):
    server = home.serve(*FLAT)
    flooder = RawClient(server.port).join("flooder")
    for _ in range(3000):
        flooder.send_packet(MOTION, bytes(40))
    eventually(lambda: "flooder left: a client may send" in server.log())
    assert flooder.expect(KICKED)[0] == "too_fast"


def test_a_client_that_never_reads_costs_little_and_is_dropped(home):
    server = home.serve("--seed", 7, "--max-view", 32)
    deaf = RawClient(server.port).join("deaf")
    deaf.send(VIEW, 2, 32, 32)
    eventually(lambda: "deaf left" in server.log())
    assert server.do("status")["chunks_generated"] < 600


def test_a_players_words_reach_the_log_and_others_as_they_are(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    words = '%s%n "}, {"ok": false \\n\\u001b \'); DROP TABLE players; --'
    RawClient(server.port).join("eve").send(SAY, 2, words)
    eventually(lambda: f"<eve> {words}\n" in server.log())
    ada.do("sync")
    assert ada.do("heard")["lines"] == [{"from": "eve", "text": words}]


def test_a_full_disk_loses_nothing_and_the_server_recovers_by_itself(home):
    server = home.serve(*CREATIVE)
    ada = server.join("ada")
    ada.do("place 1 4 1 glass")
    full = (server.world / "world.db-wal").stat().st_size
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, unlimited))
    ada.send("place -2 4 -2 planks")
    eventually(lambda: not server.do("status")["saving_works"])
    assert server.ask("setblock 3 4 3 stone")["error"] == "cannot_save"
    assert server.block(-2, 4, -2) == "planks"
    assert ada.lines.empty()

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert ada.line() == '{"ok":true}'
    assert "cannot save" in server.log()
    server.kill()
    server = home.serve()
    assert [server.block(n, 4, n) for n in (1, -2, 3)] == ["glass", "planks", "air"]


def test_the_world_is_closed_to_other_users(home):
    (home.path / "world").mkdir(mode=0o755)
    server = home.serve(*FLAT)
    assert [path.name for path in server.world.iterdir() if path.stat().st_mode & 0o007] == []
