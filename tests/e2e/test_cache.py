"""The client's cache, measured by the datagrams that pass in both directions."""

import hashlib
import random
import select
import shutil
import socket
import threading
from types import SimpleNamespace

from programs import FLAT, ROOT, Bot, ok
from raw_client import CHUNK, KICKED, SYNC, SYNCED, VIEW, RawClient

OFFER, CACHED, WITHDRAWN = 18, 85, 86


class Meter:
    """Passes one client's datagrams to a server and back, and counts their bytes."""

    def __init__(self, server):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self.socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"
        self.home, self.bytes, self.running = server.home, 0, True
        self.thread = threading.Thread(target=self.relay, args=[server.port], daemon=True)
        self.thread.start()

    def relay(self, port):
        server = client = ("127.0.0.1", port)
        while self.running:
            if select.select([self.socket], [], [], 0.05)[0]:
                data, sender = self.socket.recvfrom(2048)
                client = client if sender == server else sender
                self.socket.sendto(data, client if sender == server else server)
                self.bytes += len(data)

    def stop(self):
        self.running = False
        self.thread.join()
        self.socket.close()


def visit(server, view, *lines, name="ada", flags=()):
    """The bytes that a visit with the cache took, and the replies to its lines."""
    meter = Meter(server)
    bot = Bot(meter, name, "--cache", "cache", *flags)
    ok(bot.joined)
    bot.do(f"view {view}")
    replies = [bot.do(line) for line in lines]
    bot.finish()
    meter.stop()
    return SimpleNamespace(bytes=meter.bytes, replies=replies, log=bot.log())


def test_rejoining_takes_under_a_tenth_after_a_restart_too(home):
    server = home.serve("--seed", 7)
    first = {}
    for view in ("1 0", "4 4"):
        (home.path / "cache").unlink(missing_ok=True)
        first[view] = visit(server, view).bytes
        assert visit(server, view).bytes < first[view] / 10
    server.finish()
    server = home.serve()
    for view, size in first.items():
        assert visit(server, view).bytes < size / 10


def test_assets_come_once_and_a_changed_one_comes_again(home):
    sounds = ROOT / "config/content/sounds"
    sizes = {f"sounds/{path.name}": path.stat().st_size for path in sounds.iterdir()}
    (home.path / "mine/sounds").mkdir(parents=True)
    server = home.serve(*FLAT, "--content", "mine")
    plain = visit(server, "1 0")
    first, second = (visit(server, "1 0", "assets", "sounds door") for _ in range(2))
    assert plain.bytes < sum(sizes.values()) < first.bytes
    assert second.bytes < 5000
    assert sizes.items() < second.replies[0]["assets"].items()
    assert second.replies[1]["sounds"]["open"]["files"] == ["sounds/door_open.ogg"]

    server.finish()
    shutil.copy(sounds / "splash.ogg", home.path / "mine/sounds/Door_Open.OGG")
    third = visit(home.serve("--content", "mine"), "1 0", "assets sounds/door_open")
    assert third.replies[0]["assets"] == {"sounds/door_open.ogg": sizes["sounds/splash.ogg"]}
    assert third.bytes < 8000


def test_what_changed_meanwhile_is_not_served_from_the_cache(home):
    server = home.serve(*FLAT, "--spawn-radius", 0)
    looks = ("block 20 4 3", "faces 1 0", "faces 0 0")
    before = visit(server, "2 2", *looks)
    server.do("setblock 20 4 3 stone")
    after = visit(server, "2 2", *looks)
    assert (before.replies[0]["block"], after.replies[0]["block"]) == ("air", "stone")
    assert after.replies[1]["opaque"] == before.replies[1]["opaque"] + 4
    assert after.replies[2] == before.replies[2]
    assert after.bytes < before.bytes / 5

    # Changes apply to what came from the cache as to anything else.
    bot = server.join("ada", "--cache", "cache")
    bot.do("view 2 2")
    server.do("setblock 20 4 3 air")
    bot.do("sync")
    assert [bot.do(line) for line in looks] == before.replies


