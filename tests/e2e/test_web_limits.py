"""Slow, huge, half-open and malformed use of the web port, beside players who play on."""

import contextlib
import resource
import select
import socket
from pathlib import Path

import pytest
from programs import FLAT, eventually
from raw_client import CHAT, MOTION, SAY, SYNC, SYNCED, VIEW
from web_kit import (
    BINARY,
    CONTINUATION,
    FILES,
    PAGE,
    PING,
    PONG,
    TEXT,
    WebClient,
    as_event,
    connect,
    frame,
    get,
    is_ended,
    make_certificate,
    read_response,
    request_text,
    serve_page,
)

HTTPS = ("--web-certificate", "site.crt", "--web-key", "site.key")
LARGE = {"large.bin": bytes(4 << 20)}


def sockets_of(server):
    count = 0
    for link in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            count += link.readlink().name.startswith("socket:")
    return count


def ended_among(ends):
    watch = select.poll()
    for end in ends:
        watch.register(end, select.POLLRDHUP)
    return len(watch.poll(0))


def half_request(port, source):
    end = connect(port, source)
    end.sendall(b"GET / HT")
    return end


def test_malformed_and_huge_requests_are_refused_and_closed(home):
    server = serve_page(home)
    port = server.port
    for request, status in (
        (request_text(port, "/", {}, "POST"), 405),
        (request_text(port, "/", {"Content-Length": 1 << 40}), 413),
        (request_text(port, "/", {"Transfer-Encoding": "chunked"}), 413),
        (request_text(port, "/?" + "a" * 2048, {}), 414),
        (request_text(port, "/", {"Cookie": "a" * 40000}), 431),
        (request_text(port, "http://a.example/", {}), 400),
        (request_text(port, "/\x1b[2J", {}), 400),
        (request_text(port, "/", {"Host": "a.example/<b>"}), 400),
        (b"GET / HTTP/1.1\r\nno colon\r\n\r\n", 400),
        (b"GET / HTTP/7.0\r\n\r\n", 505),
    ):
        with connect(port) as end:
            end.sendall(request)
            assert read_response(end).status == status, request[:40]
            assert is_ended(end)
    for junk in (b"\r\n\r\n\0\r\n\r\n", b"\x16\3\1" + bytes(range(256))):
        with connect(port) as end:
            end.sendall(junk)
            assert is_ended(end)
    assert get(port).body == PAGE


def test_malformed_huge_and_endless_frames_end_the_connection_with_their_code(home):
    server = home.serve(*FLAT)
    ada = server.join("ada")
    for frames, code in (
        (frame(TEXT, b"hello"), 1003),
        (frame(BINARY, b""), 1003),
        (frame(BINARY, b"\4abc"), 1003),
        (frame(BINARY, b"\3" + bytes(9)), 1003),
        (b"\x82\x01\3", 1002),  # without a mask
        (frame(0x40 | BINARY, b"\3"), 1002),
        (frame(CONTINUATION, b"\3"), 1002),
        (frame(PING, bytes(126)), 0),  # the library gives no code
        (frame(BINARY, b"\0", size=16409), 1009),
        (b"\x82\xff\x7f" + bytes(12), 1009),
        (frame(BINARY, bytes(9000), False) + frame(CONTINUATION, bytes(9000), False), 1009),
        (frame(BINARY, b"\3", False) + frame(CONTINUATION, b"", False) * 20000, 1008),
        (frame(PING, b"") * 20000, 1008),
        (frame(PONG, b"") * 20000, 1008),
        (frame(BINARY, b"\3") * 20000, 1008),
    ):
        client = WebClient(server.port)
        client.end.sendall(frames)
        assert client.closing_code() == code, frames[:8]
    ada.do("dig 1 3 0")
    assert "refused 127.0.0.1: too many WebSocket frames" in server.log()
    eventually(lambda: server.do("status")["websockets"] == 0)


def test_the_slow_and_the_silent_are_ended_but_not_a_tab_that_only_answers_pings(home):
    tls = make_certificate(home, "site")
    server = serve_page(home, *HTTPS, files=FILES | LARGE)
    tab = WebClient(server.port, tls=tls).join("tab")
    sockets = sockets_of(server)
    unread = connect(server.port, tls=tls)
    unread.sendall(request_text(server.port, "/large.bin", {}))
    deaf = WebClient(server.port).join("deaf")
    unjoined = WebClient(server.port)
    half_tls, idle = connect(server.port), connect(server.port, tls=tls)
    half_tls.sendall(b"\x16\3\1\2\0")
    idle.sendall(request_text(server.port, "/", {}))
    assert read_response(idle).body == PAGE
    dripping = half_request(server.port, "127.0.0.1")
    ends = [connect(server.port), half_tls, idle, dripping]

    def all_are_gone():
        with contextlib.suppress(ConnectionError):
            dripping.sendall(b"T")
        while select.select([tab.end], [], [], 0)[0]:  # it says nothing of its own
            if (found := tab.next_frame())[0] == BINARY:
                tab.take(as_event(found[1]))
        return ended_among(ends) == len(ends) and sockets_of(server) == sockets

    eventually(all_are_gone)
    assert unjoined.closing_code() == 4002
    deaf.answers_pings = False
    assert deaf.closing_code() == 4003
    server.do("say still there")
    while "still there" not in tab.expect(CHAT)[1]:
        pass


