"""From the server's files to the samples that hamlet-play hands to its device."""

import array

import pytest
from desktop import Screen, Window
from programs import BUILD, FLAT, eventually

pytestmark = pytest.mark.skipif(
    not (BUILD / "bin/hamlet-play").exists(), reason="this build has no hamlet-play"
)


class Recording:
    """What SDL's disk driver writes: floats, for the left and the right in turn."""

    def __init__(self, home):
        self.path, self.start = home.path / "audio.raw", 0
        home.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(self.path))

    def size(self):
        return self.path.stat().st_size // 8 * 8 if self.path.exists() else 0

    def peaks(self, seconds):
        """Of each side, in the next seconds."""
        start, size = self.size(), int(seconds * 48000) * 8
        eventually(lambda: self.size() >= start + size)
        samples = array.array("f", self.path.read_bytes()[start : start + size])
        return [max(map(abs, samples[side::2])) for side in (0, 1)]


def test_steps_are_in_the_middle_and_a_furnace_is_on_its_side_until_it_stops(home):
    Screen(home)
    recording = Recording(home)
    server = home.serve(*FLAT)
    window = Window(home, server.address, "ada")
    window.await_screen()
    assert recording.peaks(0.3) == [0, 0]

    window.xdotool("keydown", "w")
    eventually(lambda: max(recording.peaks(0.5)) > 0.02)
    left, right = recording.peaks(1)
    assert 0.02 < left == pytest.approx(right)
    window.xdotool("keyup", "w")
    eventually(lambda: recording.peaks(0.5) == [0, 0])

    server.do("tp ada 0.5 4 0.5")
    server.do("setblock 3 4 0 furnace")
    bob = server.join("bob")
    server.do("give bob sand 9")
    server.do("give bob coal 2")
    for line in ("sync", "open 3 4 0", "put sand", "fuel coal"):
        bob.do(line)
    eventually(lambda: bob.do("working 0 0")["working"] == [{"name": "furnace", "pos": [3, 4, 0]}])
    eventually(lambda: min(recording.peaks(0.5)) > 0 and min(recording.peaks(0.5)) > 0)
    left, right = recording.peaks(0.5)
    assert right > 2 * left > 0
    server.do("setblock 3 4 0 air")
    eventually(lambda: recording.peaks(0.5) == [0, 0])


def test_f4_shows_the_borders_of_chunks_and_the_worlds_shows_by_itself(home):
    def count(colour):
        pixels = window.picture().crop((0, 0, 400, 100)).getdata()
        return sum(colour(*pixel) for pixel in pixels)

    def yellow(red, green, blue):
        return min(red, green) > 170 and blue < 130

    def reddish(red, _, blue):
        return red > blue + 15

    Screen(home)
    server = home.serve(*FLAT)
    server.do("time set 6000")
    window = Window(home, server.address, "ada")
    window.await_screen()
    server.do("tp ada 8.5 4 4.5")
    assert count(reddish) == 0
    server.do("border set 6 6 6")
    eventually(lambda: count(reddish) > 1000)
    server.do("border remove")
    eventually(lambda: count(reddish) == 0)
    window.xdotool("key", "F4")
    eventually(lambda: count(yellow) > 300)
