"""The scripts that check the source's structure, run on small made-up trees."""

import json
import shutil
import subprocess

from programs import PATIENCE_S, ROOT


def check(home, script, *words):
    """The exit status and the lines of a copy of the script, which takes `home` for the source."""
    (home.path / "scripts").mkdir(exist_ok=True)
    copy = shutil.copy(ROOT / "scripts" / script, home.path / "scripts")
    done = subprocess.run(
        [copy, *words], capture_output=True, text=True, timeout=PATIENCE_S, check=False
    )
    assert done.stderr == ""
    return done.returncode, done.stdout.splitlines()


def check_circles(home, files):
    paths = [home.write(f"base/{name}", text) for name, text in files.items()]
    commands = [
        {"file": str(path), "command": f"gcc -I . -o {path.stem}.o -c base/{path.name}"}
        for path in paths
        if path.suffix == ".c"
    ]
    for entry in commands:
        subprocess.run(entry["command"].split(), cwd=home.path, timeout=PATIENCE_S, check=True)
    home.write("compile_commands.json", json.dumps(commands))
    status, lines = check(home, "check-circles", home.path)
    return status, {line.strip() for line in lines}


CHAIN = {
    "all.h": "void a(void), b(void), c(void);\n",
    "a.c": '#include "base/all.h"\nvoid a(void) { b(); }\n',
    "b.c": '#include "base/all.h"\nvoid b(void) { c(); }\n',
    "c.c": '#include "base/all.h"\nvoid c(void) {}\n',
    "x.h": '#include "base/y.h"\n',
    "y.h": '#include "base/all.h"\n',
}


def test_calls_and_includes_that_point_one_way_pass(home):
    assert check_circles(home, CHAIN) == (0, set())


def test_a_circle_of_calls_fails_behind_a_shared_header(home):
    files = CHAIN | {"c.c": '#include "base/all.h"\nvoid c(void) { a(); }\n'}
    assert check_circles(home, files) == (
        1,
        {
            "A circle:",
            "base/a.c needs base/b.c for b",
            "base/b.c needs base/c.c for c",
            "base/c.c needs base/a.c for a",
        },
    )


def test_a_circle_of_includes_fails(home):
    assert check_circles(home, CHAIN | {"y.h": '#include "base/x.h"\n'}) == (
        1,
        {
            "A circle:",
            "base/x.h needs base/y.h for #include",
            "base/y.h needs base/x.h for #include",
        },
    )


def test_a_folder_may_have_forty_files(home):
    for number in range(20):
        home.write(f"base/{number}.c", "")
        home.write(f"base/{number}.h", "")
    home.write("base/os/counted_apart.c", "")
    assert check(home, "check-includes") == (0, [])
    home.write("base/one_more.h", "")
    assert check(home, "check-includes") == (
        1,
        ["base has 41 C files and headers, and may have 40: split it"],
    )
