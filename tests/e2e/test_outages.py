"""Outages and stalls with real ENet. tests/unit/play/test_outages.c has the exact bounds."""

import contextlib
import itertools
import json
import signal
import time

from programs import BUILD, FLAT, Process
from relay import Relay

FLAGS = (*FLAT, "--mode", "creative", "--spawn-radius", 5000, "--max-per-address", 32)
RESTING, WALKING, JUMPING = 0, 1, 17
LENGTHS_S = (8, 4, 2.5, 1)
RECOVERY_MS = 3000


class Player(Process):
    def __init__(self, home, server, relays, buttons, loss=0):
        self.relay = relays.enter_context(Relay(server.port, 0.04, loss))
        name = f"p{len(home.processes)}"
        argv = (BUILD / "tests/steady_player", self.relay.port, name, buttons)
        super().__init__(home, list(map(str, argv)))
        self.line()

    def assert_recovered(self, returned_ms, trouble):
        """A busy machine delays some verdicts, but a fault delays all."""
        verdicts, late = [], []
        while len(late) < 6:
            verdicts.append(json.loads(self.line()))
            late = [each for each in verdicts if each["sent"] > returned_ms + RECOVERY_MS]
        story = trouble, returned_ms, verdicts
        first_ms = min(each["answered"] for each in verdicts if each["answered"] > returned_ms)
        assert first_ms < returned_ms + RECOVERY_MS, story
        assert min(each["answered"] - each["sent"] for each in late) < 400, story
        assert min(each["round_trip"] for each in late) < 400, story
        assert not any(each["error"] for each in late), story

    def finish(self):
        self.process.stdin.close()
        assert self.wait() == 0, self.log()


def test_three_seconds_after_an_outage_or_a_stall_all_is_as_before(home):
    server = home.serve(*FLAGS)
    stalling = {length: home.serve(*FLAGS, world=f"stalls-{length}") for length in (8, 2.5)}
    with contextlib.ExitStack() as relays:
        cut, stalled, players = {}, {}, {}
        for length in LENGTHS_S:
            for ways, buttons, loss in (
                (("up", "down"), WALKING, 0.02),
                (("up", "down"), RESTING, 0),
                (("up",), JUMPING, 0),
                (("down",), WALKING, 0),
            ):
                player = Player(home, server, relays, buttons, loss)
                players[length, ways, buttons] = player
                cut.setdefault(length, []).append((player.relay, ways))
        for length, other in stalling.items():
            players[length, "server"] = Player(home, other, relays, WALKING)
            players[length, "client"] = Player(home, server, relays, JUMPING)
            stalled[length] = [other.process, players[length, "client"].process]

        returned_s = time.monotonic() + LENGTHS_S[0] + 1
        for length in LENGTHS_S:
            time.sleep(max(returned_s - length - time.monotonic(), 0))
            for relay, ways in cut[length]:
                relay.cut = set(ways)
            for process in stalled.get(length, ()):
                process.send_signal(signal.SIGSTOP)
        time.sleep(max(returned_s - time.monotonic(), 0))
        for player in players.values():
            player.relay.cut = set()
        for process in itertools.chain(*stalled.values()):
            process.send_signal(signal.SIGCONT)

        returned_ms = time.monotonic() * 1000
        for trouble, player in players.items():
            player.assert_recovered(returned_ms, trouble)
        for player in players.values():
            player.finish()
