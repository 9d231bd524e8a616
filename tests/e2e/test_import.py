"""Minecraft's structure files become templates, or are refused with the place and the cause."""

import gzip
import struct

import nbt_files as nbt
import pytest
from nbt_files import IMPORT, Raw, convert, row, structure
from programs import FLAT, ROOT

REAL_FILES = ROOT.parent / "shared/data/nbt"
STONE = row(["minecraft:stone"])


def assert_loads(home):
    """Every program that takes --content reads the structures in it."""
    home.write("loaded/structures/out.yaml", (home.path / "out.yaml").read_bytes())
    home.tool("dump", *FLAT, "--content", "loaded", "--chunks", "0,0,0,0", "--out", "/dev/null")


@pytest.mark.parametrize(
    ("name", "size", "blocks", "unknown"),
    [
        ("smeltery", [5, 3, 5], 33, "tconstruct:seared_drain"),
        ("foundry", [5, 4, 5], 73, "tconstruct:foundry_controller"),
        ("slime_islands_earth_sky_4x1x6", [23, 12, 25], 2706, "tconstruct:sky_slime_dirt"),
        ("slime_islands_blood_11x1x11", [32, 12, 32], 4444, "tconstruct:ichor_slime_dirt"),
    ],
)
def test_real_files_keep_their_sizes_and_counts(home, name, size, blocks, unknown):
    path = REAL_FILES / f"{name}.nbt"
    if not path.exists():
        pytest.skip(f"{path} is absent; it is no part of this repository")
    reply, cells = convert(home, path.read_bytes())
    markers = reply["left_out"]["blocks"].pop("minecraft:structure_block", 0)
    assert (reply["size"], reply["blocks"] + markers) == (size, blocks)
    assert sum(block != "air" for block in cells.values()) == reply["blocks"]
    assert unknown in reply["unknown"]
    assert any(f"# {unknown}" in block for block in cells.values())
    assert_loads(home)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_each_cell_lands_in_its_place(home, pack):
    cells = {
        (2, 1, 3): "mod:pipe[facing=up]",
        (0, 0, 0): "minecraft:stone",
        (1, 0, 0): "minecraft:air",
        (2, 0, 0): "minecraft:structure_void",
        (0, 1, 0): "dirt",
        (0, 0, 2): "mod:pipe[facing=down]",
        (1, 1, 1): "a:stone",
    }
    palette = [nbt.entry(block) for block in [*cells.values(), "mod:unused"]]
    reply, made = convert(home, pack(structure((3, 2, 4), cells, palette=palette)))
    assert (reply["size"], reply["blocks"]) == ([3, 2, 4], 5)
    assert reply["unknown"] == ["a:stone", "mod:pipe"]
    assert made == {
        (0, 0, 0): "stone",
        (1, 0, 0): "air",
        (0, 1, 0): "dirt",
        (2, 1, 3): "stone_bricks  # mod:pipe[facing=up]",
        (0, 0, 2): "stone_bricks  # mod:pipe[facing=down]",
        (1, 1, 1): "stone_bricks  # a:stone",
    }
    assert_loads(home)


def test_states_are_carried_across(home):
    pairs = {
        "oak_stairs[facing=west,half=top,shape=straight]": "planks_stairs[facing=west,half=top]",
        "brick_stairs[facing=south,half=bottom]": "brick_stairs[facing=south,half=bottom]",
        "birch_slab[type=top,waterlogged=false]": "birch_slab[half=top]",
        "dark_oak_slab[type=double]": "spruce_planks",
        "stripped_spruce_log[axis=z]": "spruce_log[axis=z]",
        "oak_fence_gate[facing=east,open=true]": "gate[facing=east,open=true]",
        "oak_trapdoor[facing=west,half=top]": "trapdoor[facing=west,half=top,open=false]",
        "tuff_wall[east=low,south=tall,west=none]": "cobblestone_wall[facing=east,join=corner]",
        "oak_fence[north=true,east=true,south=true,west=true]": "fence[facing=north,join=cross]",
        "light_gray_concrete": "light_grey_wool",
        "oak_leaves[persistent=true]": "leaves[placed=true]",
        "oak_leaves[persistent=false]": "leaves",
        "wheat[age=3]": "wheat[age=1]",
        "wheat[age=7]": "wheat",
        "oak_sign[rotation=4]": "sign[facing=west]",
        "oak_wall_sign[facing=south]": "wall_sign[facing=south]",
        "oak_fence[north=true,east=false,west=true]": "fence[facing=west,join=corner]",
        "oak_fence[north=true,east=true,west=true]": "fence[facing=north,join=tee]",
        "oak_fence[north=false]": "fence[facing=north,join=post]",
        "barrel[facing=up]": "chest[facing=north]",
        "water[level=0]": "water",
        "water[level=3]": "water[flow=5]",
        "glass_pane[north=true]": "glass_pane[facing=north,join=end]",
        "grass_block[snowy=true]": "snowy_grass",
    }
    reply, made = convert(home, row(list(pairs)))
    assert list(made.values()) == list(pairs.values())
    assert reply["unknown"] == []


