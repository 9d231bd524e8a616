#!/usr/bin/python3
"""A client written from docs/protocol.md: it joins, decodes its chunk and digs underfoot.

Usage: python_client.py HOST PORT NAME
Needs python3-enet, python3-msgpack, python3-zstandard and python3-dissononce.

It makes a new key each time, so a name works once on a server. A real client keeps its own key,
and the server's.
"""

import io
import struct
import sys
from collections.abc import Iterator
from typing import Any

import enet  # type: ignore[import]
import msgpack  # type: ignore[import]
import zstandard
from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory  # type: ignore[import]

VERSION = 1
CONTROL, WORLD, MOTION = range(3)
HELLO, VIEW, SYNC, DIG = 1, 2, 3, 5
WELCOME, KICKED, VERDICT, SAVED, SYNCED, STATE, CHUNK, MESH = 64, 65, 66, 67, 68, 72, 74, 77
UNITS_PER_BLOCK, STRAIGHT_DOWN, FACE_UP = 4096, -16384, 4


class Connection:
    """ENet, the Noise handshake and the streams of messages."""

    def __init__(self, host: str, port: int) -> None:
        self.host = enet.Host(None, 1, 3, 0, 0)
        self.peer = self.host.connect(enet.Address(host.encode(), port), 3, VERSION)
        self.wait_for(enet.EVENT_TYPE_CONNECT)

        noise = NoiseProtocolFactory().get_noise_protocol("Noise_XX_25519_ChaChaPoly_SHA256")
        handshake = noise.create_handshakestate()
        handshake.initialize(noise.pattern, True, b"hamlet/1", s=noise.dh.generate_keypair())
        first, third = bytearray(), bytearray()
        handshake.write_message(b"", first)
        self.send_packet(first)
        handshake.read_message(self.wait_for(enet.EVENT_TYPE_RECEIVE).packet.data, bytearray())
        self.sending, self.receiving = handshake.write_message(b"", third)
        self.send_packet(third)

        self.last_request = 0
        self.counters = [0, 0, 0]
        self.streams = [msgpack.Unpacker() for _ in self.counters]

    def wait_for(self, kind: int) -> Any:
        while (event := self.host.service(100)).type != kind:
            if event.type == enet.EVENT_TYPE_DISCONNECT:
                sys.exit(f"Disconnected, with reason {event.data}.")
        return event

    def send_packet(self, data: bytes) -> None:
        if self.peer.send(CONTROL, enet.Packet(bytes(data), enet.PACKET_FLAG_RELIABLE)) < 0:
            sys.exit("Cannot send.")

    def request(self, kind: int, *fields: int | str) -> int:
        """Sends a request and returns its id. Only inputs would go on another channel."""
        self.last_request += 1
        message = msgpack.packb([kind, self.last_request, *fields])
        self.send_packet(self.sending.encrypt_with_ad(b"", message))
        return self.last_request

    def messages(self) -> Iterator[list[Any]]:
        """The reliable channels' messages. Whoever stands still can ignore the motion channel."""
        while True:
            event = self.wait_for(enet.EVENT_TYPE_RECEIVE)
            if (channel := event.channelID) != MOTION:
                self.receiving.set_nonce(channel << 56 | self.counters[channel])
                self.counters[channel] += 1
                self.streams[channel].feed(self.receiving.decrypt_with_ad(b"", event.packet.data))
                yield from self.streams[channel]


class Payload(io.BytesIO):
    """Reads a zstd frame's contents."""

    def __init__(self, size: int, frame: bytes) -> None:
        super().__init__(zstandard.ZstdDecompressor().decompress(frame, max_output_size=size))

    def u16s(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}H", self.read(2 * count))

    def u16(self) -> int:
        return self.u16s(1)[0]


def block_names(table: Payload) -> list[str]:
    """The name is the first field of each record."""
    records = [table.read(table.u16()) for _ in range(table.u16())]
    return [record[2 : 2 + int.from_bytes(record[:2], "little")].decode() for record in records]


