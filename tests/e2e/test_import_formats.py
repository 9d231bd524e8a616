""".schem and .litematic files are read, and other formats are named."""

import gzip
import io
import itertools
import struct
import zipfile

import nbt_files as nbt
import pytest
from nbt_files import IMPORT, Raw, byte_array, convert, document, litematic, region, short, sponge

NAMES = ["stone", "dirt", "bricks", "clay", "ice", "glass", "red_wool"]
BOX = (3, 4, 5)
# With air these need 3 bits each, so a litematic has indices that span two longs.
CELLS = dict(zip(itertools.product(*map(range, BOX)), itertools.cycle(NAMES)))
STONE = {(0, 0, 0): "stone"}
ONE = (1, 1, 1)


@pytest.mark.parametrize(
    "data",
    [sponge(2, BOX, CELLS), sponge(3, BOX, CELLS), litematic(region((7, -2, 9), BOX, CELLS))],
    ids=["sponge 2", "sponge 3", "litematic"],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_each_cell_lands_in_its_place(home, data, pack):
    reply, made = convert(home, pack(data))
    assert (reply["size"], reply["blocks"], made) == (list(BOX), 60, CELLS)


def test_regions_keep_their_places_and_negative_sizes_run_back(home):
    west = region((0, 1, 0), (-3, -2, 1), {(0, 0, 0): "dirt", (2, 1, 0): "ice"})
    east = region((2, 0, 1), (1, 1, -1), STONE)
    reply, made = convert(home, litematic(west, east))
    assert reply["size"] == [5, 2, 2]
    air = dict.fromkeys(itertools.product(range(3), range(2), [0]), "air")
    assert made == air | {(0, 0, 0): "dirt", (2, 1, 0): "ice", (4, 0, 1): "stone"}


def test_a_later_region_wins_but_its_air_erases_nothing(home):
    first = region((0, 0, 0), (3, 1, 1), {(0, 0, 0): "dirt", (1, 0, 0): "dirt"})
    second = region((0, 0, 0), (3, 1, 1), {(1, 0, 0): "ice", (2, 0, 0): "ice"})
    reply, made = convert(home, litematic(first, second))
    assert (list(made.values()), reply["left_out"]["overwritten"]) == (["dirt", "ice", "ice"], 1)


PAIR = {(0, 0, 0): "chest", (1, 0, 0): "jigsaw"}
FINAL = {"final_state": "dirt"}


@pytest.mark.parametrize(
    "data",
    [
        sponge(2, (2, 1, 1), PAIR, [{"Pos": (9, 9, 9)}, {"Pos": (1, 0, 0)} | FINAL], Entities=[{}]),
        sponge(
            3,
            (2, 1, 1),
            PAIR,
            [{"Pos": (0, 0, 0)}, {"Pos": (1, 0, 0), "Data": FINAL}],
            Entities=[{}],
        ),
        litematic(
            region(
                (5, 5, 5),
                (-2, 1, 1),
                PAIR,
                TileEntities=[{"x": 0, "y": 0, "z": 0}, {"x": 1, "y": 0, "z": 0} | FINAL],
                Entities=[{}],
            )
        ),
    ],
    ids=["sponge 2", "sponge 3", "litematic"],
)
def test_jigsaws_are_resolved_and_what_is_left_out_is_counted(home, data):
    reply, made = convert(home, data)
    assert (made[1, 0, 0], reply["jigsaws"]) == ("dirt", 1)
    assert reply["left_out"] == {"blocks": {}, "entities": 1, "block_data": 1, "overwritten": 0}


def archive():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        zipped.writestr("house.schem", sponge(2, ONE, STONE))
    return data.getvalue()


def one_region(**members):
    return litematic(region((0, 0, 0), ONE, STONE, **members))


def many(first):
    return [{"Name": f"mod:b{first + i}"} for i in range(2100)]


REFUSED = {
    "this is an MCEdit schematic": gzip.compress(
        document({"Width": short(1), "Materials": "Alpha", "Blocks": byte_array(b"\1")})
    ),
    "this is a Sponge schematic of version 1": sponge(1, ONE, STONE),
    "this is a structure of Bedrock": b"\x0a\0\0\x03\x0e\0format_version\1\0\0\0\0",
    "this is a zip archive": archive(),
    "this is a region file": b"\0\0\2\1".ljust(8192, b"\0") + b"\0\0\0\x09\2".ljust(4096, b"\0"),
    "this is a Luanti schematic": b"MTSM\0\4",
    "this is a schematic of Luanti's WorldEdit": b"5:return {}",
    "this is an Axiom blueprint": b"\x0a\xe5\xbb\x36\0\0",
    "this is a world's level.dat": gzip.compress(document({"Data": {}})),
    "this is a web page": b"<!DOCTYPE html>",
    "Version: wanted a whole number from 2 to 3, got 4": sponge(4, ONE, STONE),
    "Height: wanted at least 1": sponge(2, ONE, STONE, Height=short(0)),
    "65535 by 1 by 1 is over": sponge(3, ONE, STONE, Width=short(65535)),
    "it ends after 1 of 2 cells": sponge(2, ONE, STONE, Width=short(2)),
    "more follows its 1 cells": sponge(2, ONE, STONE, BlockData=byte_array(b"\0\0")),
    "BlockData: cell 0 has an index": sponge(2, ONE, STONE, BlockData=byte_array(b"\xff" * 9)),
    "another block has the index 0": sponge(2, ONE, STONE, Palette={"stone": 0, "dirt": 0}),
    "Palette.a b: wanted a block": sponge(2, ONE, STONE, Palette={"a b": 0}),
    "Regions: there are none": litematic(),
    "Regions: there are more than 256": litematic(*[region((0, 0, 0), ONE, STONE)] * 257),
    "Regions: 301 by 1 by 1 is over": litematic(*(region((x, 0, 0), ONE, STONE) for x in (0, 300))),
    "r0.Size: an edge is 0": one_region(Size={"x": 1, "y": 0, "z": 1}),
    "r0.Size.x: wanted a whole number": one_region(Size={"x": -(2**31), "y": 1, "z": 1}),
    "too short for 33 cells of 2 bits": one_region(Size={"x": 33, "y": 1, "z": 1}),
    "BlockStates: cell 0 has an index": one_region(
        BlockStates=Raw(nbt.LONGS, struct.pack(">iq", 1, 3))
    ),
    "more than 4096 kinds of block": litematic(
        *(region((0, 0, 0), ONE, STONE, BlockStatePalette=many(first)) for first in (0, 5000))
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_format_or_the_fault(home, cause):
    home.write("in.nbt", REFUSED[cause])
    assert cause in home.refusal(1, *IMPORT)
    assert not (home.path / "out.yaml").exists()
