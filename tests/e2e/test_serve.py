"""Starting, configuring, commanding and stopping a server."""

import contextlib
import os
import re
import resource
import shutil
import socket
import sqlite3
import stat
import subprocess

import pytest
from programs import BUILD, FLAT, PATIENCE_S, ROOT, Bot, eventually

LOCAL = ("serve", "--bind", "127.0.0.1", "--port", 0)


def test_a_clean_stop_leaves_the_world_in_one_file(home):
    server = home.serve(*FLAT, world="a long path, with spaces and ácçents" * 4 + "/w")
    assert server.do("fill -17 4 -1 17 5 1 stone")["changed"] == 35 * 2 * 3
    for private in ("server.key", "control.sock"):
        assert stat.S_IMODE((server.world / private).stat().st_mode) == 0o600
    server.do("stop")
    assert sorted(os.listdir(server.world)) == ["lock", "server.key", "world.db"]
    assert server.wait() == 0
    assert server.ask("status")["error"] == "no_server"

    (home.path / "copy").mkdir()
    shutil.copy(server.world / "world.db", home.path / "copy")
    copy = home.serve(world="copy")
    assert (copy.block(-17, 5, -1), copy.do("status")["chunks_stored"]) == ("stone", 8)


def test_a_new_world_leaves_the_other_files_of_its_folder_alone(home):
    own = [home.write(f"world/{name}", "precious") for name in ("new.db", "new.db-wal")]
    home.serve(*FLAT).finish()
    assert [path.read_text() for path in own] == ["precious"] * 2


def test_a_path_too_long_for_sqlite_is_refused_with_the_limit(home):
    deep = "/".join(["w" * 170] * 3)
    assert "a full path of at most 504 bytes" in home.refusal(1, *LOCAL, *FLAT, "--world", deep)


def test_the_console_reads_a_pipe_and_outlives_it(home):
    server = home.serve(*FLAT)
    server.send("\ufeffSetBlock -1 9 -1 Glass\r\n\r\n" + "x" * 9000 + "\ngetblock -1 9 -1\nhelp tp")
    assert server.line() == "Changed 1 block."
    assert "at most 4096 bytes" in server.line()
    assert server.line() == "The block is glass."
    assert server.line().startswith("tp NAME X Y Z")
    server.process.stdin.close()
    assert server.block(-1, 9, -1) == "glass"


def test_standard_input_may_be_a_file_a_device_or_closed(home):
    with home.write("commands", "setblock 0 9 0 sand\nstop").open() as commands:
        assert home.serve(*FLAT, stdin=commands).wait() == 0
    for options in ({"stdin": subprocess.DEVNULL}, {"preexec_fn": lambda: os.close(0)}):
        server = home.serve(**options)
        assert server.block(0, 9, 0) == "sand"
        server.finish()


def test_output_that_nobody_reads_does_not_stop_the_server(home):
    commands = home.write("commands", "help\n" * 40 + "setblock 0 9 0 sand\nstop\n")
    argv = home.command("hamlet", *LOCAL, *FLAT)
    with commands.open() as stdin:
        options = {"stdin": stdin, "stdout": subprocess.PIPE, "cwd": home.path, "env": home.env}
        with subprocess.Popen(argv, **options) as server:
            try:
                assert server.wait(PATIENCE_S) == 0
            finally:
                server.kill()
    assert home.serve().block(0, 9, 0) == "sand"


def test_stop_says_so_if_the_last_save_fails(home):
    server = home.serve(*FLAT)
    server.killed = True
    server.do("time noon")
    eventually(lambda: server.do("time")["time"] > 6000)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
    assert server.ask("stop")["error"] == "unsaved"
    assert server.wait() == 1


