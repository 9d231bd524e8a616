"""What can be walked through, climbed or stood on in Minecraft still can once it is imported."""

import re

import pytest
from nbt_files import convert, jigsaws, row, structure
from programs import FLAT

PASSABLE = """
    jigsaw structure_block[mode=data] light[level=15] white_carpet moss_carpet snow[layers=1]
    snow[layers=2] oak_sign[rotation=3] oak_wall_sign oak_hanging_sign oak_wall_hanging_sign
    red_banner red_wall_banner vine[up=true] vine[north=true] cave_vines_plant twisting_vines
    glow_lichen sculk_vein stone_button lever oak_pressure_plate heavy_weighted_pressure_plate rail
    powered_rail redstone_wire repeater comparator redstone_torch redstone_wall_torch copper_torch
    tripwire tripwire_hook cobweb fire[age=0] soul_fire nether_portal end_gateway lava bubble_column
    oak_fence_gate[open=true] scaffolding oak_sapling brown_mushroom crimson_fungus
    crimson_roots beetroots[age=3] attached_melon_stem sweet_berry_bush lilac peony pink_petals
    leaf_litter short_dry_grass red_shrub kelp tall_seagrass dead_fire_coral_fan hanging_roots
    small_dripleaf spore_blossom flower_pot potted_cactus white_candle[lit=true] skeleton_skull
    lantern[hanging=false] mod:silk_carpet mod:elm_wall_sign mod:onions[age=2] mod:flag[rotation=4]
    mod:steel_ladder some_future_sapling
"""
# Their names or properties resemble those above.
SOLID = """
    snow_block snow[layers=8] moss_block mangrove_roots crimson_stem mushroom_stem fire_coral_block
    brown_mushroom_block chorus_flower[age=0] frosted_ice[age=1] cactus[age=0] piston_head
    sea_lantern jack_o_lantern end_portal_frame barrel[open=true] bookshelf dried_kelp_block
    bamboo_block barrier mod:slime_grass mod:machine
"""


NOT_COLLIDING = {"air", "water", "ladder", "torch", "wall_torch", "tall_grass", "dry_tall_grass"}
NOT_COLLIDING |= {"fern", "dead_bush", "red_flower", "blue_flower", "carrots", "sapling", "gate"}
NOT_COLLIDING |= {"carpet", "green_carpet", "sign", "wall_sign", "vines", "rope", "small_lantern"}


def colliding(home, names):
    """Those of the names that become blocks which stop a player."""
    made = convert(home, row(names, DataVersion=4903))[1].values()
    ours = (re.match(r"\w+", block)[0] for block in made)
    return [name for name, block in zip(names, ours, strict=True) if block not in NOT_COLLIDING]


def test_what_is_passable_stays_so(home):
    assert colliding(home, PASSABLE.split()) == []


def test_what_is_solid_stays_so(home):
    assert colliding(home, SOLID.split()) == SOLID.split()


def test_a_player_walks_a_corridor_of_all_that_is_passable(home):
    """It is two blocks high, so a slab would stop the player too."""
    names = [name for name in PASSABLE.split() if not re.search("lava|bubble|kelp|seagrass", name)]
    cells = {(0, 0, z): name for z, name in enumerate(names)}
    cells |= {(0, 2, z): "stone" for z in range(len(names))}
    convert(home, structure((1, 3, len(names)), cells, DataVersion=4903))
    home.write("mine/structures/corridor.yaml", (home.path / "out.yaml").read_bytes())
    server = home.serve(*FLAT, "--content", "mine")
    server.do("structure place corridor 0 4 1")
    ada = server.join("ada")
    ada.stand(0, 4, 0)
    ada.do(f"walk 0.5 {len(names) + 1.5}")
    assert server.do("player ada")["pos"][2] > len(names)


def column(home, *blocks):
    """What the last of the blocks becomes, when they are stacked from the bottom up."""
    cells = {(0, y, 0): block for y, block in enumerate(blocks)}
    return convert(home, structure((1, len(blocks), 1), cells))[1][0, len(blocks) - 1, 0]


@pytest.mark.parametrize(
    ("blocks", "ours"),
    [
        ("stone red_carpet", "red_carpet"),
        ("structure_void red_carpet", "red_carpet"),
        ("air red_carpet", "planks_slab[half=bottom]"),
        ("water lily_pad", "planks_slab[half=bottom]"),
        ("ladder oak_trapdoor[facing=east,half=top]", "trapdoor[facing=east,half=top,open=false]"),
        ("stone air lantern[hanging=true]", "small_lantern[half=top]"),
        ("vine[east=true,up=true]", "vines[facing=west]"),
        ("scaffolding", "rope"),
        ("campfire", "planks_slab[half=bottom]"),
        ("snow[layers=5]", "sandstone_slab[half=bottom]"),
        ("rail[waterlogged=true]", "water"),
    ],
)
def test_what_is_climbed_or_stood_on_stays_usable(home, blocks, ours):
    assert column(home, *blocks.split()) == ours


def test_a_jigsaw_becomes_its_final_state(home):
    pairs = [
        ("minecraft:oak_planks", "planks"),
        ("minecraft:structure_void", None),
        ("air", "air"),
        ("oak_stairs[facing=east, half=top]", "planks_stairs[facing=east,half=top]"),
        ("minecraft:oak_log[axis=x]]", "log[axis=x]"),
        ("chest{Lock:key}", "chest[facing=north]"),
        ("minecraft:oak_planks", "planks"),
        ("mod:pipe[]", "stone_bricks  # mod:pipe"),
        ("empty", None),
        ("", "air"),
        ("not a block", "air"),
    ]
    reply, made = convert(home, jigsaws([state for state, _ in pairs]))
    assert [made.get((x, 0, 0)) for x in range(len(pairs))] == [ours for _, ours in pairs]
    assert reply["jigsaws"] == 9
    assert reply["left_out"]["blocks"] == {"minecraft:empty": 1, "minecraft:jigsaw": 2}


def test_the_reply_names_all_that_was_replaced_or_left_out(home):
    line = ["stone", "air", "structure_void", "vine", "rail", "rail", "rail[shape=east_west]"]
    line += [
        "oak_slab[type=top]",
        "oak_slab",
        "oak_slab[type=double]",
        "mod:pipe",
        "mod:oak_button",
    ]
    reply, made = convert(home, row([*line, "mod:elm_fence"]))
    assert (reply["blocks"], reply["stand_ins"], reply["guesses"]) == (7, 1, 2)
    assert reply["replaced"] == {
        "minecraft:vine": ["vines"],
        "minecraft:oak_slab": ["planks_slab", "planks"],
        "mod:pipe": ["stone_bricks"],
        "mod:elm_fence": ["fence"],
    }
    assert reply["left_out"]["blocks"] == {"minecraft:rail": 3, "mod:oak_button": 1}
    assert reply["unknown"] == ["mod:elm_fence", "mod:oak_button", "mod:pipe"]
    assert made[11, 0, 0] == "air  # mod:oak_button"