def test_all_twelve_tag_types_are_read_past_and_what_is_left_out_is_counted(home):
    every = {
        "byte": Raw(nbt.BYTE, b"\xff"),
        "short": Raw(nbt.SHORT, struct.pack(">h", -2)),
        "int": 3,
        "long": Raw(nbt.LONG, struct.pack(">q", -4)),
        "float": Raw(nbt.FLOAT, struct.pack(">f", 5)),
        "double": Raw(nbt.DOUBLE, struct.pack(">d", 6)),
        "bytes": Raw(nbt.BYTES, struct.pack(">i3b", 3, 1, 2, 3)),
        "string": "\u00e9" * 20000,
        "list": [[], ["a"]],
        "compound": {"": {}},
        "ints": Raw(nbt.INTS, struct.pack(">i2i", 2, 1, 2)),
        "longs": Raw(nbt.LONGS, struct.pack(">i2q", 2, 1, 2)),
    }
    assert [nbt.tag(value).type for value in every.values()] == list(range(1, 13))
    lists = {name: [value] * 2 for name, value in every.items()}
    pos = Raw(nbt.INTS, struct.pack(">4i", 3, 1, 0, 0))
    blocks = [{"nbt": every, "pos": pos, "state": Raw(nbt.SHORT, b"\0\1")}]
    reply, made = convert(home, row(["dirt", "sand"], entities=[lists] * 2, blocks=blocks))
    assert made == {(1, 0, 0): "sand"}
    assert reply["left_out"] == {"blocks": {}, "entities": 2, "block_data": 1, "overwritten": 0}


def test_a_flag_picks_among_palettes(home):
    palettes = [[nbt.entry("oak_planks")], [nbt.entry("acacia_planks")]]
    data = row(["stone"], palette=None, palettes=palettes)
    reply, made = convert(home, data)
    assert (reply["palettes"], made) == (2, {(0, 0, 0): "planks"})
    assert convert(home, data, "--palette", 1)[1] == {(0, 0, 0): "acacia_planks"}
    assert "there is no palette 2: the file has 2" in home.refusal(1, *IMPORT, "--palette", 2)


@pytest.mark.parametrize(
    "packed",
    [
        gzip.compress(STONE) + b"\0",
        gzip.compress(STONE) + b"\x1f and the tail of an older file" * 1000,
        gzip.compress(STONE[:20]) + gzip.compress(b"") + gzip.compress(STONE[20:]) + b"\r\n",
    ],
    ids=["one byte", "many", "members"],
)
def test_stray_bytes_after_the_gzip_data_are_ignored(home, packed):
    assert convert(home, packed)[1] == {(0, 0, 0): "stone"}


def test_the_palettes_of_minecraft_26_3_are_read(home):
    log = {"id": "minecraft:oak_log", "properties": {"axis": "x"}}
    mixed = [log, {"": "minecraft:oak_fence_gate"}, {"id": "sand"}]
    bare = ["minecraft:oak_slab", "minecraft:snow", "dirt"]
    data = row(["a", "b", "c"], palette=None, palettes=[mixed, bare], DataVersion=5000)
    gate = "gate[facing=north,open=false]"
    assert list(convert(home, data)[1].values()) == ["log[axis=x]", gate, "sand"]
    made = convert(home, data, "--palette", 1)[1]
    assert list(made.values()) == ["planks_slab[half=bottom]", "air", "dirt"]


