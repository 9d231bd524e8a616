"""The simulator's quick run, and what makes its verdict worth having."""

import json
import os
import re
import subprocess

SIMULATOR = os.environ["HAMLET_TEST_SIMULATOR"]
# A hundred crashes may pass without these.
RARE = {"before_commit", "in_stop", "clean_stops", "open_grave", "monsters_died"}


def simulate(*flags):
    return subprocess.run(
        [SIMULATOR, *map(str, flags)], capture_output=True, text=True, check=False
    )


def report(*flags):
    done = simulate(*flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_nothing_confirmed_is_lost_through_every_kind_of_crash_action_and_fault():
    figures = report("--crashes", 100)
    assert sum(figures["crashes"].values()) == 100
    for group in ("crashes", "confirmed", "faults", "totals", "creatures"):
        never = {name for name, count in figures[group].items() if count == 0}
        assert never <= RARE


def test_a_seed_decides_the_whole_run():
    first, again, other = (report("--seed", seed, "--crashes", 8) for seed in (7, 7, 8))
    assert first == again
    assert first["fingerprint"] != other["fingerprint"]


def test_a_disk_that_ignores_syncs_is_caught_and_the_printed_command_repeats_it():
    failed = simulate("--seed", 3, "--ignore-sync")
    *_, finding, advice = failed.stderr.splitlines()
    assert failed.returncode == 1
    assert finding.startswith("seed 3, ")
    repeated = simulate(*advice.removeprefix("To repeat it: simulate ").split())
    *_, same_finding, same_advice = repeated.stderr.splitlines()
    folder = re.compile(r"hamlet-simulator-\w+")
    assert (folder.sub("", same_finding), same_advice) == (folder.sub("", finding), advice)