def test_wrong_commands_are_refused_with_the_cause(home):
    server = home.serve(*FLAT)
    for command, code, cause in [
        ("stauts", "unknown_command", '"stauts"'),
        ("getblock 1 2", "usage", "too few arguments; usage: getblock X Y Z"),
        ("getblock 1 2 3 4", "usage", 'did not expect "4"'),
        ("getblock 0 256 0", "usage", "Y: wanted a number from 0 to 255"),
        ("setblock 30000000 4 0 stone", "usage", "X: wanted a number"),
        ("setblock 0 4 0 marble", "unknown_block", '"marble"'),
        ("setblock 0 4 0 log[axis=w]", "unknown_block", "log has no such state"),
        ("fill -30000000 0 -30000000 29999999 255 29999999 air", "too_large", "the limits are"),
        ("locate", "usage", "locate village, locate biome, locate deposit"),
        ("locate biome jungle", "usage", "BIOME: wanted"),
        ("locate village", "not_found", "none within"),
        ("machine 0 3 0", "no_machine", "0 3 0"),
        ("tp nobody 0 4 0", "unknown_player", "nobody"),
    ]:
        reply = server.ask(command)
        assert (reply["error"], cause in reply["message"]) == (code, True), reply
    assert "error: too few" in home.refusal(2, "ctl", "getblock")
    assert server.do("status")["chunks_stored"] == 0


def test_locate_finds_what_is_really_there(home):
    server = home.serve("--seed", 7)
    for kind in ("hematite", "oil"):
        x, y, z = server.do(f"locate deposit {kind} -900 700")["pos"]
        assert server.block(x, y - 1, z) == kind
    x, y, z = server.do("locate village 3000 -3000")["pos"]
    assert server.block(x, y - 1, z) == "gravel"
    x, _, z = server.do("locate biome Desert")["pos"]
    area = f"{x // 16},{z // 16},{x // 16},{z // 16}"
    assert home.tool("survey", "--seed", 7, "--chunks", area)["biomes"]["desert"] > 0


def test_reload_takes_up_what_it_can_and_nothing_of_a_wrong_file(home):
    home.write("s.yaml", "max_players: 1\n")
    server = home.serve(*FLAT, "--config", "s.yaml")
    server.join("ada")
    home.write("s.yaml", "max_players: 2\nmax_view: 5\nallowlist: maybe\n")
    assert "s.yaml:3: allowlist" in server.ask("reload")["message"]
    assert Bot(server, "bo").joined["error"] == "server_full"
    home.write("s.yaml", "max_players: 2\nmax_view: 5\n")
    reply = server.do("reload")
    assert (reply["changed"], reply["needs_restart"]) == (["max_players"], ["max_view"])
    server.join("bo")


def test_reload_does_not_ask_for_tickets_while_there_is_no_network(home):
    home.write("s.yaml", "max_players: 5\n")
    server = home.serve(*FLAT, "--config", "s.yaml")
    home.write("s.yaml", "max_players: 5\nnetwork: n.yaml\ntickets_only: true\n")
    reply = server.do("reload")
    assert (reply["changed"], reply["needs_restart"]) == ([], ["network", "tickets_only"])
    server.join("ada")


def test_an_admin_claims_a_name_and_commands_from_chat_are_logged(home):
    server = home.serve(*FLAT)
    code = server.do("role ada admin")["claim"]
    ada = server.join("ada", "--claim", code.upper())
    ada.do("say /ban eve 1h spam")
    assert Bot(server, "eve").joined["error"] == "banned"
    eventually(lambda: "ada ran: /ban eve 1h spam" in server.log())
    assert "hamlet ctl ran: role ada admin" in server.log()
    assert code not in server.log()


def test_a_reply_leaves_out_what_does_not_apply(home):
    server = home.serve(*FLAT, "--mode", "creative")
    assert server.do("ban eve") == {"ok": True, "kicked": 0}
    server.do("allowlist add bo")
    assert "key" not in server.do("player bo")
    assert "owner" not in server.do("area add park 90 90 99 99")["area"]
    server.join("ada").do("dig 1 3 0")
    server.do("rollback ada 1h")
    assert [change.get("player") for change in server.do("history 1 3 0")["changes"]] == [
        None,
        "ada",
    ]