def test_the_names_of_minecraft_1_12_are_read(home):
    pairs = {
        "grass[snowy=false]": "grass",
        "snow": "snow",
        "snow_layer[layers=1]": "air",
        "tallgrass[type=fern]": "tall_grass",
        "planks[variant=oak]": "planks",
        "log[axis=x,variant=birch]": "birch_log[axis=x]",
        "wooden_slab[half=top,variant=oak]": "planks_slab[half=top]",
        "double_stone_slab[variant=stone]": "cobblestone",
        "torch[facing=south]": "wall_torch[facing=south]",
        "torch[facing=up]": "torch",
        "carpet[color=red]": "carpet",
        "wool[color=silver]": "light_grey_wool",
        "web": "air",
    }
    reply, made = convert(home, row(list(pairs), DataVersion=1343))
    assert (list(made.values()), reply["unknown"]) == (list(pairs.values()), [])


def test_a_door_takes_its_states_from_its_bottom_half(home):
    cells = {
        (0, 0, 0): "wooden_door[facing=east,half=lower,open=true]",
        (0, 1, 0): "wooden_door[facing=north,half=upper,open=false]",
    }
    made = convert(home, structure((1, 2, 1), cells, DataVersion=1343))[1]
    assert made[0, 1, 0] == "door[facing=west,half=top,open=true]"


def test_the_last_block_given_for_a_cell_wins(home):
    blocks = [{"pos": (0, 0, 0), "state": state} for state in (0, 1)]
    reply, made = convert(home, row(["dirt", "sand"], blocks=blocks))
    assert (made, reply["left_out"]["overwritten"]) == ({(0, 0, 0): "sand"}, 1)


def test_a_host_adds_names_and_overrules_ours(home):
    home.write("mine/blocks/mine.yaml", "pipe: {tiles: stone, states: {axis: [y, x]}}")
    home.write(
        "mine/import/a.yaml",
        "stand_in: glass\nstates: {along=east: axis=x}\n"
        "blocks:\n  stone: sand\n  mod:*_pipe: pipe\n  mod:marker: .\n",
    )
    blocks = ["stone", "dirt", "mod:tin_pipe[along=east]", "mod:marker", "mod:tank"]
    reply, made = convert(home, row(blocks), "--content", "mine")
    assert list(made.values()) == ["sand", "dirt", "pipe[axis=x]", "glass  # mod:tank"]
    assert (reply["blocks"], reply["unknown"]) == (4, ["mod:tank"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("blocks:\n  stone: stoen", 'a.yaml:2: stone: there is no block named "stoen"'),
        ("blocks:\n  slab[top]: stone", "a.yaml:2: blocks: wanted a name such as"),
        ("blocks:\n  slab[a=b: stone", "a.yaml:2: blocks: wanted a name such as"),
        ("states:\n  type=top: top", "a.yaml:2: states: wanted a line such as"),
        ("stand_in: air", "a.yaml:1: stand_in: air would hide"),
        ("names:", "a.yaml:1: unknown key"),
    ],
)
def test_a_wrong_table_is_refused(home, text, cause):
    home.write("in.nbt", STONE)
    home.write("mine/import/a.yaml", text)
    assert cause in home.refusal(2, *IMPORT, "--content", "mine")


