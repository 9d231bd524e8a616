# Settings for `hamlet serve --config FILE`; scripts/run reads this file.
# A flag (--max-players) beats the environment (HAMLET_MAX_PLAYERS), which beats the file.
# The values shown are the defaults. Paths count from the folder in which the server is started, or
# with ~/ from the home folder. Variables such as $HOME are not expanded.

# The world's folder.
world: world

# These are fixed when a world is created. Left empty, they are random, normal and true for a new
# world, and whatever an existing world has.
seed:
terrain:  # normal, flat or void; a mod may choose
villages:

# A folder in which each folder is a mod; or a list of them.
mods:

# The mods' own settings, each under its mod's name, as in {shop: {price: 5}}.
mod_settings:

# A folder of definitions that add to, or replace, the default content; or a list, as [mine, ~/pack].
content:

# The IPv4 address and the port: UDP for programs, and TCP for browsers. Port 0 picks a free one.
bind: 0.0.0.0
port: 28450

# Whether browsers are served. Left empty they are, unless another program has the TCP port.
web:
# Their address and port, if not the game's. 0.0.0.0 is all of IPv4 and IPv6.
web_bind:
web_port:
# Where players find the page, such as https://example.org/valley/.
web_url:
# The reverse proxies whose X-Forwarded-For counts, as [127.0.0.1, 10.0.0.0/8].
web_proxy:
# PEM files for HTTPS. `reload` reads them again.
web_certificate:
web_key:
# What anyone can see at /map: off, land, or all, which adds players and areas. A map gives bases away.
web_map: off

# The key by which clients know the server. Left empty, it is server.key in the world's folder.
server_key:

# How new players play, and by how many blocks they are scattered round the spawn.
mode: survival  # or creative
spawn_radius: 0

# The world keeps its difficulty: normal if it is new, and peaceful if it is from 0.1.0. A value here
# sets it at every start.
difficulty:  # peaceful, easy, normal or hard
# Whether players can hurt each other.
pvp: false

# Moderators and admins can join past both of these limits.
max_players: 200  # up to 4000
max_per_address: 16

# Guests can walk and chat; players can build. Nobody is a moderator or an admin until `role` says so.
default_role: player  # or guest
# Admits only those on the allowlist, whatever `allowlist off` says.
allowlist: false
areas_per_player: 4
# How long players' changes are kept for `history` and `rollback`, in days on which the server ran;
# 0 keeps none. Players' addresses are kept for as many days.
history_days: 30
# Past this many changes, those who made the most lose their oldest.
history_rows: 20000000

# 0 turns homes off, and false the requests of /tpa and /tpahere.
homes_per_player: 3
teleport_requests: true

# What players are told when they join: up to 1,024 bytes. After "motd: |" it may have several lines.
motd:

# In chunks: the widest view that a client may ask for (up to 32), and how far round each player
# the world ticks.
max_view: 16
sim_radius: 4
# In blocks: how far players may see coarser land beyond their view, up to 8192. 0 is none.
max_horizon: 2048
# Whether animals, villagers and monsters appear by themselves.
creatures: true

# Threads that generate and mesh. Left empty, there is one for each core.
workers:
# Threads that build and send packets. Left empty, there is one for each 500 of max_players, but at
# most one for two cores.
network_threads:
# The generator's instruction set: best, avx512, avx2 or portable. All give the same world.
simd: best

# Memory for chunks that nobody needs now, and for meshes and blocks kept ready to send.
chunk_cache_mib: 128
send_cache_mib: 64
# And for far land and the map's pictures.
far_cache_mib: 32

# A folder of Lua plugins, such as config/plugins. Left empty, none runs.
plugins:

# Which mod may ask which site over HTTP, such as [bridge=https://example.org]. Left empty, none may.
mod_http:

# A file of the worlds between which players can be sent, and whether only those sent may join.
network:
tickets_only: false

# What `hamlet ping` shows: up to 64 bytes.
name: Hamlet

log_format: text  # or json

# The TCP port of /healthz and /metrics, such as 28451. Left empty, they are off; 0 picks a free one.
metrics_port:
metrics_bind: 127.0.0.1

# The folder for scheduled backups, the time from one to the next, and how many to keep. With no
# folder, none are made.
backup_dir:
backup_seconds: 21600
backup_keep: 8
