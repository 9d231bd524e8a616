"""A program: stands at the spawn for SECONDS, and prints how often it was told of other players.

The library shows only each one's last position, so this reads the packets, on the example client.
"""

import json
import struct
import sys
import time
from statistics import median

import enet  # type: ignore[import]
import msgpack  # type: ignore[import]
from python_client import HELLO, MOTION, VIEW, WELCOME, Client, Connection

ENTITIES, TICKS_A_SECOND, COUNTER_SIZE = 73, 20, 7


def listen(connection: Connection, seconds: float) -> dict[int, set[int]]:
    """The ids that came in each tick."""
    heard: dict[int, set[int]] = {}
    end_s = time.monotonic() + seconds
    while time.monotonic() < end_s:
        event = connection.wait_for(enet.EVENT_TYPE_RECEIVE)
        if event.channelID != MOTION:
            continue
        counter, sealed = event.packet.data[:COUNTER_SIZE], event.packet.data[COUNTER_SIZE:]
        connection.receiving.set_nonce(MOTION << 56 | int.from_bytes(counter, "little"))
        messages = msgpack.Unpacker()
        messages.feed(connection.receiving.decrypt_with_ad(b"", sealed))
        for kind, tick, records, *_ in messages:
            if kind == ENTITIES:
                heard[tick] = {player for (player,) in struct.iter_unpack("<I17x", records)}
    return heard


def main(port: str, seconds: str) -> None:
    connection = Connection("127.0.0.1", int(port))
    connection.request(HELLO, "onlooker")
    Client(connection).wait_for(WELCOME)
    connection.request(VIEW, 6, 0)
    heard = listen(connection, float(seconds))
    ticks = [heard.get(tick, set()) for tick in range(min(heard), max(heard) + 1)]
    starts = range(len(ticks) - TICKS_A_SECOND)
    report = {
        "ticks_heard": len(heard) / len(ticks),
        "in_two_ticks_running": median(len(ticks[i] & ticks[i + 1]) for i in starts),
        "in_a_second": median(len(set().union(*ticks[i : i + TICKS_A_SECOND])) for i in starts),
    }
    print(json.dumps({"ok": True, **report}))


if __name__ == "__main__":
    main(*sys.argv[1:])
