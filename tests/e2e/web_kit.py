"""A server with a page, and clients of its web port that share no code with ours."""

import base64
import datetime
import gzip
import hashlib
import http.client
import io
import os
import re
import shutil
import socket
import ssl
from types import SimpleNamespace

import msgpack
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from programs import BUILD, FLAT, PATIENCE_S, ROOT
from raw_client import Disconnected, RawClient

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
ECHO = 3
PAGE, WASM = b"<!doctype html><title>Hamlet</title>", b"\0asm" + bytes(5000)
FILES = {"index.html": PAGE, "play.wasm.gz": gzip.compress(WASM), "font/4.bin": b"glyphs"}


def install(home, files=FILES):
    """Gives the home a server of its own, whose page is those files."""
    home.programs = home.path / "usr/bin"
    home.programs.mkdir(parents=True)
    shutil.copy(BUILD / "bin/hamlet", home.programs)
    (home.programs / "hamlet-bot").symlink_to(BUILD / "bin/hamlet-bot")
    (home.path / "usr/share").mkdir()
    (home.path / "usr/share/hamlet").symlink_to(ROOT / "config")
    for name, contents in files.items():
        home.write(f"usr/share/hamlet-web/{name}", contents)


def serve_page(home, *flags, files=FILES, **options):
    install(home, files)
    return home.serve(*FLAT, *flags, **options)


def make_certificate(home, name, host="localhost", days=1):
    """Writes NAME.crt and NAME.key, and returns a context that trusts only that."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(
            subject, subject, key.public_key(), 1, now - 2 * day, now + days * day
        )
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False)
        .sign(key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )
    home.write(f"{name}.crt", certificate)
    form = (serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    home.write(f"{name}.key", key.private_bytes(serialization.Encoding.PEM, *form))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cadata=certificate.decode())
    return context


def connect(port, source="127.0.0.1", tls=None):
    """All of 127.0.0.0/8 is loopback, so a test has many addresses."""
    host = "::1" if ":" in source else "127.0.0.1"
    end = socket.create_connection((host, port), PATIENCE_S, (source, 0))
    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return tls.wrap_socket(end, server_hostname="localhost") if tls else end


def request_text(port, path, headers, method="GET"):
    """A header's name has _ for -."""
    fields = {"Host": f"127.0.0.1:{port}", **headers}
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
    return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()


def read_response(end, method="GET"):
    response = http.client.HTTPResponse(end, method=method)
    response.begin()
    response.body = response.read()
    return response


def get(port, path="/", source="127.0.0.1", tls=None, method="GET", **headers):
    with connect(port, source, tls) as end:
        end.sendall(request_text(port, path, headers, method))
        return read_response(end, method)


def is_ended(end):
    """Reads until the server ends the connection."""
    try:
        while end.recv(1 << 16):
            pass
    except ConnectionError:
        pass
    return True


def web_port(server):
    return int(re.search(r":(\d+)/$", server.do("status")["link"])[1])


def frame(opcode, payload, final=True, size=None):
    size = len(payload) if size is None else size
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
    mask = os.urandom(4)
    masked = bytes(byte ^ mask[i % 4] for i, byte in enumerate(payload))
    return bytes([final << 7 | opcode]) + length + mask + masked


def as_event(message):
    return SimpleNamespace(channelID=message[0], packet=SimpleNamespace(data=message[1:]))


class WebClient(RawClient):
    def __init__(self, port, path="/play/1", source="127.0.0.1", tls=None, **headers):
        self.sent, self.received = [0, 0, 0], [0, 0, 0]
        self.streams = [msgpack.Unpacker() for _ in range(3)]
        self.messages, self.seen_on_wire = [], b""
        self.answers_pings, self.pings = True, []
        self.end = connect(port, source, tls)
        key = base64.b64encode(os.urandom(16)).decode()
        opening = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": 13}
        self.end.sendall(request_text(port, path, {**opening, "Sec-WebSocket-Key": key, **headers}))
        self.file = io.BufferedReader(self.end.makefile("rb", 0), 1)  # select sees what is unread
        assert (status := self.file.readline().split()[1]) == b"101", status
        proof = hashlib.sha1(f"{key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest()
        accept = http.client.parse_headers(self.file)["Sec-WebSocket-Accept"]
        assert accept == base64.b64encode(proof).decode()

    def next_frame(self):
        """Its opcode and payload. A close is raised, with its code."""
        if len(header := self.file.read(2)) < 2:
            raise Disconnected(None)
        size = header[1] if header[1] < 126 else int.from_bytes(self.file.read(2), "big")
        opcode, payload = header[0] & 15, self.file.read(size)
        if opcode == CLOSE:
            raise Disconnected(int.from_bytes(payload[:2], "big"))
        if opcode == PING:
            self.pings.append(payload)
            if self.answers_pings:
                self.end.sendall(frame(PONG, payload))
        return opcode, payload

    def next_message(self):
        while (found := self.next_frame())[0] != BINARY:
            pass
        return found[1]

    def closing_code(self):
        try:
            while True:
                self.next_frame()
        except Disconnected as closed:
            return closed.args[0]

    def event(self):
        return as_event(self.next_message())

    def send_packet(self, channel, data):
        self.end.sendall(frame(BINARY, bytes([channel]) + data))

    def catch_up(self):
        """Takes all that the server has sent, with an echo to mark its end."""
        self.send_packet(ECHO, b"")
        while (event := self.event()).channelID != ECHO:
            self.take(event)
