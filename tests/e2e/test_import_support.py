"""An imported build stays whole once it is stamped."""

from nbt_files import convert, structure, template_cells
from programs import FLAT

# Each is a column, from the bottom up, and what its blocks must be in the world.
COLUMNS = {
    "stone air sand": "stone air sandstone",
    "stone sand gravel": "stone sand gravel",
    "stone poppy gravel": "stone red_flower cobblestone",
    "air lantern[hanging=true] stone": "air small_lantern[half=top] stone",
    "oak_fence torch air": "fence[facing=north,join=post] torch air",
    "oak_slab torch air": "planks_slab[half=bottom] small_lantern[half=bottom] air",
    "air wall_torch[facing=east] air": "air small_lantern[half=bottom] air",
    "air ladder[facing=east] air": "air vines[facing=east] air",
    "soul_sand nether_wart[age=3] air": "dirt tall_grass air",
    "farmland wheat[age=7] air": "farmland wheat air",
    "stone cactus air": "stone green_wool air",
    "air oak_sign air": "air air air",
    "stone oak_door[half=lower] air": "stone door[facing=south,half=bottom,open=false] "
    "door[facing=south,half=top,open=false]",
    "stone oak_door[half=lower] stone": "stone air stone",
    "air oak_door[half=lower] oak_door[half=upper]": "air air air",
    "stone stone oak_door[half=lower]": "stone stone air",
    "stone red_bed[facing=north,part=foot] air": "stone bed[facing=north,part=foot] air",
    "air oak_leaves[persistent=true] air": "air leaves[placed=true] air",
}


def test_nothing_falls_or_comes_away(home):
    size = (2 * len(COLUMNS) + 1, 3, 3)
    cells = {(x, y, z): "air" for x in range(size[0]) for y in range(3) for z in range(3)}
    for i, column in enumerate(COLUMNS):
        cells |= {(2 * i + 1, y, 1): block for y, block in enumerate(column.split())}
    made = convert(home, structure(size, cells))[1]
    server = home.serve(*FLAT)
    home.write("world/structures/build.yaml", (home.path / "out.yaml").read_bytes())
    server.do(f"fill 0 4 0 {size[0] - 1} 6 2 stone")
    server.join("ada").stand(18, 4, 5)
    server.do("structure place build 0 4 0")
    server.do("tick 100")
    for i, (column, wanted) in enumerate(COLUMNS.items()):
        assert [server.block(2 * i + 1, y, 1) for y in (4, 5, 6)] == wanted.split(), column
    server.do(f"structure save again 0 4 0 {size[0] - 1} 6 2")
    assert template_cells(home.path / "world/structures/again.yaml") == made