def test_what_has_not_arrived_holds_chunks_back_and_stale_motion_is_dropped(home):
    server = home.serve("--seed", 1)
    bo = server.join("bo")
    ada = WebClient(server.port).join("ada")
    # As behind a proxy, which reads all at once while nothing gets through.
    ada.answers_pings, motions, before = False, ada.received[MOTION], len(ada.seen_on_wire)
    ada.send(VIEW, 2, 8, 0)
    ada.send(SYNC, 3, 0)
    ada.end.sendall(frame(PONG, bytes(8)))
    bo.do("view 8 0")
    bo.do("sync")
    x, _, z = bo.joined["pos"]
    for step in (3, 0) * 3:
        bo.ask(f"walk {x + step} {z}")
    ada.catch_up()
    assert len(ada.seen_on_wire) - before < 70 << 10
    assert 0 < ada.received[MOTION] - motions <= 12 + 1000 // 25
    assert not [message for message in ada.messages if message[0] == SYNCED]
    ada.answers_pings = True
    ada.end.sendall(frame(PONG, ada.pings[-1]))
    ada.expect(SYNCED)
    assert len(ada.seen_on_wire) - before > 100 << 10


@pytest.mark.parametrize("is_https", [False, True])
def test_what_a_full_socket_held_back_comes_whole(home, is_https):
    tls = make_certificate(home, "site")
    server = home.serve(*FLAT, *HTTPS)
    client = WebClient(server.port, tls=tls if is_https else None).join("ada")
    client.end.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
    payloads = [b"%0125d" % i for i in range(1900)]
    client.end.sendall(b"".join(frame(PING, payload) for payload in payloads))
    client.send(SAY, 2, "all sent")
    eventually(lambda: "all sent" in server.log())
    for payload in payloads:
        while (found := client.next_frame())[0] != PONG:
            pass
        assert found[1] == payload


def test_no_address_keeps_another_out(home):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    server = serve_page(home)
    ada = WebClient(server.port).join("ada")
    greedy = [half_request(server.port, "127.0.0.2") for _ in range(200)]
    assert get(server.port, source="127.0.0.3").body == PAGE
    assert ended_among(greedy) >= 200 - 128
    patient = half_request(server.port, "127.0.0.9")
    greedy += [half_request(server.port, f"127.0.1.{1 + i % 5}") for i in range(600)]
    assert get(server.port, source="127.0.0.3").body == PAGE
    assert ended_among(greedy) >= 800 - 512
    patient.sendall(b"TP/1.1\r\nHost: localhost\r\n\r\n")
    assert read_response(patient).body == PAGE
    ada.send(SYNC, 2, 0)
    ada.expect(SYNCED)


def test_an_address_gets_only_so_many_bytes_and_websockets(home):
    server = serve_page(home, "--max-per-address", 1, files=FILES | LARGE)
    with connect(server.port) as end:
        for _ in range(20):
            end.sendall(request_text(server.port, "/large.bin", {}))
            if (status := read_response(end).status) != 200:
                break
        assert status == 429
        assert is_ended(end)
    assert get(server.port, source="127.0.0.2").body == PAGE
    clients = [WebClient(server.port, source="127.0.0.3") for _ in range(2 * 1 + 16 + 1)]
    assert clients[-1].closing_code() == 4005
    WebClient(server.port, source="127.0.0.4").join("ada")


def test_few_descriptors_leave_the_world_its_own(home):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    server = serve_page(home, "--workers", 1, preexec_fn=limit)
    assert "raise ulimit -Hn" in server.log()
    ends = [half_request(server.port, f"127.0.1.{i}") for i in range(1, 200)]
    with pytest.raises(AssertionError, match="503"):
        ends.extend(WebClient(server.port, source=f"127.0.2.{i}") for i in range(1, 200))
    assert get(server.port).body == PAGE
    server.join("ada").do("dig 1 3 0")
    server.do("backup copy")