def test_ctl_reads_commands_from_standard_input(home):
    home.serve(*FLAT)
    done = home.run("ctl", stdin="getblock 0 0 0\n\ngetblock 0 3 0\n")
    assert (done.stdout, done.returncode) == ("The block is bedrock.\nThe block is grass.\n", 0)


def test_ctl_tells_a_mistyped_command_from_a_refused_one(home):
    home.serve(*FLAT)
    for flags in ((), ("--json",)):
        lines = ("seed", "machine 0 3 0", "getblock 1", "frob")
        assert [home.run("ctl", *flags, line).returncode for line in lines] == [0, 1, 2, 2]
    assert home.run("ctl", stdin="machine 0 3 0\nseed\n").returncode == 1
    assert home.run("ctl", stdin="frob\nmachine 0 3 0\nseed\n").returncode == 2


def test_a_flag_beats_the_environment_which_beats_the_file(home):
    home.write("s.yaml", "\ufeff# mine\r\nSeed: 1\r\n\r\nTERRAIN: Flat\r\nvillages: no\r\n")
    home.env["HAMLET_CONFIG"] = "s.yaml"
    assert "with seed 1;" in home.serve(world="a").log()
    home.env["HAMLET_SEED"] = "-2"
    assert "with seed -2;" in home.serve(world="b").log()
    server = home.serve("--seed", -3, world="c")
    assert "with seed -3;" in server.log()
    assert server.block(0, 3, 0) == "grass"


def test_the_shipped_settings_file_has_every_setting_at_its_default(home):
    shipped = dict(re.findall(r"(?m)^(\w+): *([^\s#]*)", (ROOT / "config/server.yaml").read_text()))
    flags = re.findall(
        r"(?s)\n  --([\w-]+)(.*?)(?=\n  --|\n\n)", home.run("serve", "--help").stdout
    )
    assert {name.replace("-", "_") for name, _ in flags} == {*shipped, "config"}
    for name, text in flags:
        if (value := shipped.get(name.replace("-", "_"))) and name != "world":
            assert f"(default {value})" in text
    assert home.serve("--config", ROOT / "config/server.yaml").do("status")["players"] == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nmax_players: 1,000\n", "s.yaml:2: max_players: wanted a whole number from 1 to 4000"),
        ("max_playres: 5\n", 's.yaml:1: there is no setting "max_playres"'),
        ("max_view: 4\nMax-View: 5\n", 's.yaml:2: "max_view" is given twice'),
        ("villages: maybe\n", "s.yaml:1: villages: wanted true or false"),
        ("port: [1]\n", "s.yaml:1: port: wanted a single value"),
        ("port = 5\n", 's.yaml:1: wanted lines of the form "key: value"'),
        ("seed: 1\n\tport: 2\n", "s.yaml:2: not valid YAML"),
    ],
)
def test_a_wrong_setting_is_refused_with_file_and_line(home, text, cause):
    home.write("s.yaml", text)
    assert cause in home.refusal(2, *LOCAL, "--config", "s.yaml")
    assert not (home.path / "world").exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--max-view", 33), "--max-view: wanted a whole number from 1 to 32"),
        (("--terrain=hilly",), "--terrain: wanted normal, flat or void"),
        (("--seed",), "--seed needs a value"),
        (("--sead", 1), "there is no flag --sead"),
        (("--bind", "here"), "bind: wanted an IPv4 address"),
        (("--config", "absent.yaml"), "cannot read absent.yaml"),
        (("--server-key", "/dev/null"), "/dev/null is not a key"),
        (("--content", "absent"), "cannot read absent"),
    ],
)
def test_a_wrong_flag_is_refused(home, flags, cause):
    assert cause in home.refusal(2, *LOCAL, *flags)
    assert not (home.path / "world").exists()


def test_wrong_content_is_refused_before_a_world_is_made(home):
    wrong = home.write("mine/multiblocks/Mill.YML", "key:\n  S: stoen\nlayers: [S]\n")
    assert "mine/multiblocks/Mill.YML:2: S: there is no" in home.refusal(
        2, *LOCAL, "--content=mine"
    )
    wrong.rename(home.path / "mine/mill.yaml")
    assert "mine/mill.yaml would never be read" in home.refusal(2, *LOCAL, "--content=mine")
    assert not (home.path / "world").exists()


