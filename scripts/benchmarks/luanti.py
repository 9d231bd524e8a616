"""The reference: how fast Luanti's v7 generator makes land, in Debian's minetest-server."""

import socket
from pathlib import Path

from benchmarks.programs import Lab, require

# The one on the PATH is a wrapper, which forces the system's settings and log.
PROGRAM = Path("/usr/lib/minetest/minetestserver")

# Luanti generates cubes of 80 nodes, with a corner at -32. The box holds 5 by 4 by 5 whole ones.
CUBES = 100
CHUNKS = CUBES * 80**3 / (16 * 256 * 16)
MOD = """
minetest.after(1, function()
    local made, began = 0, os.clock()
    minetest.emerge_area(vector.new(-192, -112, -192), vector.new(207, 207, 207),
        function(_, action, left)
            made = made + (action == minetest.EMERGE_GENERATED and 1 or 0)
            if left == 0 then
                local result = made .. " " .. (os.clock() - began)
                minetest.safe_file_write(minetest.get_worldpath() .. "/result", result)
                minetest.request_shutdown()
            end
        end)
end)
"""


def unused_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def chunks_a_cpu_second(lab: Lab, seed: int, lit: bool) -> float:
    """A chunk is 65,536 nodes. Starting and saving are not counted."""
    require(PROGRAM.exists(), "Luanti is missing; install Debian's minetest-server")
    settings = {
        "bind_address": "127.0.0.1",
        "port": unused_port(),
        "enable_ipv6": "false",
        "server_announce": "false",
        "mg_name": "v7",
        "mg_flags": "caves,decorations,biomes,ores,"
        + ("light,dungeons" if lit else "nolight,nodungeons"),
        "fixed_map_seed": seed,
        "num_emerge_threads": 1,
        "server_map_save_interval": 3600,
        "server_unload_unused_data_timeout": 3600,
    }
    world = lab.new_folder()
    mod = world / "worldmods/bench"
    mod.mkdir(parents=True)
    (mod / "mod.conf").write_text("name = bench\n")
    (mod / "init.lua").write_text(MOD)
    (world / "world.mt").write_text("gameid = minetest\nbackend = dummy\n")
    (world / "settings").write_text("".join(f"{k} = {v}\n" for k, v in settings.items()))
    lab.run(PROGRAM, "--world", world, "--config", world / "settings", "--logfile", world / "log")
    made, cpu_s = (world / "result").read_text().split()
    require(int(made) == CUBES, f"Luanti made {made} of {CUBES} cubes")
    return CHUNKS / float(cpu_s)
