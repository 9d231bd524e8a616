"""Builds are saved as templates, and templates are stamped into the world."""

import itertools
import os

import pytest
from nbt_files import row, structure, template_cells
from programs import FLAT

SIDES = ["north", "east", "south", "west"]
TRANSFORMS = list(itertools.product(range(4), (False, True)))
SIZE = (4, 2, 3)
BUILD = {
    (0, 0, 0): "stone",
    (3, 0, 0): "chest[facing=east]",
    (1, 0, 2): "log[axis=x]",
    (2, 1, 1): "planks_stairs[facing=north,half=top]",
    (3, 1, 2): "glass",
}


def box(low, size):
    """Both corners, as a command takes them."""
    return " ".join(map(str, [*low, *(at + edge - 1 for at, edge in zip(low, size, strict=True))]))


def seen(home, low, size):
    """The blocks of a box as they are on disk, by offset."""
    x0, x1, z0, z1 = (edge >> 4 for i in (0, 2) for edge in (low[i], low[i] + size[i] - 1))
    reply = home.tool("dump", "--world", "world", f"--chunks={x0},{z0},{x1},{z1}", "--out", "dump")
    ids = memoryview((home.path / "dump").read_bytes()).cast("H")
    cells = {}
    for offset in itertools.product(*map(range, size)):
        x, y, z = (at + step for at, step in zip(low, offset, strict=True))
        chunk = ((x >> 4) - x0) * (z1 - z0 + 1) + (z >> 4) - z0
        cells[offset] = reply["blocks"][ids[((chunk * 256 + y) * 16 + z % 16) * 16 + x % 16]]
    return {offset: block for offset, block in cells.items() if block != "air"}


def restated(block, changes):
    return next((block.replace(old, new) for old, new in changes if old in block), block)


def transformed(cells, size, turns, mirrored):
    width, height, depth = size
    if mirrored:
        swap = [("east", "west"), ("west", "east")]
        cells = {(width - 1 - x, y, z): restated(b, swap) for (x, y, z), b in cells.items()}
    turn = [*itertools.pairwise([*SIDES, "north"]), ("=x", "=z"), ("=z", "=x")]
    for _ in range(turns):
        cells = {(depth - 1 - z, y, x): restated(b, turn) for (x, y, z), b in cells.items()}
        width, depth = depth, width
    return cells, (width, height, depth)


def refused(server, command):
    reply = server.ask(command)
    assert reply["ok"] is False, reply
    return f"{reply['error']}: {reply['message']}"


def test_a_saved_build_is_placed_in_every_turn_and_mirrored(home):
    server = home.serve(*FLAT)
    for (x, y, z), block in BUILD.items():
        server.do(f"setblock {x - 18} {y + 4} {z - 33} {block}")
    reply = server.do("structure save Shed -15 5 -33 -18 4 -31")
    assert (reply["size"], reply["blocks"]) == (list(SIZE), len(BUILD))
    server.kill()
    server = home.serve()
    for turns, mirrored in TRANSFORMS:
        cells, size = transformed(BUILD, SIZE, turns, mirrored)
        server.do("fill -50 15 -66 -47 16 -63 air")
        server.do(f"fill {box((-50, 15, -66), size)} dirt")
        reply = server.do(f"structure place shed -50 15 -66 {turns} {'mirrored' * mirrored}")
        assert (reply["size"], reply["changed"]) == (list(size), 24)
        assert seen(home, (-50, 15, -66), (6, 3, 6)) == cells


def test_a_mirrored_fence_corner_still_joins_its_rails(home):
    server = home.serve(*FLAT)
    server.do("fill 0 4 0 0 4 1 fence")
    server.do("setblock 1 4 1 fence")
    assert server.block(0, 4, 1) == "fence[facing=north,join=corner]"
    server.do("structure save corner 0 4 0 1 4 1")
    server.do("structure place corner 0 5 0 mirrored")
    assert server.block(1, 5, 1) == "fence[facing=west,join=corner]"


def test_an_import_is_placed_from_a_content_folder_or_the_world(home):
    cells = {(0, 0, 0): "oak_log[axis=z]", (1, 0, 0): "air", (0, 1, 1): "mod:pipe"}
    home.write("in.nbt", structure((2, 2, 2), cells))
    (home.path / "mine/structures").mkdir(parents=True)
    home.tool("import", "in.nbt", "--out", "mine/structures/hut.yaml")
    server = home.serve(*FLAT, "--content", "mine")
    server.do("structure place hut -1 3 -1")
    kept = {(0, 0, 1): "grass", (1, 0, 1): "grass"}
    placed = {(0, 0, 0): "log[axis=z]", (0, 1, 1): "stone_bricks"}
    assert seen(home, (-1, 3, -1), (2, 2, 2)) == kept | placed

    home.write("in.nbt", row(["glass"]))
    (server.world / "structures").mkdir()
    home.tool("import", "in.nbt", "--out", "world/structures/hut.yaml")
    server.do("structure place hut 5 5 5")
    assert server.block(5, 5, 5) == "glass"
    names = server.do("structure list")
    assert names["saved"] == ["hut"]
    assert "hut" in names["content"]
    assert "coke_oven" in names["multiblocks"]


