"""libhamlet-client as others get it: installed, moved elsewhere, and used from C and C#."""

import base64
import io
import json
import os
import re
import subprocess

import pytest
from PIL import Image
from programs import BUILD, FLAT, PATIENCE_S, ROOT

EXAMPLES = ROOT / "client/examples"
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M))
CC, SANITIZERS = CACHE["CMAKE_C_COMPILER"], CACHE["HAMLET_SANITIZE"]
SANITIZE = [f"-fsanitize={SANITIZERS}"] if SANITIZERS else []


def output(*argv, **env):
    done = subprocess.run(
        list(map(str, argv)),
        env=os.environ | {name: str(value) for name, value in env.items()},
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    for part in ("library", "headers"):
        output("cmake", "--install", BUILD, "--component", part, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture
def lib(prefix):
    return prefix / CACHE["CMAKE_INSTALL_LIBDIR"]


@pytest.fixture
def joining(home):
    """An example's arguments. Its chunk, 1 -2, is a lawn with a pool and a block of glass."""
    server = home.serve(*FLAT)
    secret = os.urandom(32)
    bot = server.join("ada", "--key", home.write("ada.key", secret.hex()))
    bot.stand(17, 4, -30)
    server.do("setblock 20 3 -27 water")
    server.do("setblock 25 4 -20 glass")
    bot.finish()
    return "127.0.0.1", server.port, "ada", home.write("ada.secret", secret)


def test_the_library_exports_what_its_header_declares_and_no_more(prefix, lib):
    header = (prefix / "include/hamlet.h").read_text()
    declared = set(re.findall(r"\b(hamlet_\w+)\(", header))
    listed = output("nm", "-D", "--defined-only", "-j", lib / "libhamlet-client.so")
    assert "hamlet_connect" in declared
    assert set(listed.split()) == declared


def check_survey(said):
    lines = said.splitlines()
    # The lawn, less the pool's top but with its five walls; the glass has no underside.
    assert lines[:4] == [
        "standing on grass",
        "opaque: 520 triangles",
        "cutout: 10 triangles",
        "water: 2 triangles",
    ]
    assert 20 < int(lines[4].split()[1]) < 100


def test_the_c_example_builds_with_pkg_config(home, lib, joining):
    flags = output(
        "pkg-config", "--cflags", "--libs", "hamlet-client", PKG_CONFIG_PATH=lib / "pkgconfig"
    )
    survey = home.path / "survey"
    strict = ("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", *SANITIZE)
    output(CC, *strict, EXAMPLES / "c/survey.c", "-o", survey, *flags.split(), "-lm")
    check_survey(output(survey, *joining, LD_LIBRARY_PATH=lib))


def test_the_c_example_builds_with_cmake(home, prefix, joining):
    build = home.path / "build"
    settings = {"CC": CC, "CFLAGS": " ".join(SANITIZE), "CMAKE_PREFIX_PATH": prefix}
    output("cmake", "-S", EXAMPLES / "c", "-B", build, "-G", "Ninja", **settings)
    output("cmake", "--build", build)
    check_survey(output(build / "survey", *joining))


def triangles(indices):
    return [indices[i : i + 3] for i in range(0, len(indices), 3)]


def front_of(a, b, c):
    """The normal that Unity gives a triangle, with twice its area for a length."""
    u, v = ([q - p for p, q in zip(a, end, strict=True)] for end in (b, c))
    return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]


def test_the_csharp_example_gets_what_unity_takes(home, lib, joining):
    program = home.path / "chunk.exe"
    output("mcs", "-warnaserror", f"-out:{program}", *EXAMPLES.glob("csharp/*.cs"))
    env = {"LD_LIBRARY_PATH": lib}
    if "address" in SANITIZERS:  # It has to be loaded first, and Mono frees little.
        env["LD_PRELOAD"] = output(CC, "-print-file-name=libasan.so").strip()
        env["ASAN_OPTIONS"] = "detect_leaks=0:use_sigaltstack=0"
    chunk = json.loads(output("mono", program, *joining, **env))

    vertices = chunk["vertices"]
    opaque, cutout, water = chunk["submeshes"]
    assert [len(part) // 6 for part in (opaque, cutout, water)] == [260, 5, 1]
    assert {len(chunk[name]) for name in ("vertices", "normals", "uv", "colors32")} == {4 * 266}
    for triangle in triangles(opaque + cutout + water):
        assert front_of(*(vertices[i] for i in triangle)) == chunk["normals"][triangle[0]]
    x, _, z = chunk["position"]
    pool = {(x + vertices[i][0], z + vertices[i][2]) for i in water}
    assert pool == {(20, 27), (21, 27), (20, 26), (21, 26)}

    atlas = Image.open(io.BytesIO(base64.b64decode(chunk["atlas_png"])))
    u, v = chunk["uv"][water[0]]
    red, _, blue, alpha = atlas.getpixel((int(u * atlas.width), int((1 - v) * atlas.height)))
    assert blue > red
    assert 0 < alpha < 255

    corners = chunk["collider_vertices"]
    fronts = [front_of(*(corners[i] for i in t)) for t in triangles(chunk["collider_triangles"])]
    assert sum(abs(part) for front in fronts for part in front) == 2 * (260 + 5)