def test_land_that_comes_into_view_on_the_way_is_served_from_the_cache(home):
    server = home.serve(*FLAT, "--spawn-radius", 0)
    dice = random.Random(1)
    server.do("fill 32 4 0 47 4 15 glass")
    for _ in range(6):
        x, z = dice.randrange(32, 46), dice.randrange(14)
        server.do(f"fill {x} 5 {z} {x + 2} {dice.randrange(20, 90)} {z + 2} glass")
    costs = []
    for _ in range(2):
        bot = server.join("ada", "--cache", "cache")
        bot.stand(15, 4, 0)
        before = bot.do("view 1 1")["bytes"]
        bot.stand(16, 4, 0)
        costs.append(bot.do("sync")["bytes"] - before)
        assert bot.block(40, 4, 8) == "glass"
        bot.finish()
    assert costs[1] < costs[0] / 2


def test_damage_and_sharing_cost_only_bytes(home):
    server = home.serve(*FLAT, "--spawn-radius", 0)
    looks, small = ("block 0 3 0", "faces 1 1"), ("--cache-mib", 1)
    first = visit(server, "1 1", *looks, flags=small)
    cache = home.path / "cache"
    whole, dice = cache.read_bytes(), random.Random(1)
    flipped = whole[:24] + bytes(byte ^ (dice.random() < 0.01) for byte in whole[24:])
    for damaged in (whole[:-5000], flipped, whole[:24] + dice.randbytes(len(whole))):
        cache.write_bytes(damaged)
        again = visit(server, "1 1", *looks, flags=small)
        assert again.replies == first.replies
        assert again.bytes > first.bytes / 10
    assert visit(server, "1 1", flags=small).bytes < first.bytes / 10

    # Another client empties the file, by giving another size, after the first made its offers.
    bot = server.join("ada", "--cache", "cache", *small)
    assert visit(server, "1 1", *looks, name="bob").replies == first.replies
    bot.do("view 3 3")
    assert [bot.do(line) for line in looks] == first.replies


def test_a_file_that_is_no_cache_is_left_alone(home):
    letter = home.write("cache", "Dear Ada")
    assert "going on without" in visit(home.serve(*FLAT), "1 0").log
    assert letter.read_text() == "Dear Ada"


def chunks_sent(client, request):
    """What a view that is asked for anew brings, by position."""
    client.messages.clear()
    client.send(VIEW, request, 0, 0)
    client.send(SYNC, request + 1, 0)
    client.expect(SYNCED)
    client.send(VIEW, request + 2, 1, 0)
    client.send(SYNC, request + 3, 0)
    client.expect(SYNCED)
    return {(m[1], m[2]): m for m in client.messages if m[0] in (CHUNK, CACHED)}


def test_offers_tell_nothing_of_hidden_ore_and_are_bounded(home):
    server = home.serve(*FLAT, "--spawn-radius", 0)
    server.do("fill 4 4 4 8 8 8 stone")
    client = RawClient(server.port).join("py")
    digest = hashlib.sha256(chunks_sent(client, 10)[0, 0][5]).digest()[:8]
    client.send(OFFER, 0, bytes(8) + digest)
    server.do("setblock 6 6 6 iron_ore")
    sent = chunks_sent(client, 20)
    assert (sent[0, 0][0], sent[0, 0][4:], sent[1, 0][0]) == (CACHED, [False, 2], CHUNK)

    client.send(OFFER, 2, b"")
    assert client.expect(WITHDRAWN) == [2]
    assert chunks_sent(client, 30)[0, 0][0] == CHUNK

    client.send(OFFER, 0, digest)
    others = random.Random(1).randbytes(8 * 16383)
    for start in range(0, len(others), 960):
        client.send(OFFER, 0, others[start : start + 960])
    assert chunks_sent(client, 40)[0, 0][4:] == [False, 3]
    client.send(OFFER, 0, bytes(8))
    assert chunks_sent(client, 50)[0, 0][0] == CHUNK


def test_a_bad_offer_is_refused(home):
    server = home.serve(*FLAT)
    for fields, words in (
        ((0, b"123"), "each hash is 8"),
        ((2, bytes(8)), "only what was offered"),
    ):
        client = RawClient(server.port).shake_hands()
        client.send(OFFER, *fields)
        error, text = client.expect(KICKED)
        assert error == "bad_message"
        assert words in text
