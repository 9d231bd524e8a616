-- What `hamlet mod test` gives to each file in a mod's tests/. Editors read this file too.

local server = ...
local tests = {}

local function shown(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  if depth == 8 then return "{...}" end
  local items, members = {}, {}
  for key, member in pairs(value) do
    local text = shown(member, (depth or 0) + 1)
    if math.type(key) == "integer" and key >= 1 and key <= #value then
      items[key] = text
    else
      members[#members + 1] = tostring(key) .. " = " .. text
    end
  end
  table.sort(members)
  return "{" .. table.concat(table.move(members, 1, #members, #items + 1, items), ", ") .. "}"
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  return true
end

local function holds(whole, part)
  if type(whole) ~= "table" then
    return type(whole) == "string" and type(part) == "string" and whole:find(part, 1, true) ~= nil
      or whole == part
  end
  for _, member in pairs(whole) do
    if same(member, part) or holds(member, part) then return true end
  end
  return false
end

local function line_of(format, ...)
  return select("#", ...) > 0 and format:format(...) or format
end

local function succeeded(line, reply)
  if not reply.ok then error(("%s: %s (%s)"):format(line, reply.message, reply.error), 3) end
  return reply
end

---Adds a test, which gets a new world. `settings` are those of `hamlet serve`.
---@param name string
---@param settings table<string, any>
---@param body fun()
---@overload fun(name: string, body: fun())
function test(name, settings, body)
  if not body then
    body = settings --[[@as fun()]]
    settings = {}
  end
  if type(name) ~= "string" or type(settings) ~= "table" or type(body) ~= "function" then
    error("wanted test(name, function), or test(name, settings, function)", 2)
  end
  local flags = {}
  for key, value in pairs(settings) do
    flags[#flags + 1] = "--" .. tostring(key):gsub("_", "-")
    flags[#flags + 1] = tostring(value)
  end
  tests[#tests + 1] = {name = name, flags = flags, body = body}
end

---Runs a console command, and returns its reply. More arguments fill it in, as for string.format.
---@param command string
---@return table
function try(command, ...)
  return server.run(line_of(command, ...))
end

---Like `try`, but the test fails if the command does.
---@param command string
---@return table
function run(command, ...)
  local line = line_of(command, ...)
  local reply = succeeded(line, server.run(line))
  return reply
end

---Lets time pass, for the world, the players and the mods. A second has 20 ticks.
---@param count? integer
function tick(count)
  for _ = 1, count or 1 do server.tick() end
end

---Ticks until `condition` gives a value, and returns that.
---@generic T
---@param condition fun(): T
---@param seconds? number after which the test fails; 60 by default
---@return T
function wait_until(condition, seconds)
  for _ = 0, (seconds or 60) * 20 do
    local value = condition()
    if value then return value end
    server.tick()
  end
  error(("waited for %s s in vain"):format(seconds or 60), 2)
end

---Stops the server, and starts it again on the same world. Players have to join anew.
function restart()
  server.restart()
end

---Fails unless the two are the same. Tables are compared by their contents.
---@param got any
---@param wanted any
function equal(got, wanted)
  if not same(got, wanted) then error(("got %s, wanted %s"):format(shown(got), shown(wanted)), 2) end
end

---Fails unless a text has that part, or a table has it anywhere within.
---@param whole any
---@param part any
function contains(whole, part)
  if not holds(whole, part) then error(("%s is not in %s"):format(shown(part), shown(whole)), 2) end
end

---Prints values, tables too.
function print(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = type(parts[i]) == "string" and parts[i] or shown(parts[i]) end
  server.print(table.concat(parts, " "))
end

local loaded = {}

---Loads another file of tests/, or one of the mod's own that does without `hamlet`.
---@param name string
function require(name)
  if loaded[name] == nil then loaded[name] = server.load(name:gsub("%.", "/") .. ".lua")() or true end
  return loaded[name]
end

---@class hamlet.TestPlayer
---@field name string
---@field private number integer
local Player = {}
Player.__index = Player

---Does a line of hamlet-bot, such as "dig 1 3 2", and returns its reply.
---@param line string
---@return table
function Player:try(line, ...)
  return server.act(self.number, line_of(line, ...))
end

---Like `try`, but the test fails if the line does.
---@param line string
---@return table
function Player:run(line, ...)
  line = line_of(line, ...)
  local reply = succeeded(self.name .. ": " .. line, server.act(self.number, line))
  return reply
end

---The chat that has reached the player since this was last asked, as one text.
---@return string
function Player:heard()
  self:run("sync")
  local lines = {}
  for i, line in ipairs(self:run("heard").lines) do lines[i] = line.text end
  return table.concat(lines, "\n")
end

---Types a line of chat or a /command. Returns what the player hears of it, or why it was refused.
---@param text string
---@return string
function Player:say(text, ...)
  self:heard()
  local reply = self:try("say %s", line_of(text, ...))
  return reply.ok and self:heard() or reply.message
end

function Player:leave()
  server.leave(self.number)
end

---A real client joins. If it is refused, returns nil and why.
---@param name string
---@param options? {language?: string}
---@return hamlet.TestPlayer, string?
function join(name, options)
  if options ~= nil and type(options) ~= "table" then error("wanted join(name, {language = …})", 2) end
  for key in pairs(options or {}) do
    if key ~= "language" then error(("join has no option %s, only language"):format(shown(key)), 2) end
  end
  local number, refusal = server.join(name, options and options.language)
  return number and setmetatable({name = name, number = number}, Player), refusal
end

return tests