def test_a_port_or_world_in_use_is_refused(home):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        said = home.refusal(1, *LOCAL, "--port", port)
    assert f"cannot listen on 127.0.0.1:{port}: Address already in use" in said
    assert not (home.path / "world").exists()
    server = home.serve(*FLAT)
    assert "in use by another server" in home.refusal(1, *LOCAL)
    server.do("status")


def test_what_was_fixed_at_creation_cannot_change(home):
    home.serve("--seed", "my valley", "--terrain", "flat").finish()
    assert re.search(r"created with seed -?\d+,", home.refusal(2, *LOCAL, "--seed", 2))
    assert "with terrain flat" in home.refusal(2, *LOCAL, "--terrain", "normal")
    assert "with villages true" in home.refusal(2, *LOCAL, "--villages", "false")
    home.write("mine/worldgen.yaml", "viens: {}\n")
    assert "worldgen.yaml:1: unknown key" in home.refusal(2, *LOCAL, "--content", "mine")
    home.write("mine/worldgen.yaml", "sea_level: would be refused in a new world\n")
    home.serve("--seed", "my valley", "--content", "mine").do("status")


def test_a_newer_or_foreign_file_is_refused_untouched(home):
    home.serve(*FLAT).finish()
    path = home.path / "world/world.db"
    for sql, cause in [
        ("user_version = 999", "format 999"),
        ("application_id = 1", "not a Hamlet"),
    ]:
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute(f"PRAGMA {sql}")
        before = path.read_bytes()
        assert cause in home.refusal(1, *LOCAL)
        assert path.read_bytes() == before
    path.write_text("notes " * 999)
    assert "not a database" in home.refusal(1, *LOCAL)


def test_a_block_outlasts_its_definition(home):
    home.write("mine/blocks/a.yaml", "marble:\n")
    server = home.serve(*FLAT, "--content", "mine")
    server.do("setblock 1 4 1 marble")
    server.finish()
    server = home.serve()
    assert server.ask("setblock 2 4 2 marble")["error"] == "unknown_block"
    server.do("setblock 2 4 2 glass")
    assert server.join("ada").block(1, 4, 1) == "marble"
    server.finish()
    server = home.serve("--content", "mine")
    assert (server.block(1, 4, 1), server.block(2, 4, 2)) == ("marble", "glass")


def test_a_tool_reads_a_world_that_is_in_use(home):
    home.serve(*FLAT).do("setblock 1 200 2 glass")
    names = home.tool("dump", "--world", "world", "--chunks", "0,0,0,0", "--out", "d")["blocks"]
    cells = memoryview((home.path / "d").read_bytes()).cast("H")
    assert names[cells[(200 * 16 + 2) * 16 + 1]] == "glass"


def test_every_command_has_help_with_an_example(home):
    names = re.findall(r"(?m)^  (\w+)  ", home.run("--help").stdout)
    assert {"serve", "ctl", "dump", "village"} <= set(names)
    for name in names:
        assert f"Example:\n  hamlet {name}" in home.run(name, "--help").stdout
    assert "Example:" in home.run("--help", program="hamlet-bot").stdout


def test_an_installation_finds_its_own_content_and_library(home):
    prefix = home.path / "prefix"
    subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True)
    assert (prefix / "share/doc/hamlet/docs/hosting.md").exists()
    home.programs = prefix.rename(home.path / "moved") / "bin"
    home.write("moved/share/hamlet/content/blocks/own.yaml", "installed_only:\n")
    server = home.serve(*FLAT)
    server.do("setblock 1 4 1 installed_only")
    bot = server.join("ada")
    assert bot.block(1, 4, 1) == "installed_only"
    if (home.programs / "hamlet-play").exists():
        linked = subprocess.check_output(["ldd", home.programs / "hamlet-play"], text=True)
        assert re.search(r"/moved/.*/libhamlet-client", linked)
