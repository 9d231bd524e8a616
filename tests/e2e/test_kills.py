"""Kills a real server while bots edit and move items. HAMLET_TEST_KILLS says how often."""

import contextlib
import json
import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from programs import FLAT, PATIENCE_S, ok

KILLS = int(os.environ.get("HAMLET_TEST_KILLS", "4"))
BOTS = 6
KIT = {"log": 128, "planks": 64}
AXES = 4


class Worker:
    """A bot on a chunk's border, with a chest and cells of its own on the other side. Nobody else
    touches them, so it knows what each line must lead to."""

    def __init__(self, index, seed):
        self.name = f"bot{index}"
        self.random = random.Random(seed)
        self.z = 8 * index
        self.chest = f"-2 4 {self.z}"
        self.cells = [f"{x} 4 {self.z + side}" for x in (-1, 0) for side in (-2, 2)]
        # Keys are cells, and pairs of a place and an item.
        self.confirmed = Counter({("hands", item): count for item, count in KIT.items()})
        self.unanswered = Counter()
        self.changes = 0
        self.bot = None

    def equip(self, server):
        bot = server.join(self.name)
        bot.stand(0, 4, self.z)
        server.do(f"setblock {self.chest} chest")
        for item, count in {**KIT, "titanium_axe": AXES}.items():
            server.do(f"give {self.name} {item} {count}")
        bot.finish()

    def options(self):
        """Lines that can work now, each with what it changes."""
        has = self.confirmed
        for cell in self.cells:
            if has[cell]:
                yield f"dig {cell}", {cell: -1, ("hands", "planks"): 1}
            elif has["hands", "planks"]:
                yield f"place {cell} planks", {cell: 1, ("hands", "planks"): -1}
        for item in KIT:
            for verb, source, target in (("put", "hands", "chest"), ("take", "chest", "hands")):
                if has[source, item]:
                    yield f"{verb} {item} 1", {(source, item): -1, (target, item): 1}
        if has["hands", "log"] > 1 and self.random.random() < 0.2:
            yield "craft planks", {("hands", "log"): -1, ("hands", "planks"): 4}

    def work(self, progress):
        """Until the bot is killed. It answers a line only once the server has confirmed it."""
        while True:
            line, change = self.random.choice(list(self.options()))
            self.unanswered = Counter(change)
            try:
                self.bot.send(line)
            except BrokenPipeError:
                return
            reply = self.bot.lines.get(timeout=PATIENCE_S)
            if reply is None:
                return
            ok(json.loads(reply))
            self.confirmed.update(change)
            self.unanswered = Counter()
            self.changes += 1
            progress.release()

    def arrive(self, server):
        self.bot = server.join(self.name)
        self.bot.do(f"open {self.chest}")

    def check(self):
        """The line under way is there wholly or not at all. Returns whether it is."""
        found = Counter(
            {cell: self.bot.do(f"block {cell}")["block"] == "planks" for cell in self.cells}
        )
        for place, line in (("hands", "inventory"), ("chest", "window")):
            items = self.bot.do(line)["items"]
            found.update({(place, item): items.get(item, 0) for item in KIT})
        assert found in (self.confirmed, self.confirmed + self.unanswered), self.name
        landed = found != self.confirmed
        self.confirmed, self.unanswered = +found, Counter()
        return landed


class Ring:
    """Four hoppers round a corner of four chunks, which pass logs on without end."""

    HOPPERS = (
        ("-1 4 -17", "east"),
        ("0 4 -17", "south"),
        ("0 4 -16", "west"),
        ("-1 4 -16", "north"),
    )
    LOGS = 40

    def build(self, server):
        for cell, facing in self.HOPPERS:
            server.do(f"setblock {cell} hopper[facing={facing}]")
        bot = server.join("filler")
        bot.stand(2, 4, -16)
        server.do(f"give filler log {self.LOGS}")
        bot.do("open 0 4 -16")
        bot.do("put log")
        bot.finish()

    def check(self, server):
        """With nobody online, so that the hoppers stand still."""
        logs = [server.do(f"contents {cell}")["items"].get("log", 0) for cell, _ in self.HOPPERS]
        assert sum(logs) == self.LOGS, logs


def await_nothing(_):
    """So the kill comes straight after a confirmation."""


def await_any_moment(_):
    time.sleep(random.uniform(0, 0.1))


def await_commit(server):
    """Until the log is being written, which takes too little of a tick to be hit by chance."""
    log = server.world / "world.db-wal"
    before, deadline = log.stat().st_mtime_ns, time.monotonic() + PATIENCE_S
    while log.stat().st_mtime_ns == before:
        assert time.monotonic() < deadline, "nothing is committed"
        time.sleep(0.0001)


def kill_under_load(server, workers, pool, changes):
    progress = threading.Semaphore(0)
    working = [pool.submit(worker.work, progress) for worker in workers]
    try:
        for _ in range(changes):
            assert progress.acquire(timeout=PATIENCE_S), "the bots have stopped"
        random.choice((await_nothing, await_any_moment, await_commit))(server)
    finally:
        server.kill()
        for worker in workers:
            worker.bot.kill()
        for future in working:
            future.result()
    for killed in (server, *(worker.bot for worker in workers)):
        with contextlib.suppress(BrokenPipeError):  # or a long run would use up its descriptors
            killed.process.stdin.close()
        killed.process.stdout.close()


def test_kills_under_load_lose_nothing_confirmed_and_duplicate_nothing(home):
    workers = [Worker(index, random.getrandbits(32)) for index in range(BOTS)]
    ring, landed = Ring(), 0
    server = home.serve(*FLAT)
    with ThreadPoolExecutor(BOTS) as pool:
        list(pool.map(Worker.equip, workers, [server] * BOTS))
        ring.build(server)
        for kills in range(KILLS + 1):
            list(pool.map(Worker.arrive, workers, [server] * BOTS))
            landed += sum(pool.map(Worker.check, workers))
            if kills < KILLS:
                kill_under_load(server, workers, pool, random.randint(BOTS, 5 * BOTS))
                server = home.serve()
                ring.check(server)
    changes = sum(worker.changes for worker in workers)
    print(json.dumps({"kills": KILLS, "confirmed": changes, "saved_but_unanswered": landed}))