def chunk_blocks(chunk: Payload) -> list[int]:
    """The block of each cell, at (y*16 + z)*16 + x."""
    blocks: list[int] = []
    for _ in range(16):
        bits = chunk.read(1)[0]
        if bits == 0:
            blocks += [chunk.u16()] * 4096
            continue
        palette = chunk.u16s(chunk.u16())
        if bits == 16:
            blocks += chunk.u16s(4096)
            continue
        for byte in chunk.read(512 * bits):
            blocks += (palette[byte >> shift & (1 << bits) - 1] for shift in range(0, 8, bits))
    return blocks


def mesh_faces(mesh: Payload) -> Iterator[tuple[int, int, int, int, int]]:
    """The x, y, z, face and block of every block face that the quads cover."""
    mask = mesh.u16()
    for section in (section for section in range(16) if mask >> section & 1):
        quads, shapes = mesh.u16s(2)
        columns, place = mesh.read(7 * quads), -1
        for quad in range(quads):
            gap, block, size, _occlusion, _light = struct.unpack("<HHBBB", columns[quad::quads])
            place += gap + 1
            face, first = divmod(place, 4096)
            along_u, along_v = [(1, 256), (16, 256), (1, 256), (16, 256), (1, 16), (1, 16)][face]
            for v in range((size >> 4) + 1):
                for u in range((size & 15) + 1):
                    cell = first + u * along_u + v * along_v
                    yield cell & 15, section * 16 + (cell >> 8), cell >> 4 & 15, face, block
        mesh.read(11 * shapes)


class Client:
    """What the server has said so far."""

    def __init__(self, connection: Connection) -> None:
        self.messages = connection.messages()
        self.last: dict[int, list[Any]] = {}
        self.chunks: dict[tuple[int, int, int], Payload] = {}

    def wait_for(self, kind: int, request: int | None = None) -> list[Any]:
        """The fields of the first message of a kind, or of the first that answers a request."""
        while kind not in self.last or (request is not None and self.last[kind][0] < request):
            got, *fields = next(self.messages)
            self.last[got] = fields
            if got == KICKED:
                sys.exit(f"Kicked: {fields[0]}: {fields[1]}")
            if got == VERDICT and fields[1]:
                sys.exit(f"Refused: {fields[1]}: {fields[2]}")
            # This client keeps its first sight of each chunk, and applies no changes.
            if got in (CHUNK, MESH):
                self.chunks.setdefault((got, fields[0], fields[1]), Payload(*fields[3:5]))
        return self.last[kind]


def main(host: str, port: str, name: str) -> None:
    connection = Connection(host, int(port))
    client = Client(connection)
    connection.request(HELLO, name)
    welcome = client.wait_for(WELCOME)
    names = block_names(Payload(*welcome[3:5]))
    print(f"joined as {welcome[1]}, with {len(names)} blocks")

    connection.request(VIEW, 1, 1)
    client.wait_for(SYNCED, connection.request(SYNC, 0))
    x, y, z = (length // UNITS_PER_BLOCK for length in client.wait_for(STATE)[2:5])
    y -= 1
    blocks = chunk_blocks(client.chunks[CHUNK, x >> 4, z >> 4])
    ground = names[blocks[(y * 16 + (z & 15)) * 16 + (x & 15)]]
    print(f"standing on {ground} at {x} {y} {z}")
    print(f"chunk: {sum(block != 0 for block in blocks)} blocks that are not air")

    faces = {face[:4]: face[4] for face in mesh_faces(client.chunks[MESH, x >> 4, z >> 4])}
    print(f"mesh: {len(faces)} faces, with {names[faces[x & 15, y, z & 15, FACE_UP]]} underfoot")

    dig = connection.request(DIG, 0, 0, STRAIGHT_DOWN, x, y, z, FACE_UP)
    left = names[client.wait_for(VERDICT, dig)[8]]
    client.wait_for(SAVED, dig)
    print(f"dug and saved: {left}")
    connection.peer.disconnect_now()


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
