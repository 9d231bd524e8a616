"""Forms, menus, the HUD, titles and coloured text, from a mod to the bot and to other clients."""

import re
import struct

from plugin_kit import answer, heard, lines_with, needs_signals, serve, steps
from programs import ROOT
from raw_client import CHAT, VERDICT, RawClient

PROTOCOL = (ROOT / "docs/protocol.md").read_text()
ANSWER, DISMISS, FORM = (
    int(re.search(rf"\| (\d+) \| `{name}` \|", PROTOCOL)[1])
    for name in ("answer", "dismiss", "form")
)
SCREENS = 4096
EXAMPLES = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/lua-screens.md").read_text(), re.DOTALL)

# Says what a callback got, with the keys in order.
REPORT = """
local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, member in pairs(value) do
    if key ~= "player" and key ~= "form" and key ~= "menu" then
      table.insert(parts, key .. "=" .. show(member))
    end
  end
  table.sort(parts)
  return "{" .. table.concat(parts, " ") .. "}"
end
local function report(answer) hamlet.say(show(answer)) end
"""
EVERYTHING = """{
  title = {text = "All", color = "#0a0B0c"},
  fields = {
    "one\\ntwo",
    {type = "text", id = "name", label = "Name", max_length = 4, value = "ada"},
    {type = "number", id = "n", label = "Amount", min = -2, max = 9},
    {type = "toggle", id = "on", label = "On"},
    {type = "choice", id = "pick", label = "Pick", choices = {"red", "green"}},
    {type = "item", item = "coal", count = 3, label = "Fuel"},
  },
  buttons = {"Go", {id = 7, label = "Seven"}, {label = "Off", disabled = true}},
}"""
SHOW_EVERYTHING = f"return hamlet.show_form('ada', {EVERYTHING}, report)"
LOGIN = """hamlet.on("join", function(e)
  hamlet.show_form(e.player, {fields = {{type = "text", id = "word", hidden = true}}}, function(a)
    if a.closed then return end
    hamlet.say("typed " .. a.values.word)
    error(a.values.word)
  end)
end)"""


def example(with_text):
    return next(text for text in EXAMPLES if with_text in text)


def test_the_manuals_note(home):
    server = serve(home, notes=example("Pin a note"))
    ada, bo = server.join("ada"), server.join("bo")
    ada.do("say /note")
    ada.do('answer Pin {"Note": "§c<b>&4hi"}')
    assert bo.do("hud")["elements"] == [
        {
            "anchor": "top_left",
            "title": "ada",
            "spans": [{"text": "ada", "color": "#ffaa00"}],
            "lines": ["§c<b>&4hi"],
        }
    ]
    assert ada.ask("form")["error"] == "no_form"


def test_the_manuals_shop(home):
    server = serve(home, shop=example("Buy with coal"))
    ada = server.join("ada")
    server.do("give ada coal 3")
    ada.do("say /shop")
    heard(ada)
    ada.do("click bread")
    assert [(e["slot"], e["item"], e["name"], e["lines"]) for e in ada.do("form")["entries"]] == [
        (1, "bread", "", ["2 coal"]),
        (2, "torch", "", ["1 coal"]),
        (9, "coal", "You have 1", []),
    ]
    ada.do("click 1")
    assert heard(ada) == ["You need more coal."]
    assert [ada.ask(f"click {slot}")["error"] for slot in (3, 9)] == ["bad_answer"] * 2
    ada.do("dismiss")
    assert ada.ask("click 1")["error"] == "no_form"


def test_the_manuals_chat_hud_and_title_and_a_reload(home):
    server = serve(home, a=example("is here"), b=example('"scores"'), c=example('"Welcome"'))
    ada = server.join("ada")
    assert ada.do("heard")["lines"][0]["spans"] == [
        {"text": "ada", "color": "#ffaa00", "bold": True},
        {"text": " is here. Online: 1"},
    ]
    (title,) = ada.do("titles")["titles"]
    assert (title["text"], title["subtitle"]) == ("Welcome", "ada")
    scores, time = ada.do("hud")["elements"]
    assert scores["anchor"] == "right"
    assert scores["rows"] == [{"label": "ada", "value": "3"}, {"label": "bo", "value": "1"}]
    assert time["bar"] == {"label": "0:45", "value": 45, "max": 60, "color": "#ff5555"}
    server.do("reload")
    assert ada.do("hud")["elements"] == [scores, time]
    assert ada.do("titles")["titles"] == []
    home.write("plugins/b.lua", "")
    server.do("reload")
    assert ada.do("hud")["elements"] == []


