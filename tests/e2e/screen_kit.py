"""A plugin that shows forms and menus on command, and keeps what it is answered."""

import json
import time

from plugin_kit import answer, serve, steps

PLUGIN = """
local answers = {}
local function keep(answer)
  local parts = {}
  for key, value in pairs(answer.values or answer) do
    if key ~= "player" and key ~= "form" and key ~= "menu" then
      parts[#parts + 1] = string.format("%q: %q", key, value)
    end
  end
  if answer.button then parts[#parts + 1] = string.format('"button": %q', answer.button) end
  if answer.closed ~= "replaced" then
    answers[#answers + 1] = "{" .. table.concat(parts, ", ") .. "}"
  end
end
local town = {title = "Town", buttons = {"Found", "Cancel"}, fields = {
  {type = "text", id = "name", label = "Name", max_length = 6},
  {type = "text", id = "word", label = "Password", hidden = true},
  {type = "number", id = "plots", label = "Plots", min = 1, max = 64, value = 4},
  {type = "toggle", id = "open", label = "Open"},
  {type = "choice", id = "flag", label = "Flag", choices = {"Red", "Green", "Blue"}},
}}
local warps = {buttons = {}}
for i = 1, 16 do warps.buttons[i] = "Warp " .. i end
local shop = {title = "Shop", stay_open = true, entries = {
  {item = "bread", count = 4, lines = {{text = "2 coins", color = "gold"}}},
  {item = "bow", disabled = true}, {item = "torch", slot = 5},
}}
local function insist() hamlet.show_form("ada", {}, insist) end
"""
STEPS = steps(
    town='hamlet.show_form("ada", town, keep)',
    warps='hamlet.show_form("ada", warps, keep)',
    shop='hamlet.show_menu("ada", shop, keep)',
    insist="insist()",
    board="""local bar = {value = 1, color = "#ff00ff"}
        hamlet.hud("ada", "a", {anchor = "bottom", bar = bar})
        hamlet.hud("ada", "b", {anchor = "bottom_right", bar = bar})""",
    words='hamlet.tell("ada", {"plain ", {text = "coloured", color = "#00ffff", bold = true}})',
    title='hamlet.title("ada", {text = "Go", color = "#00ffff", seconds = 60})',
    sparks="""hamlet.particles{x = 0.5, y = 5.6, z = -3, color = "#ff00ff", size = 0.5,
        velocity = 0, seconds = 10}""",
    answers='return "[" .. table.concat(answers, ",") .. "]"',
)


def serve_screens(home):
    return serve(home, screens=PLUGIN + STEPS)


def show(server, what, viewer):
    """Returns once the form takes input."""
    server.do(f"try {what}")
    viewer.await_screen("Form")
    settle()


def settle():
    time.sleep(1)


def answers(server):
    return json.loads(answer(server, "try answers"))


def bounds_of(picture, colour):
    """Left, top, right and bottom of the pixels that have it; or None."""
    places = [i for i, pixel in enumerate(picture.getdata()) if pixel == colour]
    xs, ys = [i % picture.width for i in places], [i // picture.width for i in places]
    return (min(xs), min(ys), max(xs), max(ys)) if places else None
