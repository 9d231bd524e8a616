"""hamlet.sound and hamlet.particles, from Lua to a bot."""

from plugin_kit import answer, serve, steps

HERE = "x = 1, y = 5, z = -2.5"
WRONG_VALUES = {
    'sound("nothing")': "there is no such sound",
    'sound("bow", {player = "bo"})': "player: not online",
    'sound("bow", {pitch = 3})': "pitch: it must be a number from 0.25 to 2.5",
    'sound("bow", {x = 0/0, y = 0, z = 0})': "x: it must be a number from",
    f'particles{{{HERE}, count = "many"}}': "count: it must be a number from 1 to 256",
    f'particles{{{HERE}, tile = "nothing"}}': "there is no such tile",
    f"particles{{{HERE}, spread = {{y = -1}}}}": "spread: y: it must be a number from 0 to 64",
}
MISTAKES = {
    'sound("bow", {gain = 1})': 'unknown key "gain"',
    'sound("bow", {x = 1})': "a place needs all of",
    'sound("bow", {player = {}})': "player: expected a string, got table",
    "particles{}": "a place needs all of",
    f'particles{{{HERE}, color = "#12345g"}}': "color: six digits",
    f"particles{{{HERE}, size = true}}": "size: expected a number, got boolean",
    f"particles{{{HERE}, velocity = {{0, 1, 0}}}}": "the keys are x, y, z",
}


def test_those_near_get_what_a_plugin_starts(home):
    show = f"""
        hamlet.sound("bow", {{{HERE}, volume = 0.5, pitch = 2}})
        hamlet.sound("trade", {{player = "bo"}})
        hamlet.particles{{{HERE}, count = 40, color = "#ff8000", spread = {{x = 2}},
                         velocity = {{y = 4}}, gravity = -1, seconds = 3, size = 0.5}}
        return hamlet.particles{{{HERE}, tile = "stone", velocity = 3, player = "ada"}}"""
    server = serve(home, show=steps(show=show))
    ada, bo = server.join("ada"), server.join("bo")
    bo.stand(100, 4, 0)
    assert answer(server, "try show") == "true"
    sound, sparks, stones = ada.do("effects")["effects"]
    assert sound == {"sound": "bow", "pos": [1, 5, -2.5], "volume": 0.5, "pitch": 2}
    assert sparks == {
        **{"particles": 40, "pos": [1, 5, -2.5], "color": "#ff8000", "spread": [2, 0, 0]},
        **{"velocity": [0, 4, 0], "scatter": 1, "gravity": -1, "seconds": 3, "size": 0.5},
    }
    assert stones["tile"] > 0
    assert (stones["particles"], stones["velocity"], stones["scatter"]) == (16, [0, 0, 0], 3)
    assert bo.do("effects")["effects"] == [{"sound": "trade", "volume": 1, "pitch": 1}]
    assert ada.do("effects")["effects"] == []


def test_a_wrong_value_has_a_reason_and_a_mistake_is_an_error(home):
    cases = WRONG_VALUES | MISTAKES
    calls = {
        f"case{i}": f"return pcall(function() return hamlet.{call} end)"
        for i, call in enumerate(cases)
    }
    server = serve(home, cases=steps(**calls))
    ada = server.join("ada")
    for i, (call, reason) in enumerate(cases.items()):
        said = answer(server, f"try case{i}")
        assert said.startswith("false " if call in MISTAKES else "true nil "), call
        assert reason in said, call
    assert ada.do("effects")["effects"] == []