def test_every_field_is_shown_checked_and_answered(home):
    server = serve(home, mod=REPORT + steps(show=SHOW_EVERYTHING))
    ada = server.join("ada")
    server.do("role ada guest")
    server.do("try show")
    form = ada.do("form")
    assert form["spans"] == [{"text": "All", "color": "#0a0b0c"}]
    assert form["fields"] == [
        {"type": "label", "text": "one\ntwo"},
        {"type": "text", "label": "Name", "value": "ada", "max_length": 4},
        {"type": "number", "label": "Amount", "value": 0, "min": -2, "max": 9},
        {"type": "toggle", "label": "On", "value": False},
        {"type": "choice", "label": "Pick", "value": 1, "choices": ["red", "green"]},
        {"type": "item", "label": "Fuel", "item": "coal", "count": 3},
    ]
    heard(ada)
    for line, cause in {
        '{"Name": "abcde"}': '"Name" may have at most 4 characters',
        '{"Name": "a\\nb"}': '"Name" must be UTF-8 without control characters',
        '{"Amount": 10}': '"Amount" must be -2 to 9',
        '{"Amount": -3}': '"Amount" must be -2 to 9',
        '{"Pick": 3}': '"Pick" must be one of the choices',
        '{"Pick": "blue"}': '"Pick" must be one of the choices',
        "Off": "that cannot be chosen now",
    }.items():
        assert ada.ask(f"answer {line}") == {"ok": False, "error": "bad_answer", "message": cause}
    assert heard(ada) == []
    ada.do('answer Seven {"Name": "äöüß", "Amount": -2, "On": true, "Pick": "green"}')
    server.do("try show")
    ada.do("answer")
    assert heard(ada) == [
        "{button=7 values={n=-2 name=äöüß on=true pick=2}}",
        "{button=Go values={n=0 name=ada on=false pick=1}}",
    ]


def test_a_click_tells_its_entry_and_closes_the_menu(home):
    entries = "{item = 'coal'}, {item = 'torch', count = 5, slot = 4, id = 'x', name = 'A light'}"
    show = f"hamlet.show_menu('ada', {{columns = 3, entries = {{{entries}}}}}, report)"
    server = serve(home, mod=REPORT + steps(show=show))
    ada = server.join("ada")
    server.do("try show")
    ada.do("click a light secondary")
    assert heard(ada) == ["{count=5 entry=2 id=x item=torch secondary=true shift=false slot=4}"]
    assert ada.ask("form")["error"] == "no_form"


def test_the_callback_hears_why_there_is_no_answer(home):
    server = serve(
        home,
        mod=REPORT + steps(show=SHOW_EVERYTHING, close="return hamlet.close_form('ada')"),
        other='hamlet.command("meddle", "admin", "", function() '
        'return hamlet.close_form("ada") end)',
    )
    ada, bo = server.join("ada"), server.join("bo")
    server.do("try show")
    server.do("try show")
    assert server.ask("meddle")["error"] == "refused"
    server.do("try close")
    assert answer(server, "try close").startswith("nil they have no such form")
    server.do("try show")
    ada.do("dismiss")
    server.do("try show")
    server.do("kick ada")
    causes = [line for line in heard(bo) if line.startswith("{")]
    assert causes == [f"{{closed={c}}}" for c in ("replaced", "mod", "player", "leave")]


def test_a_password_from_a_join_stays_out_of_the_log_and_obeys_a_mute(home):
    server = serve(home, login=LOGIN)
    ada, bo = server.join("ada"), server.join("bo")
    server.do("mute ada 1h")
    assert ada.do("form")["fields"][0]["hidden"]
    assert ada.ask('answer {"1": "sesame"}')["error"] == "plugin_failed"
    assert "typed sesame" in heard(ada)
    assert heard(bo) == []
    assert lines_with(server, "login.lua:5")
    assert "sesame" not in server.log()


