"""`hamlet export` writes glTF that describes the land."""

import json
import struct

import pytest
from programs import FLAT

COMPONENTS = {5123: "H", 5125: "I", 5126: "f"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


class Glb:
    def __init__(self, data):
        assert struct.unpack_from("<4sII", data) == (b"glTF", 2, len(data))
        size, kind = struct.unpack_from("<I4s", data, 12)
        assert (kind, size % 4) == (b"JSON", 0)
        self.json = json.loads(data[20 : 20 + size])
        self.binary = data[28 + size :]
        assert struct.unpack_from("<I4s", data, 20 + size) == (len(self.binary), b"BIN\0")
        assert self.json["buffers"] == [{"byteLength": len(self.binary)}]

    def view(self, index):
        view = self.json["bufferViews"][index]
        assert view["byteOffset"] % 4 == 0
        return self.binary[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]

    def read(self, index):
        accessor = self.json["accessors"][index]
        layout = f"<{WIDTHS[accessor['type']]}{COMPONENTS[accessor['componentType']]}"
        values = list(struct.iter_unpack(layout, self.view(accessor["bufferView"])))
        assert len(values) == accessor["count"]
        return values

    def primitives(self):
        return [primitive for mesh in self.json["meshes"] for primitive in mesh["primitives"]]


def export(home, chunks, *flags):
    reply = home.tool("export", *flags, "--chunks", chunks, "--out", "area.glb")
    data = (home.path / "area.glb").read_bytes()
    assert reply["bytes"] == len(data)
    return reply, Glb(data)


def area_along(normal, a, b, c):
    """Positive if the corners go counter-clockwise round the normal."""
    p, q = ([end[axis] - a[axis] for axis in range(3)] for end in (b, c))
    cross = [p[axis - 2] * q[axis - 1] - p[axis - 1] * q[axis - 2] for axis in range(3)]
    return sum(part * along for part, along in zip(cross, normal, strict=True)) / 2


def test_flat_land_far_away_is_a_sunlit_lawn_at_the_origin(home):
    reply, glb = export(home, "-1875000,7,-1874999,7", *FLAT)
    assert reply["triangles"] == 2 * 256 * 2
    assert [(node["name"], node["translation"]) for node in glb.json["nodes"]] == [
        ("chunk -1875000,7", [0, 0, 0]),
        ("chunk -1874999,7", [16, 0, 0]),
    ]
    assert glb.view(glb.json["images"][0]["bufferView"]).startswith(b"\x89PNG")
    for primitive in glb.primitives():
        read = {name: set(glb.read(index)) for name, index in primitive["attributes"].items()}
        assert read["POSITION"] == {(x, 4, z) for x in range(17) for z in range(17)}
        assert read["NORMAL"] == {(0, 1, 0)}
        assert read["COLOR_0"] == {(65535,) * 4}
        assert len(read["TEXCOORD_0"]) == 4


def test_real_land_has_true_bounds_and_faces_that_look_along_their_normals(home):
    reply, glb = export(home, "-1,0,0,1", "--seed", 7)
    triangles = 0
    for primitive in glb.primitives():
        attributes = primitive["attributes"]
        positions, normals = glb.read(attributes["POSITION"]), glb.read(attributes["NORMAL"])
        accessor = glb.json["accessors"][attributes["POSITION"]]
        assert accessor["min"] == [min(axis) for axis in zip(*positions, strict=True)]
        assert accessor["max"] == [max(axis) for axis in zip(*positions, strict=True)]
        indices = [index for (index,) in glb.read(primitive["indices"])]
        for first in range(0, len(indices), 3):
            corners = indices[first : first + 3]
            assert area_along(normals[corners[0]], *(positions[i] for i in corners)) > 0
            triangles += 1
    assert triangles == reply["triangles"] > 4 * 512


@pytest.mark.parametrize(
    ("chunks", "cause"), [("0,0,32,31", "1056 chunks are over"), ("1,0,0,0", "reversed")]
)
def test_a_wrong_area_is_refused_before_anything_is_written(home, chunks, cause):
    assert cause in home.refusal(2, "export", *FLAT, "--chunks", chunks, "--out", "area.glb")
    assert not (home.path / "area.glb").exists()


@pytest.mark.parametrize(
    ("path", "cause"), [("/dev/full", "No space left"), ("absent/area.glb", "No such file")]
)
def test_a_file_that_cannot_be_written_is_reported(home, path, cause):
    said = home.refusal(1, "export", *FLAT, "--chunks", "0,0,0,0", "--out", path)
    assert f"cannot write {path}: {cause}" in said
