"""What is written from docs/protocol.md, and the Python in it, agree with the server."""

import importlib.util
import random
import re
import struct
import subprocess
import sys
from types import SimpleNamespace

import zstandard
from programs import FLAT, PATIENCE_S, ROOT
from raw_client import CHUNK, INPUTS, MOTION, STATE, SYNC, SYNCED, VERDICT, VIEW, RawClient

EXAMPLE = ROOT / "client/examples/python_client.py"
MANUAL = (ROOT / "docs/protocol.md").read_text()
USE = 10

example = importlib.util.module_from_spec(importlib.util.spec_from_file_location("ex", EXAMPLE))
example.__loader__.exec_module(example)
rules = SimpleNamespace()
exec("".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), vars(rules))


def test_the_python_example_joins_decodes_and_digs(home):
    server = home.serve("--seed", 7, "--villages", "false", "--spawn-radius", 0)
    bot = server.join("ada")
    bot.do("view 1 1")
    x, y, z = (int(length // 1) for length in bot.do("where")["pos"])
    server.do(f"setblock {x} {y - 1} {z} dirt")
    bot.do("sync")
    areas = bot.do(f"faces {x >> 4} {z >> 4}")

    argv = [sys.executable, EXAMPLE, "127.0.0.1", str(server.port), "py"]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=PATIENCE_S, check=False)
    assert done.returncode == 0, done.stderr
    joined, standing, chunk, mesh, dug = done.stdout.splitlines()
    assert joined.startswith("joined as py")
    assert standing == f"standing on dirt at {x} {y - 1} {z}"
    faces = areas["opaque"] + areas["cutout"] + areas["water"]
    assert mesh == f"mesh: {faces} faces, with dirt underfoot"
    assert dug == "dug and saved: air"
    assert server.block(x, y - 1, z) == "air"
    west, north = x & ~15, z & ~15
    cleared = server.do(f"fill {west} 0 {north} {west + 15} 255 {north + 15} air")
    assert chunk == f"chunk: {cleared['changed'] + 1} blocks that are not air"


def block_table(welcome):
    table = example.Payload(*welcome[3:5])
    for _ in range(table.u16()):
        record = table.read(table.u16())
        for _text in ("name", "tags"):
            record = record[2 + int.from_bytes(record[:2], "little") :]
        boxes = [record[17 + 6 * i : 23 + 6 * i] for i in range(record[16])]
        yield SimpleNamespace(
            shape=record[0], flags=record[2], boxes=[(b[:3], b[3:]) for b in boxes]
        )


def motion_of(state):
    return state[2:5], state[5:8], state[8]


def enter(server):
    """A client at rest, its copy of the world, and its state."""
    client = RawClient(server.port).join("py")
    client.send(VIEW, 2, 2, 0)
    client.send(SYNC, 3, 0)
    client.expect(SYNCED)
    blocks = list(block_table(client.welcome))
    chunks = {
        (message[1], message[2]): example.Payload(*message[4:6])
        for message in client.messages
        if message[0] == CHUNK
    }
    decoded = {}

    def world(x, y, z):
        if y < 0:
            return None
        if (at := (x >> 4, z >> 4)) not in decoded:
            decoded[at] = example.chunk_blocks(chunks[at])
        return blocks[decoded[at][(y * 16 + (z & 15)) * 16 + (x & 15)]]

    states = [message[1:] for message in client.messages if message[0] == STATE]
    assert [client.expect(VERDICT)[1] for _ in range(2)] == ["", ""]
    return client, world, max(states)


def build_course(home):
    """Northward from the spawn: stairs, a ledge, a pool and a ladder."""
    server = home.serve(*FLAT, "--mode", "creative", "--spawn-radius", 0)
    for fill in (
        "-2 4 -2 2 4 -2 planks_stairs[facing=north,half=bottom]",
        "-2 4 -3 2 4 -3 stone",
        "-3 1 -7 3 3 -5 water",
        "-3 4 -11 3 6 -11 stone",
        "-3 4 -10 3 6 -10 ladder[facing=south]",
        "2 4 1 2 5 1 planks_slab",
    ):
        server.do(f"fill {fill}")
    return server


def course_inputs():
    dice = random.Random(1)
    ahead, jump = rules.FORWARD, rules.JUMP
    held = [ahead] * 36 + [0] * 6 + [ahead | jump] * 40 + [rules.BACK | rules.SPRINT | jump] * 10
    inputs = [(buttons, dice.randrange(-2000, 2000) % 65536) for buttons in held]
    return inputs + [(dice.randrange(256), dice.randrange(65536)) for _ in range(40)]


def test_the_manuals_step_and_ray_are_the_servers(home):
    client, world, state = enter(build_course(home))

    dice = random.Random(2)
    looks = [(dice.randrange(65536), dice.randrange(-9000, 0)) for _ in range(40)]
    looks += [(0, -16384), (8192, -8192), (0, -4500), (0, -7000), (21000, -3000), (21000, 300)]
    hits = [(look, hit) for look in looks if (hit := rules.ray(world, state[2:5], *look))]
    assert len({face for _, (_, face) in hits}) >= 3
    for request, (look, (cell, face)) in enumerate(hits, 4):
        client.send(USE, request, 0, *look, *cell, face)
    assert [client.expect(VERDICT)[1] for _ in hits] == ["no_use"] * len(hits)

    inputs, path = course_inputs(), []
    while state[1] < len(inputs):
        # Each burst is taken whole before the next, or the server would skip what is too early.
        batch = inputs[state[1] : (state[1] // 60 + 1) * 60]
        packed = b"".join(struct.pack("<BHhH", *each, 0, 1) for each in batch)
        client.send(INPUTS, state[1] + 1, packed, channel=MOTION)
        while (later := client.expect(STATE))[0] <= state[0]:
            pass
        motion = motion_of(state)
        for buttons, yaw in inputs[state[1] : later[1]]:
            path.append(motion := rules.step(world, *motion, buttons, yaw))
        # With no new input, the server tired of waiting and took a step of its own.
        assert later[1] == state[1] or motion == motion_of(later), f"after input {later[1]}"
        state = later

    def met(shape=None, flag=0):
        blocks = (world(*(length // 4096 for length in feet)) for feet, _, _ in path)
        return any(block.shape == shape or block.flags & flag for block in blocks)

    assert any(on_ground and feet[1] == 4.5 * 4096 for feet, _, on_ground in path), "no stairs"
    assert {1640, 1968, -300, 600} <= {velocity[1] for _, velocity, _ in path}
    assert met(shape=rules.LIQUID)
    assert met(flag=rules.CLIMBABLE)


def test_the_manuals_example_steps_follow_from_its_step():
    def world(_x, y, _z):
        flags = rules.COLLIDES if y < 4 else 0
        return SimpleNamespace(shape=int(y < 4), flags=flags, boxes=[rules.WHOLE_CELL])

    rows = re.findall(r"\| (\d+) \| (\d+) \| (.*) \| (.*) \| (yes|no) \|", MANUAL)
    assert len(rows) >= 5
    motion = [2048, 16384, 2048], [0, 0, 0], True
    for buttons, yaw, feet, velocity, on_ground in rows:
        motion = rules.step(world, *motion, int(buttons), int(yaw))
        assert str(motion) == f"([{feet}], [{velocity}], {on_ground == 'yes'})"


def test_the_manual_reads_far_tiles_and_their_patches(home):
    horizon, far, feature = 34, 102, 16384
    server = home.serve("--seed", 7)
    client = RawClient(server.port)
    client.join("py", trailing=[feature])
    client.send(horizon, 2, 1)
    level, tile_x, tile_z, is_patch, data = client.expect(far)
    assert (level, is_patch) == (1, False)
    planes = zstandard.decompress(data)
    ada = server.join("ada")
    ada.do("horizon 1")
    west, north = 128 * tile_x, 128 * tile_z
    for x in range(64):
        assert rules.far_top(planes, x, 40)[0] == ada.do(f"far {west + 2 * x} {north + 80}")["y"]
    server.do(f"fill {west} 1 {north} {west + 1} 250 {north + 1} bricks")
    while (sent := client.expect(far))[:4] != [1, tile_x, tile_z, True]:
        pass
    planes = bytes(a ^ b for a, b in zip(planes, zstandard.decompress(sent[4]), strict=True))
    assert rules.far_top(planes, 0, 0)[0] == 250