@needs_signals
def test_a_stopped_mod_shows_nothing_more(home):
    show = "hamlet.hud('ada', 'x', {text = 'x'}) hamlet.show_form('ada', {})"
    hang = (
        "setmetatable({}, {__gc = function() while true do end end}) while true do local _ = {} end"
    )
    server = serve(home, mod=steps(show=show, hang=hang))
    ada = server.join("ada")
    server.do("try show")
    assert ada.do("form")["buttons"] == [{"label": "OK"}]
    assert ada.do("hud")["elements"]
    assert server.ask("try hang")["error"] == "plugin_failed"
    assert ada.ask("form")["error"] == "no_form"
    assert ada.do("hud")["elements"] == []


def test_hud_ids_are_each_mods_own_and_are_limited(home):
    def mod(name):
        return f"""hamlet.command("{name}", "admin", "", function(call)
  for i = 1, tonumber(call.text) do
    local done, reason = hamlet.hud("ada", i, {{text = "{name}"}})
    if not done then return nil, reason end
  end
end)"""

    server = serve(home, a=mod("a"), b=mod("b"), c=mod("c"))
    ada = server.join("ada")
    server.do("a 16")
    assert "the limit of 16 elements" in server.ask("b 17")["message"]
    assert "HUD is full" in server.ask("c 1")["message"]
    assert [it["lines"][0] for it in ada.do("hud")["elements"]] == list("a" * 16 + "b" * 16)


def test_a_private_message_is_not_shown_to_others(home):
    leak = """hamlet.on("chat", function(e)
  hamlet.hud("cy", "x", {text = e.text}) hamlet.title("cy", e.text)
  hamlet.show_form("cy", {title = e.text})
end)"""
    server = serve(home, leak=leak)
    ada, _, cy = (server.join(name) for name in ("ada", "bo", "cy"))
    ada.do("say /msg bo secret")
    assert (cy.do("hud")["elements"], cy.do("titles")["titles"]) == ([], [])
    assert cy.ask("form")["error"] == "no_form"
    ada.do("say public")
    assert cy.do("form")["title"] == "public"


MISTAKES = {
    "show_form('ada', {titel = 'x'})": 'unknown key "titel"; the keys are title, fields, buttons',
    "show_form('ada')": "expected a table, got nil",
    "show_form('nobody', {fields = {'a', {type = 'toggle', id = 'a', max = 1}}})": (
        'fields[2]: unknown key "max"'
    ),
    "show_form('ada', {fields = {{type = 'slider'}}})": 'fields[1]: type: "slider" is none of',
    "show_form('ada', {fields = {{type = 'text'}}})": "fields[1]: id: this field needs one",
    "show_form('ada', {fields = {{type = 'text', id = 'a'}, {type = 'toggle', id = 'a'}}})": (
        "fields[2]: id: an earlier field has the same"
    ),
    "show_form('ada', {buttons = {print}})": "buttons[1]: expected a string, a span or a list",
    "show_form('ada', {buttons = {ok = 'OK'}})": "buttons: it must be a list of at most 16",
    "show_menu('ada', {entries = {{item = 'coal'}, {item = 'coal', slot = 1}}})": (
        "entries[2]: slot: an earlier entry is in slot 1"
    ),
    "show_menu('ada', {entries = {{item = 'coal', slot = 54}, {item = 'coal'}}})": (
        "entries[2]: it falls outside"
    ),
    "hud('ada', 'x', {anchor = 'north'})": 'anchor: "north" is none of top_left',
    "hud('ada', 'x', {bar = {color = '#fc0'}})": "bar: color: six digits",
    "say({'a', color = 'red'})": "a value has no key",
    "say({color = 'red'})": "text: expected a string",
    "say((function() local t = {} t[1] = t return t end)())": "nest too deep",
    "say((function() local t = {} for _ = 1, 6 do local u = {} for i = 1, 999 do u[i] = t end "
    "t = u end return t end)())": "ran for more than 50 ms",
}
REFUSALS = {
    "show_form('nobody', {})": "nobody of that name has joined",
    "show_form('ada', {title = 'a\\nb'})": "title: a text is one line of UTF-8, of up to 512 bytes",
    "show_form('ada', {title = {text = '\\xff'}})": "title: a text is one line",
    "show_form('ada', {fields = {{type = 'number', id = 'a', max = 5, value = '6'}}})": (
        "fields[1]: value: it must be a number from 0 to 5"
    ),
    "show_form('ada', {fields = {{type = 'choice', id = 'a', choices = {}}}})": (
        "fields[1]: choices: there are none"
    ),
    "show_menu('ada', {entries = {{item = 'moon'}}})": "entries[1]: item: there is no such item",
    "update_menu('ada', 1, {})": "that menu is no longer open",
    "hud('ada', 'x', {lines = (function() local t = {} for i = 1, 9 do t[i] = ('x'):rep(500) end "
    "return t end)()})": "it takes 4737 bytes, and may take 4096",
    "title('ada', {text = 'x', seconds = 61})": "seconds: it must be a number from 0 to 60",
    "tell('ada', {('x'):rep(200), ('y'):rep(57)})": "a message is one line of UTF-8, of up to 256",
}


