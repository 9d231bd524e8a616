"""A first visit to a new world, from far away."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.client import Client
from benchmarks.figures import Figure, at_most
from benchmarks.programs import SEEDS, Lab, Server, require
from benchmarks.slow_path import SlowPath

ROUND_TRIP_S = 0.1
RADIUS = 8
CHUNKS = (2 * RADIUS + 1) ** 2
CHAT_EVERY_S, CHATS_MAX = 0.1, 20  # A server takes no more at once.
PATIENCE_S = 20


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
