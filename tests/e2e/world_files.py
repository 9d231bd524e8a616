"""A small lived-in world, and ways to damage its file."""

import contextlib
import sqlite3

from programs import FLAT

PAGE = 4096
OVEN = (16, 5, 8)  # its master; the machine lies in chunks 0,0 and 1,0
CHEST = (19, 4, 11)
ROW_OF_CHUNKS = range(10, 210)  # along x, each with a block of glass


def build_world(home):
    server = home.serve(*FLAT, "--mode", "creative")
    ada = server.join("ada")
    server.join("bob").finish()
    for line in ("fill 15 4 7 17 6 9 coke_brick", "setblock 19 4 11 chest", "setblock 3 4 3 log"):
        server.do(line)
    server.do(f"fill {ROW_OF_CHUNKS[0] * 16} 4 0 {ROW_OF_CHUNKS[-1] * 16} 4 0 glass")
    server.do("structure save oven 15 4 7 17 6 9")
    server.do("give ada iron_ore 30")
    server.do("give ada cobblestone 9")
    server.do("give ada coal 7")
    ada.stand(16, 4, 12)
    ada.do("hammer 16 5 9 south")
    for line in ("open 19 4 11", "put cobblestone 9", "open 16 5 9", "put coal 7", "close"):
        ada.do(line)
    ada.finish()
    server.finish()
    return server.world


def chunk_key(x, z):
    return (x + 2**21) * 2**22 + z + 2**21


def block_key(x, y, z):
    return chunk_key(x // 16, z // 16) * 2**16 + (y * 16 + z % 16) * 16 + x % 16


def sql(world, statement, *values):
    with contextlib.closing(sqlite3.connect(world / "world.db")) as database, database:
        return database.execute(statement, values).fetchall()


def flip_bit(world, table, column, rowid):
    """As a disk would: in the file, behind SQLite's back."""
    [(blob,)] = sql(world, f"SELECT {column} FROM {table} WHERE rowid = ?", rowid)
    data = bytearray((world / "world.db").read_bytes())
    at = -1
    while (at := data.find(blob, at + 1)) >= 0:
        data[at + len(blob) // 2] ^= 4
    (world / "world.db").write_bytes(data)


def pages_of(world, table, kind):
    """Their numbers and counts of cells, in the order of their keys."""
    query = "SELECT pageno, ncell FROM dbstat WHERE name = ? AND pagetype = ? ORDER BY path"
    return sql(world, query, table, kind)


def spoil_page(world, number, filler=b"\xa5"):
    with (world / "world.db").open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(filler * PAGE)
