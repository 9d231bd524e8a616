"""A plugin whose steps may wait for callbacks, and whose results come back as JSON."""

import json

from plugin_kit import answer, serve
from programs import eventually

RUNNER = """
local function show(value)
  if type(value) == "string" then return '"' .. value:gsub('"', '\\\\"') .. '"' end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  local parts = {}
  if value.n or value[1] ~= nil or not next(value) then
    for i = 1, value.n or #value do parts[i] = show(value[i]) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, member in pairs(value) do parts[#parts + 1] = show(key) .. ":" .. show(member) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local result
local function resume(thread, ...)
  local results = table.pack(coroutine.resume(thread, ...))
  if not results[1] then result = show({error = results[2]}) end
end

-- Calls a function with a callback for its last argument, and returns what that gets.
function wait(call, ...)
  local thread, arguments = coroutine.running(), table.pack(...)
  arguments[arguments.n + 1] = function(...) resume(thread, ...) end
  assert(call(table.unpack(arguments, 1, arguments.n + 1)))
  return coroutine.yield()
end

function why(answer, reason) return answer and "done" or reason end
function mistake(...) return select(2, pcall(...)) end

hamlet.command("try", "admin", "Starts a step", function(call)
  result = "running"
  resume(coroutine.create(function() result = show(table.pack(steps[call.text]())) end))
  return result
end)
hamlet.command("result", "admin", "Shows how it went", function() return result end)
"""


def mod(top="", **steps):
    bodies = ",\n".join(f"{name} = function() {body}\nend" for name, body in steps.items())
    return f"{RUNNER}\n{top}\nsteps = {{{bodies}}}"


def start(home, *flags, top="", **steps):
    return serve(home, *flags, mod=mod(top, **steps))


def step(server, name):
    """What the step returned, as a list."""
    text = answer(server, f"try {name}")
    if text == "running":
        eventually(lambda: answer(server, "result") != "running")
        text = answer(server, "result")
    results = json.loads(text)
    assert isinstance(results, list), results
    return results
