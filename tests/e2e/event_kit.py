"""Plugins that note the events which they hear."""

import json

from plugin_kit import answer
from programs import FLAT, eventually

# `note` is a handler, and the command `notes` gives what it has heard since it was last asked.
NOTING = """
local notes = {}
local function text_of(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local members = {}
  for key, member in pairs(value) do
    members[#members + 1] = text_of(key) .. ":" .. text_of(member)
  end
  return "{" .. table.concat(members, ",") .. "}"
end
local function note(event) notes[#notes + 1] = text_of(event) end
hamlet.command("notes", "admin", "What was heard", function()
  local all = table.concat(notes, ",")
  notes = {}
  return "[" .. all .. "]"
end)
"""
FAILED = "a plugin of this server failed; an admin can see why in the log"
PLAIN = "a plugin of this server does not allow that"


def serve_noting(home, text, *flags):
    """In survival."""
    home.write("plugins/own.lua", NOTING + text)
    return home.serve(*FLAT, "--plugins", "plugins", "--creatures", "false", *flags)


def notes(server, count=0):
    """Waits until there are that many."""
    found = []
    eventually(lambda: found.extend(json.loads(answer(server, "notes"))) or len(found) >= count)
    return found


def refusal(bot, line):
    reply = bot.ask(line)
    assert reply.get("error") == "cancelled", reply
    return reply["message"]


def items(bot):
    return bot.do("inventory")["items"]


def cell(server, name):
    return [int(axis // 1) for axis in server.do(f"player {name}")["pos"]]


def at(x, y, z):
    return {"x": x, "y": y, "z": z}
