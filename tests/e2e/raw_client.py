"""A client that shares no code with ours, and sends whatever a test tells it to."""

import time

import enet
import msgpack
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState
from programs import PATIENCE_S

CONTROL, WORLD, MOTION = range(3)
HELLO, VIEW, SYNC, INPUTS, DIG, PLACE, HAMMER, SAY = range(1, 9)
WELCOME, KICKED, VERDICT, SAVED, SYNCED, CHAT, JOINED, LEFT, STATE, ENTITIES, CHUNK = range(64, 75)


class Disconnected(Exception):
    pass


class RawClient:
    def __init__(self, port, version=1):
        self.host = enet.Host(enet.Address(b"127.0.0.1", 0), 1, 3, 0, 0)
        self.peer = self.host.connect(enet.Address(b"127.0.0.1", port), 3, version)
        self.sent, self.received = [0, 0, 0], [0, 0, 0]
        self.streams = [msgpack.Unpacker() for _ in range(3)]
        self.messages = []
        self.seen_on_wire = b""
        assert self.event().type == enet.EVENT_TYPE_CONNECT

    def event(self):
        deadline = time.monotonic() + PATIENCE_S
        while (event := self.host.service(20)).type == enet.EVENT_TYPE_NONE:
            assert time.monotonic() < deadline, "the server said nothing"
        if event.type == enet.EVENT_TYPE_DISCONNECT:
            raise Disconnected(event.data)
        return event

    def send_packet(self, channel, data):
        flags = 0 if channel == MOTION else enet.PACKET_FLAG_RELIABLE
        self.peer.send(channel, enet.Packet(bytes(data), flags))
        self.host.flush()

    def shake_hands(self, prologue=b"hamlet/1", key=None):
        symmetric = SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash())
        noise = HandshakeState(symmetric, X25519DH())
        noise.initialize(
            XXHandshakePattern(), True, prologue, s=key or X25519DH().generate_keypair()
        )
        noise.write_message(b"", first := bytearray())
        self.send_packet(CONTROL, first)
        noise.read_message(self.event().packet.data, bytearray())
        self.sealing, self.opening = noise.write_message(b"", third := bytearray())
        self.send_packet(CONTROL, third)
        self.server_key = noise.rs.data
        return self

    def send_plain(self, plain, channel=CONTROL):
        counter = self.sent[channel]
        self.sent[channel] += 1
        self.sealing.set_nonce(channel << 56 | counter)
        prefix = counter.to_bytes(7, "little") if channel == MOTION else b""
        self.send_packet(channel, prefix + self.sealing.encrypt_with_ad(b"", plain))

    def send(self, *message, channel=CONTROL):
        self.send_plain(msgpack.packb(message), channel)

    def receive(self):
        self.take(self.event())

    def take(self, event):
        channel, data = event.channelID, event.packet.data
        self.seen_on_wire += data
        counter = self.received[channel]
        self.received[channel] += 1
        if channel == MOTION:
            counter, data = int.from_bytes(data[:7], "little"), data[7:]
        self.opening.set_nonce(channel << 56 | counter)
        self.streams[channel].feed(self.opening.decrypt_with_ad(b"", data))
        self.messages.extend(self.streams[channel])

    def expect(self, kind):
        """The fields of the oldest message of that type, which is then forgotten."""
        while not (found := [message for message in self.messages if message[0] == kind]):
            self.receive()
        self.messages.remove(found[0])
        return found[0][1:]

    def join(self, name, key=None, trailing=()):
        self.shake_hands(key=key).send(HELLO, 1, name, *trailing)
        self.welcome = self.expect(WELCOME)
        assert self.expect(VERDICT)[:2] == [1, ""]
        return self
