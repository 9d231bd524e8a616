"""The wire as another implementation sees it, and what bad packets get."""

import random
import socket

import pytest
import zstandard
from dissononce.exceptions.decrypt import DecryptFailedException
from programs import FLAT, eventually
from raw_client import (
    CHAT,
    CHUNK,
    CONTROL,
    DIG,
    HELLO,
    INPUTS,
    KICKED,
    MOTION,
    SAVED,
    SAY,
    SYNC,
    SYNCED,
    VERDICT,
    VIEW,
    Disconnected,
    RawClient,
)


def test_a_stock_noise_library_joins_reads_a_chunk_and_digs(home):
    server = home.serve(*FLAT, "--mode", "creative")
    client = RawClient(server.port).join("py")
    assert client.server_key.hex() in server.log()
    client.send(VIEW, 2, 1, 0)
    client.send(SYNC, 3, 0)
    assert client.expect(SYNCED) == [3, 0]
    x, z, _, raw_size, data = client.expect(CHUNK)
    assert (x, z) == (0, 0)
    assert len(zstandard.decompress(data)) == raw_size

    client.send(DIG, 4, 0, 0, -16384, 0, 3, 0, 4)
    while client.expect(SAVED) != [4]:
        pass
    assert server.block(0, 3, 0) == "air"
    client.send(SAY, 5, "a secret")
    assert client.expect(CHAT) == ["py", "a secret"]
    assert b"a secret" not in client.seen_on_wire


BAD = {
    "huge array": (lambda c: c.send_plain(b"\xdd\x0f\xff\xff\xff"), "1 to 32 items"),
    "second hello": (lambda c: c.send(HELLO, 2, "again"), "hello may not be sent"),
    "server's message": (lambda c: c.send(CHAT, "ada", "forged"), "chat may not be sent"),
    "stale id": (lambda c: c.send(SYNC, 1, 0), "request ids must rise"),
    "bad face": (lambda c: c.send(DIG, 2, 0, 0, 0, 0, 0, 0, 6), "face must be 0 to 5"),
    "line break": (lambda c: c.send(SAY, 2, "a\nb"), "without control characters"),
    "long chat": (lambda c: c.send(SAY, 2, "a" * 257), "1 to 256 bytes"),
    "cut input": (lambda c: c.send(INPUTS, 1, b"123", channel=MOTION), "each is 7 bytes"),
    "plain text": (lambda c: c.send_packet(CONTROL, b"x" * 40), "did not decrypt"),
}


def test_a_bad_message_ends_that_connection_alone_with_the_cause(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    for number, (case, (send, cause)) in enumerate(BAD.items()):
        client = RawClient(server.port).join(f"bad{number}")
        send(client)
        assert cause in client.expect(KICKED)[1], case
        with pytest.raises(Disconnected):
            client.expect(VERDICT)
    assert ada.do("heard")["lines"] == []
    ada.do("sync")
    assert server.do("status")["players"] == 1


def test_nothing_is_allowed_before_hello_and_the_server_judges_the_name(home):
    server = home.serve(*FLAT)
    client = RawClient(server.port).shake_hands()
    client.send(VIEW, 1, 5, 5)
    assert "view may not be sent" in client.expect(KICKED)[1]
    client = RawClient(server.port).shake_hands()
    client.send(HELLO, 1, "Robert'); --")
    assert client.expect(KICKED)[0] == "bad_name"
    assert server.do("status")["chunks_generated"] == 0


def test_another_version_and_a_broken_handshake_are_turned_away(home):
    server = home.serve(*FLAT)
    with pytest.raises(Disconnected, match=r"^1$"):
        RawClient(server.port, version=2).event()
    with pytest.raises(DecryptFailedException):
        RawClient(server.port).shake_hands(prologue=b"hamlet/2")
    for first_message in (b"hello", bytes(32)):
        client = RawClient(server.port)
        client.send_packet(CONTROL, first_message)
        with pytest.raises(Disconnected, match=r"^2$"):
            client.event()
    eventually(lambda: "different protocol versions" in server.log())


def test_stray_datagrams_disturb_nobody(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    noise = random.Random(1)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stray:
        for size in [0, 1, 4096, 60000, *noise.choices(range(1500), k=200)]:
            stray.sendto(noise.randbytes(size), ("127.0.0.1", server.port))
    assert ada.do("view 2 2")["mesh_chunks"] == 25
