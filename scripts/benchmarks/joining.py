"""A first visit to a new world, from far away."""

import time
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from benchmarks.client import Client
from benchmarks.figures import Figure, at_most
from benchmarks.programs import BOT, SEEDS, Lab, Process, Server, accepted, require
from benchmarks.slow_path import SlowPath

ROUND_TRIP_S = 0.1
RADIUS = 8
CHUNKS = (2 * RADIUS + 1) ** 2
CHAT_EVERY_S, CHATS_MAX = 0.1, 20  # A server takes no more at once.
PATIENCE_S = 20
BAD_ROUND_TRIP_S, BAD_LOSS = 0.2, 0.05


class Visit(NamedTuple):
    view_s: float
    slowest_chat_ms: float
    kb_a_chunk: float


def visit(path: SlowPath, horizon_blocks: int = 0) -> Visit:
    began_s = time.monotonic()
    deadline = began_s + PATIENCE_S
    with Client(path.port) as client:
        while not client.poll():
            require(time.monotonic() < deadline, "the player could not join")
        bytes_before = path.bytes_to_client
        client.view_blocks(RADIUS)
        if horizon_blocks:
            client.set_horizon(horizon_blocks)
        unanswered: dict[str, float] = {}
        answers_s: list[float] = []
        view_s = next_chat_s = 0.0
        while not view_s or unanswered:
            said, now = len(unanswered) + len(answers_s), time.monotonic()
            require(now < deadline, "the view or an answer never came")
            if not view_s and now >= next_chat_s and said < CHATS_MAX:
                client.say(str(said))
                unanswered[str(said)], next_chat_s = now, now + CHAT_EVERY_S
            client.poll()
            now = time.monotonic()
            answers_s += [now - unanswered.pop(t) for t in client.heard() if t in unanswered]
            if not view_s and client.block_chunks() >= CHUNKS:
                view_s = now - began_s
    kb = (path.bytes_to_client - bytes_before) / 1000
    return Visit(view_s, max(answers_s) * 1000, kb / CHUNKS)


def join(lab: Lab) -> Iterator[Figure]:
    """Joining at a round trip of 100 ms: the view, chat meanwhile, and bytes a chunk"""
    visits = []
    for seed in SEEDS:
        server = Server(lab, seed=seed)
        with SlowPath(server.port, ROUND_TRIP_S) as path:
            visits.append(visit(path))
        server.kill()
    worst = Visit(*(max(figure) for figure in zip(*visits, strict=True)))
    yield at_most(f"Joining at 100 ms: {CHUNKS} chunks", 2, worst.view_s, "s")
    yield at_most("Joining at 100 ms: slowest chat", 250, worst.slowest_chat_ms, "ms")
    yield at_most("A chunk on the wire, as blocks", 2, worst.kb_a_chunk, "KB")


def first_view_s(lab: Lab, seed: int, loss: float) -> float:
    """From connecting until all the meshes are there."""
    server = Server(lab, seed=seed)
    with SlowPath(server.port, BAD_ROUND_TRIP_S, loss, seed) as path:
        bot = Process(lab, BOT, f"127.0.0.1:{path.port}", "--name", "ada")
        accepted(bot.line())
        bot.do(f"view 2 {RADIUS}")
        view_s = time.monotonic() - bot.started_s
        bot.kill()
    server.kill()
    return view_s


def lossy(lab: Lab) -> Iterator[Figure]:
    """The first view at a round trip of 200 ms, with 5% loss and with none"""
    clean_s, lossy_s = ([first_view_s(lab, s, loss) for s in SEEDS] for loss in (0, BAD_LOSS))
    detail = f"at worst {max(lossy_s):.1f} s; {median(clean_s):.1f} s without loss"
    yield at_most("The first view at 200 ms and 5% loss", 6.5, median(lossy_s), "s", detail)
