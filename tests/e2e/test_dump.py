"""A chunk is a function of the profile and its position alone."""

import hashlib

import pytest

EDGE = 30_000_000 // 16
AREAS = {
    "negative": "-41,-23,-34,-16",
    "low edge": f"{-EDGE},{-EDGE},{-EDGE + 5},{-EDGE + 5}",
    "high edge": f"{EDGE - 6},{EDGE - 6},{EDGE - 1},{EDGE - 1}",
}


def chunk_hashes(home, area, *flags, seed=7):
    home.tool("dump", "--seed", seed, "--chunks", area, "--out", "dump", *flags)
    with (home.path / "dump").open("rb") as dump:
        return [hashlib.sha256(chunk).digest() for chunk in iter(lambda: dump.read(1 << 17), b"")]


@pytest.mark.parametrize("area", AREAS.values(), ids=AREAS.keys())
def test_order_and_workers_change_nothing(home, area):
    plain = chunk_hashes(home, area, "--workers", 1)
    assert len(set(plain)) == len(plain) >= 36
    assert chunk_hashes(home, area, "--workers", 4) == plain
    assert chunk_hashes(home, area, "--workers", 1, "--shuffle", 1) == plain
    assert chunk_hashes(home, area, "--workers", 4, "--shuffle", 2) == plain
    assert chunk_hashes(home, area, seed=8) != plain


@pytest.mark.parametrize("simd", ["portable", "avx2", "avx512"])
@pytest.mark.parametrize("area", AREAS.values(), ids=AREAS.keys())
def test_the_instruction_set_changes_nothing(home, area, simd):
    trial = home.run("dump", "--seed", 1, "--chunks", "0,0,0,0", "--out", "dump", "--simd", simd)
    if "processor cannot run" in trial.stderr:
        pytest.skip(f"this processor has no {simd}")
    portable = chunk_hashes(home, area, "--simd", "portable")
    assert chunk_hashes(home, area, "--simd", simd, "--shuffle", 3) == portable


def test_a_chunk_is_the_same_alone_and_among_others(home):
    among = chunk_hashes(home, "-3,-2,-1,1")
    assert chunk_hashes(home, "-2,0,-2,0") == [among[1 * 4 + 2]]


def test_flat_land_is_bedrock_two_dirt_and_grass(home):
    flags = ("--seed=1", "--terrain=flat", "--villages=false", "--chunks=-1,-1,-1,-1")
    names = home.tool("dump", *flags, "--out=dump")["blocks"]
    cells = memoryview((home.path / "dump").read_bytes()).cast("H")
    layers = [{names[cell] for cell in cells[y * 256 : y * 256 + 256]} for y in range(256)]
    assert layers == [{"bedrock"}, {"dirt"}, {"dirt"}, {"grass"}] + [{"air"}] * 252


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        ("", "got nothing"),
        ("1,2,3", "wanted 4 numbers"),
        ("1,2,3,4,5", "wanted 4 numbers"),
        ("1,2,x,4", 'got "x"'),
        ("5,0,4,0", "reversed"),
        (f"0,0,{EDGE},0", "past the world's edge"),
        ("0,0,2000,2000", "limit of 1048576"),
    ],
)
def test_a_wrong_area_is_refused_with_the_reason(home, chunks, cause):
    assert cause in home.refusal(2, "dump", "--seed", 1, "--chunks", chunks, "--out", "dump")
    assert not (home.path / "dump").exists()


def test_a_full_device_is_reported(home):
    said = home.refusal(1, "dump", "--seed", 1, "--chunks", "0,0,1,1", "--out", "/dev/full")
    assert "cannot write /dev/full: No space left" in said