def test_a_mistake_is_an_error_with_its_place_and_a_wrong_value_is_refused(home):
    calls = [*MISTAKES, *REFUSALS]
    server = serve(home, mod=steps(**{f"s{i}": f"return hamlet.{c}" for i, c in enumerate(calls)}))
    ada = server.join("ada")
    for i, call in enumerate(calls):
        if call in MISTAKES:
            assert MISTAKES[call] in server.ask(f"try s{i}")["message"], call
        else:
            assert answer(server, f"try s{i}").startswith(f"nil {REFUSALS[call]}"), call
    assert ada.ask("form")["error"] == "no_form"


def test_an_old_client_gets_plain_chat_and_the_mod_is_told(home):
    title = "hamlet.title('py', {text = 'Go', subtitle = 'now', color = 'red'}) "
    server = serve(
        home,
        mod=steps(
            talk=title * 2 + "hamlet.tell('py', {'a ', {text = 'b', bold = true}, 1.0})",
            form="return hamlet.show_form('py', {})",
            hud="return hamlet.hud('py', 'x', {})",
        ),
    )
    client = RawClient(server.port).join("py")
    server.do("try talk")
    assert [client.expect(CHAT) for _ in range(3)] == [["", "Go"], ["", "now"], ["", "a b1.0"]]
    for step in ("form", "hud"):
        assert answer(server, f"try {step}") == "nil their client is too old to show that"


def test_a_client_written_from_the_protocols_manual(home):
    fields = "{type = 'text', id = 's', label = {text = 'é', color = 'gold'}}, "
    fields += "{type = 'toggle', id = 't'}"
    show = f"hamlet.show_form('py', {{title = 'T', fields = {{{fields}}}}}, report)"
    server = serve(home, mod=REPORT + steps(show=show))
    client = RawClient(server.port).join("py", trailing=[SCREENS])
    server.do("try show")
    serial, opening, columns, panel = client.expect(FORM)
    label = b"\x02\x00\xc3\xa9\x01" + b"\x02\x00\x01\x00\xaa\xff"
    widget = struct.pack("<BBHiiiiB", 1, 0, 0, -1, 0, 0, 64, 2) + label + bytes(3)
    assert columns == 0
    assert panel.startswith(b"\x01\x00T\x00" + struct.pack("<H", len(widget)) + widget)

    good = b"\x02\x00hi" + struct.pack("<i", 1)
    tries = [
        ((ANSWER, serial + 1, 2, 0, good), "stale"),
        ((ANSWER, serial, 1, 0, good), "bad_answer"),
        ((ANSWER, serial, 3, 0, good), "bad_answer"),
        ((ANSWER, serial, 2, 0, good[:-1]), "bad_answer"),
        ((ANSWER, serial, 2, 0, good + b"\0"), "bad_answer"),
        ((ANSWER, serial, 2, 0, b"\x02\x00h\xff" + good[4:]), "bad_answer"),
        ((ANSWER, serial, 2, 0, good[:4] + struct.pack("<i", 2)), "bad_answer"),
        ((DISMISS, opening + 1), ""),
        ((ANSWER, serial, 2, 0, good), ""),
        ((ANSWER, serial, 2, 0, good), "stale"),
    ]
    for request, ((kind, *fields), error) in enumerate(tries, 2):
        client.send(kind, request, *fields)
        assert client.expect(VERDICT)[:2] == [request, error]
    assert client.expect(CHAT) == ["", "{button=OK values={s=hi t=true}}"]
    assert client.expect(FORM) == [0, 0, 0, b""]
