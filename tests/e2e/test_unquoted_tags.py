"""A tag without its quotes is a comment to YAML."""

import pytest

RECIPES, STATION, BLOCKS = "recipes/a.yaml", "stations/hay.yaml", "blocks/a.yaml"
STRUCTURE = "structures/a.yaml"
SMELTS = "recipes: {glass: {takes: {sand: 1}, ticks: 1}}\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("file", "text", "line", "tag"),
    [
        (RECIPES, "hay: {takes: {#planks: 2}}\n", 1, "planks"),
        (RECIPES, "#a :]\nhay: {takes: {#plank: 2}}\n\nsnow:\n  takes: {sand: 1}\n", 2, "plank"),
        (RECIPES, "hay:\n  takes: {sand: 1,\n    #planks: 2}\n  count: 2\n  at: a\n", 3, "planks"),
        (RECIPES, "hay:\n  takes: {#planks: 2,\n    sand: 1}\n", 2, "planks"),
        (RECIPES, "hay:\n  takes: #planks\n", 2, "planks"),
        (RECIPES, "hay:\n  takes: #planks: 2\n", 2, "planks"),
        (RECIPES, "hay:\n  takes:\n    sand: 1\n    #Planks: 2\n", 4, "Planks"),
        (STATION, f"{SMELTS}fuels:\n  #logs: 300\n", 3, "logs"),
        (STATION, f"{SMELTS}fuels: #logs\n", 2, "logs"),
        (STRUCTURE, "key:\n  P: #logs\nlayers: [P]\n", 2, "logs"),
        (STRUCTURE, "key: {P: #logs}\nlayers:\n- |\n  P\n", 1, "logs"),
        (BLOCKS, "a:\n  tags: #ore\n", 2, "ore"),
        (BLOCKS, "a:\n  tags: [#ore]\nb:\n", 2, "ore"),
        (BLOCKS, "a:\n  tags:\n  - #ore\n", 3, "ore"),
    ],
)
def test_it_is_named_with_its_line(home, file, text, line, tag, ending):
    home.write(f"mine/{file}", text.replace("\n", ending))
    said = home.refusal(2, "check", "--content=mine")
    assert f"{file}:{line}:" in said
    assert f"#{tag} is a comment" in said


def test_other_comments_stay_comments(home):
    home.write(
        f"mine/{RECIPES}",
        "#planks are cheap :]\n#planks: {takes: {sand: 1}}\n# was #planks: 2\n"
        "hay: #mine\n  takes: #planks\n    '#logs': 1\n    # planks: 2\n"
        "    #sand: 1\n  #count: 2\n",
    )
    home.write(f"mine/{BLOCKS}", "marble: #plain\nslate:\n  tags: # none\n  #planks: 2\n")
    home.tool("check", "--content=mine")


def test_they_are_not_blamed_for_another_fault(home):
    home.write(f"mine/{STRUCTURE}", "#a :]\nlayers:\n- |\n  #a]\nkey: {a: stone #b {c}\nd: e\n")
    assert "not valid YAML" in home.refusal(2, "check", "--content=mine")