def test_a_stamped_multiblock_forms_where_the_reply_says(home):
    home.write(
        "mine/multiblocks/bench.yaml",
        "trigger: [0, 0, 1]\nmaster: [0, 0, 1]\nmirror: true\n"
        'key: {P: "#planks", C: "chest[facing=east]"}\nlayers: ["PPC\\nP.."]',
    )
    server = home.serve(*FLAT, "--mode", "creative", "--content", "mine")
    ada = server.join("ada")
    for turns, mirrored in TRANSFORMS:
        server.do("fill -17 4 -17 -15 4 -15 air")
        reply = server.do(f"structure place bench -17 4 -17 {turns} {'mirrored' * mirrored}")
        (x, y, z), side = reply["trigger"], reply["side"]
        step_x, step_z = [(0, -2), (2, 0), (0, 2), (-2, 0)][SIDES.index(side)]
        ada.stand(x + step_x, y, z + step_z)
        assert ada.do(f"hammer {x} {y} {z} {side}")["formed"] == "bench"
        assert server.do(f"machine {x} {y} {z}")["mirrored"] == mirrored


def test_nothing_is_saved_over_unless_asked(home):
    server = home.serve(*FLAT)
    assert server.do("structure list")["saved"] == []
    server.do("structure save plot 0 3 0 0 3 0")
    path = server.world / "structures/plot.yaml"
    assert "exists: plot is saved already" in refused(server, "structure save plot 0 0 0 0 0 0")
    assert template_cells(path) == {(0, 0, 0): "grass"}
    server.do("structure save plot 0 0 0 0 0 0 replace")
    assert template_cells(path) == {(0, 0, 0): "bedrock"}
    assert "exists: the content has" in refused(server, "structure save coke_oven 0 0 0 0 0 0")
    assert list(path.parent.iterdir()) == [path]


def test_the_largest_structure_is_saved_and_placed_whole(home):
    server = home.serve(*FLAT)
    server.do("setblock 254 7 254 glass")
    assert server.do("structure save field -1 0 -1 254 7 254")["blocks"] == 256 * 256 * 4 + 1
    assert server.do("structure place field -1 248 -1 2")["changed"] == 256 * 256 * 4 + 1
    assert (server.block(-1, 255, -1), server.block(254, 251, 254)) == ("glass", "grass")


def test_wrong_commands_change_nothing(home):
    server = home.serve(*FLAT)
    home.write("outside.yaml", "key: {S: stone}\nlayers: [S]")
    home.write("world/structures/ragged.yaml", "key: {S: stone}\nlayers:\n  - SS\n  - S\n")
    os.mkfifo(server.world / "structures/pipe.yaml")
    for command, cause in {
        "place ../../outside 0 4 0": "usage: NAME: wanted",
        "save ../out 0 4 0 0 4 0": "usage: NAME: wanted",
        f"save {'a' * 32} 0 4 0 0 4 0": "usage: NAME: wanted",
        "save a 0 4 0 0 4 0 please": 'usage: wanted "replace"',
        "save a 0 4 0 256 4 0": "too_large: 257 by 1 by 1",
        "save a 0 0 0 45 255 45": "too_large: 46 by 256 by 46",
        "save pipe 0 4 0 0 4 0 replace": "cannot_save: cannot write",
        "place coke_oven 0 4 0 4": "usage: TURNS: wanted a whole number from 0 to 3",
        "place coke_oven 0 4 0 mirrored 1": 'usage: did not expect "1"',
        "place coke_oven 0 254 0": "outside_world: nothing was placed",
        "place coke_oven 29999998 4 0": "outside_world: nothing was placed",
        "place nothing 0 4 0": "unknown_structure",
        "place ragged 0 4 0": "ragged.yaml:4: layers: this row has 1 letters",
        "place pipe 0 4 0": "pipe.yaml: it is not a plain file",
    }.items():
        assert cause in refused(server, f"structure {command}")
    assert server.do("status")["chunks_stored"] == 0
    assert server.do("structure list")["saved"] == ["pipe", "ragged"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("key: {S: stoen}\nlayers: [S]", 'hut.yaml:1: S: there is no block named "stoen"'),
        ("key:\nlayers:\n" + ('- "' + ("." * 256 + "\\n") * 256 + '"\n') * 9, "256 by 9 by 256"),
    ],
    ids=["unknown block", "too large"],
)
def test_a_wrong_structure_in_the_content_is_refused_at_start(home, text, cause):
    home.write("mine/structures/hut.yaml", text)
    assert cause in home.refusal(2, "serve", "--bind=127.0.0.1", "--port=0", "--content", "mine")
