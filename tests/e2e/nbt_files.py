"""Builds NBT as Minecraft writes it, and reads back the templates made from it."""

import re
import struct
from typing import NamedTuple

BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BYTES, STRING, LIST, COMPOUND, INTS, LONGS = range(1, 13)
IMPORT = ("import", "in.nbt", "--out", "out.yaml")


class Raw(NamedTuple):
    """A tag of any type, with its value as bytes."""

    type: int
    value: bytes


def tag(value):
    """Ints, texts, lists and dicts are the tags that they look like."""
    if isinstance(value, Raw):
        return value
    if isinstance(value, int):
        return Raw(INT, struct.pack(">i", value))
    if isinstance(value, str):
        return Raw(STRING, struct.pack(">H", len(value.encode())) + value.encode())
    if isinstance(value, dict):
        members = ((tag(name), tag(member)) for name, member in value.items())
        body = b"".join(
            bytes([member.type]) + name.value + member.value for name, member in members
        )
        return Raw(COMPOUND, body + b"\0")
    items = [tag(item) for item in value]
    head = struct.pack(">bi", items[0].type if items else 0, len(items))
    return Raw(LIST, head + b"".join(item.value for item in items))


def entry(block):
    """The palette's entry for `name` or `name[key=value,...]`."""
    name, _, states = block.rstrip("]").partition("[")
    properties = dict(state.split("=") for state in states.split(",") if state)
    return {"Name": name} | ({"Properties": properties} if properties else {})


def structure(box, cells, **members):
    """A file of size `box` with `cells`, {(x, y, z): block}. A member that is None is left out."""
    palette = {block: index for index, block in enumerate(dict.fromkeys(cells.values()))}
    root = {
        "size": box,
        "entities": [],
        "blocks": [{"pos": pos, "state": palette[block]} for pos, block in cells.items()],
        "palette": [entry(block) for block in palette],
    } | members
    return document(root)


def row(line, **members):
    """A file with the blocks in a line, from west to east."""
    cells = {(x, 0, 0): block for x, block in enumerate(line)}
    return structure((len(line), 1, 1), cells, **members)


def jigsaws(final_states):
    """A file with a jigsaw for each state, from west to east in rows of 256."""
    blocks = [
        {"pos": (i % 256, 0, i // 256), "state": 0, "nbt": {"final_state": state}}
        for i, state in enumerate(final_states)
    ]
    return row(["minecraft:jigsaw[orientation=up_north]"], size=(256, 1, 2), blocks=blocks)


def document(root):
    """A member that is None is left out."""
    return b"\x0a\0\0" + tag({k: v for k, v in root.items() if v is not None}).value


def short(value):
    return Raw(SHORT, struct.pack(">H", value))


def byte_array(data):
    return Raw(BYTES, struct.pack(">i", len(data)) + data)


def varint(value):
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + varint(value // 128)


def in_order(box, cells):
    """Every cell's block: bottom up, north to south, west to east."""
    xs, ys, zs = (range(abs(edge)) for edge in box)
    return [cells.get((x, y, z), "air") for y in ys for z in zs for x in xs]


def sponge(version, box, cells, block_entities=(), **members):
    """A .schem, whose palette has gaps and needs varints of several lengths."""
    line = in_order(box, cells)
    palette = {block: 100 * index for index, block in enumerate(dict.fromkeys(line))}
    data = byte_array(b"".join(varint(palette[block]) for block in line))
    root = dict(zip(("Width", "Height", "Length"), map(short, box), strict=True), Version=version)
    blocks = {"Palette": palette, "BlockEntities": block_entities}
    if version < 3:
        return document(root | blocks | {"BlockData": data} | members)
    return document({"Schematic": root | {"Blocks": blocks | {"Data": data}} | members})


def region(position, box, cells, **members):
    """One of a .litematic's. The cells count from its lowest corner."""
    line = in_order(box, cells)
    palette = list(dict.fromkeys(["air", *line]))
    bits = max(2, (len(palette) - 1).bit_length())
    packed = sum(palette.index(block) << bits * i for i, block in enumerate(line))
    longs = [packed >> at & 2**64 - 1 for at in range(0, bits * len(line), 64)]
    return {
        "Position": dict(zip("xyz", position, strict=True)),
        "Size": dict(zip("xyz", box, strict=True)),
        "BlockStatePalette": [entry(block) for block in palette],
        "BlockStates": Raw(LONGS, struct.pack(f">i{len(longs)}Q", len(longs), *longs)),
    } | members


def litematic(*regions):
    named = {f"r{i}": one for i, one in enumerate(regions)}
    return document({"Version": 6, "MinecraftDataVersion": 3465, "Regions": named})


def convert(home, data, *flags):
    """Imports the file as out.yaml, and returns the reply and the cells."""
    home.write("in.nbt", data)
    return home.tool(*IMPORT, *flags), template_cells(home.path / "out.yaml")


def template_cells(path):
    """{(x, y, z): block} for each cell but ".". A stand-in is followed by its comment."""
    key_text, layers = path.read_text().split("key:\n")[1].split("layers:\n")
    key = {line[1]: line[2] for line in re.finditer(r"(?m)^  '?(.)'{0,2}: (.*)$", key_text)}
    return {
        (x, y, z): key[letter]
        for y, layer in enumerate(layers.split("  - |\n")[1:])
        for z, line in enumerate(layer.split())
        for x, letter in enumerate(line)
        if letter != "."
    }