def test_unknown_names_share_a_letter_when_letters_run_short(home):
    names = [f"mod:b{i:03}" for i in range(600)]
    line = [*names, names[-1], "stone_bricks"]
    cells = {(i % 256, 0, i // 256): name for i, name in enumerate(line)}
    reply, made = convert(home, structure((256, 1, 3), cells))
    assert (reply["blocks"], reply["stand_ins"], reply["unknown"]) == (602, 601, names)
    assert len(set(made.values())) == 512
    assert list(made.values()).count(f"stone_bricks  # {names[-1]}") == 2
    assert made[601 % 256, 0, 2] == "stone_bricks"
    text = (home.path / "out.yaml").read_text()
    assert all(name in text for name in names)
    assert_loads(home)


def test_more_known_blocks_than_letters_are_refused(home):
    states = f"{{tiles: stone, states: {{at: [{', '.join(f'v{i}' for i in range(171))}]}}}}"
    home.write("mine/blocks/mine.yaml", "".join(f"{name}: {states}\n" for name in "abc"))
    home.write("mine/import/mine.yaml", "blocks: {a: a, b: b, c: c}")
    dials = [f"{name}[at=v{i}]" for name in "abc" for i in range(171)]
    cells = {(i % 16, i // 16 % 16, i // 256): dial for i, dial in enumerate(dials)}
    home.write("in.nbt", structure((16, 16, 3), cells))
    assert "in.nbt: it has 513 kinds of block" in home.refusal(1, *IMPORT, "--content", "mine")
    del cells[0, 0, 2]
    assert convert(home, structure((16, 16, 2), cells), "--content", "mine")[1] == cells
    machine = ("--content", "mine", "--trigger", "0,0,0")
    assert "has letters for 93" in home.refusal(1, *IMPORT, *machine)

    home.write("mine/structures/dials.yaml", (home.path / "out.yaml").read_bytes())
    server = home.serve(*FLAT, "--content", "mine")
    server.do("structure place dials 0 4 0")
    server.do("structure save again 0 4 0 15 19 1")
    assert nbt.template_cells(home.path / "world/structures/again.yaml") == cells


def test_the_longest_template_loads(home):
    reply, made = convert(home, structure((8, 256, 256), {(7, 255, 255): "stone"}))
    assert (reply["blocks"], made) == (1, {(7, 255, 255): "stone"})
    assert_loads(home)


def test_an_import_with_a_trigger_is_a_multiblock(home):
    data = row(["stone", "oak_planks", "air"])
    _, made = convert(home, data, "--trigger", "1,0,0", "--master=0,0,0", "--mirror")
    assert made == {(0, 0, 0): "stone", (1, 0, 0): "planks"}
    home.write("mine/multiblocks/bench.yaml", (home.path / "out.yaml").read_bytes())
    server = home.serve(*FLAT, "--mode", "creative", "--content", "mine")
    server.do("setblock 3 4 0 stone")
    server.do("setblock 2 4 0 planks")
    ada = server.join("ada")
    ada.stand(2, 4, 3)
    assert ada.do("hammer 2 4 0 south")["formed"] == "bench"
    machine = server.do("machine 2 4 0")
    assert (machine["master"], machine["mirrored"]) == ([3, 4, 0], True)


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def one_block(**block):
    return row(["stone"], blocks=[{"pos": (0, 0, 0), "state": 0} | block])


WRONG_FILES = {
    "byte 0: not NBT": b"",
    "in.nbt: byte 0: not NBT, which starts with a compound": b"key: value",
    "byte 3: there is no tag type 13": b"\x0a\0\0\x0d\0\0",
    "palette[0].Name: the file ends too early": STONE[:-5],
    f"byte {len(STONE)}: more follows": STONE + b"\0",
    "the gzip data ends too early": gzip.compress(STONE)[:-9],
    "damaged: incorrect data check": gzip.compress(STONE)[:-8] + bytes(8),
    "damaged: incorrect length check": gzip.compress(STONE)[:-4] + b"stray",
    "byte 2: the gzip data ends too early": b"\x1f\x8b",
    f"once expanded, byte {len(STONE)}: more follows": gzip.compress(STONE) * 2,
    "it expands to over the limit": gzip.compress(bytes(1 << 20), 1) * 33,
    "once expanded, byte 0: not NBT": gzip.compress(b"text"),
    "expands to over the limit of 32 MiB": gzip.compress(bytes(33 << 20), 1),
    "in.nbt: it is over the limit of 32 MiB": bytes(33 << 20),
    "nested more than 64 deep": row(["stone"], deep=nested(64)),
    "a: its length is -1": row(["stone"], a=Raw(nbt.BYTES, b"\xff" * 4)),
    "a: the file ends too early for 2147483647": row(
        ["dirt"], a=Raw(nbt.LONGS, b"\x7f\xff\xff\xff")
    ),
    "a: its 2147483647 items have no type": row(["dirt"], a=Raw(nbt.LIST, b"\0\x7f\xff\xff\xff")),
    '"size" is missing': row(["stone"], size=None),
    "byte 10: size: wanted 3 numbers, got 4": row(["stone"], size=(1, 1, 1, 1)),
    "size: wanted a list, got a string": row(["stone"], size="big"),
    "size[1]: wanted a whole number from 1": row(["stone"], size=(1, 0, 1)),
    "size: 257 by 1 by 1 is over": row(["stone"], size=(257, 1, 1)),
    "size: 81 by 81 by 81 is over": row(["stone"], size=(81, 81, 81)),
    "size: 2147483647 by": row(["stone"], size=[2**31 - 1] * 3),
    '"palette" is missing': row(["stone"], palette=None),
    "the palette is empty": row(["stone"], palette=[]),
    "palette: its 4097 entries": row(["stone"], palette=[{}] * 4097),
    'palette[0]: "Name" or "id" is missing': row(["stone"], palette=[{}]),
    "palette[0]: wanted a block such as": row(["stone"], palette=["two words"]),
    "palette[1]: wanted a block such as": row(["stone"], palette=["stone", "st*ne"]),
    "palette[0]: wanted a compound, got an int": row(["stone"], palette=[1]),
    "palette[0].Name: wanted a name": row(["two\nlines"]),
    "Properties.a: wanted a name": row(["stone[a=b c]"]),
    "at most 32 properties": row([f"stone[{','.join(f'p{i}=a' for i in range(33))}]"]),
    '"blocks" is missing': row(["stone"], blocks=None),
    "blocks[0]: wanted a compound, got an int": row(["stone"], blocks=[1]),
    "blocks[0].pos[2]: wanted a whole number from 0 to 0, got -1": one_block(pos=(0, 0, -1)),
    "blocks[0].pos[0]: wanted a whole number from 0 to 0, got 1": one_block(pos=(1, 0, 0)),
    "blocks[0].state: wanted a whole number from 0 to 0, got 1": one_block(state=1),
    "blocks[0].state: wanted a whole number, got a string": one_block(state="0"),
}


def assert_refused_harmlessly(home, data, status, cause, *flags):
    home.write("in.nbt", data)
    old = home.write("out.yaml", "precious")
    out = () if "--out" in flags else ("--out", "out.yaml")
    assert cause in home.refusal(status, "import", "in.nbt", *out, *flags)
    assert old.read_text() == "precious"
    assert sorted(path.name for path in home.path.iterdir()) == ["in.nbt", "out.yaml"]


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_file_is_refused(home, cause):
    assert_refused_harmlessly(home, WRONG_FILES[cause], 1, cause)


@pytest.mark.parametrize(
    ("width", "flags", "status", "cause"),
    [
        (2, "--trigger 1,0,0", 1, "there is no block at the trigger 1,0,0"),
        (2, "--trigger 0,0,0 --master 0,1,0", 1, "the master 0,1,0 is outside 0,0,0 to 1,0,0"),
        (17, "--trigger 0,0,0", 1, "a multiblock's limit of 16"),
        (2, "--trigger 1,0", 2, "--trigger: wanted 3 numbers"),
        (2, "--mirror", 2, "needs --trigger"),
        (2, "--out ./in.nbt", 2, "is the file to import"),
        (2, "--out .", 1, "cannot write .: it is not a plain file"),
        (2, "--out no/such/out.yaml", 1, "cannot create no/such: No such file"),
    ],
)
def test_wrong_flags_are_refused(home, width, flags, status, cause):
    data = row(["stone"] + ["air"] * (width - 1))
    assert_refused_harmlessly(home, data, status, cause, *flags.split())


def test_the_manuals_command_works_on_a_world_with_no_saved_structure(home):
    server = home.serve(*FLAT)
    home.write("ruin.nbt", STONE)
    home.tool("import", "ruin.nbt", "--out", "world/structures/ruin.yaml")
    assert server.do("structure place ruin 0 9 0")["changed"] == 1


def test_a_write_that_fails_halfway_leaves_the_old_file(home):
    unlimited = home.command
    home.command = lambda *words: ["prlimit", "--fsize=20", *unlimited(*words)]
    assert_refused_harmlessly(home, STONE, 1, "cannot write out.yaml: File too large")
