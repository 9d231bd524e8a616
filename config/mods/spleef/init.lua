local arena = require("arena")
local game = require("game")

game.reset()
hamlet.every(1, game.pass_second)

-- After a reload or a crash, nobody is in a round.
for _, name in ipairs(hamlet.players()) do game.send_home(name) end
hamlet.on("join", function(event) game.send_home(event.player) end)

-- The wait keeps the trip from being a way out of a fall or a fight.
local coming = {} -- by name
local function join_soon(name)
  if coming[name] then return nil, "You are on your way." end
  if game.phase == "playing" then return nil, "A round is under way. Try again in a moment." end
  arena.build() -- `regenerate` may have removed it
  local before = hamlet.player(name)
  coming[name] = hamlet.after(3, function()
    coming[name] = nil
    local now = hamlet.player(name)
    if not now.online then return end
    local moved = math.abs(now.x - before.x) + math.abs(now.y - before.y) + math.abs(now.z - before.z)
    if moved > 1 or now.health < before.health then return hamlet.tell(name, "You moved or were hurt, so you stay here.") end
    local welcome, reason = game.add(name)
    hamlet.tell(name, welcome or reason)
  end)
  return "Stand still for 3 seconds."
end

hamlet.command("spleef", "player", "Joins a round of spleef, or leaves it", function(call)
  if not call.player then return nil, "Only a player can do that." end
  if not game.has(call.player) then return join_soon(call.player) end
  game.remove(call.player)
  return "You have left the round."
end)

local function drop_out(event)
  if not game.has(event.player) then return end
  hamlet.title(event.player, {text = "You are out", color = "red", seconds = 2})
  game.remove(event.player)
end

hamlet.on("enter", {region = "pit"}, drop_out)
hamlet.on("exit", {region = "arena"}, drop_out)
hamlet.on("leave", drop_out)

hamlet.permission("spleef.referee", "moderator", "Enter the arena at any time, and use any command in a round")

hamlet.on("enter", {region = "arena"}, function(event)
  if game.has(event.player) or hamlet.allowed(event.player, "spleef.referee") then return end
  return false, "Type /spleef to play."
end)

-- A list of what is allowed also stops other mods' teleports.
local IN_A_ROUND = {spleef = true, msg = true, reply = true, me = true, ignore = true, help = true, players = true}
hamlet.on("command", function(event)
  if not game.has(event.player) or IN_A_ROUND[event.command] or hamlet.allowed(event.player, "spleef.referee") then return end
  return false, "Not during a round. /spleef leaves it."
end)

hamlet.on("dig", {region = "arena"}, function(event)
  if event.block ~= "spleef_floor" or not game.has(event.player) then return false, "This belongs to the arena." end
  if game.phase ~= "playing" then return false, "Wait for the start." end
  game.has_dug[event.player] = true
  hamlet.particles({x = event.x + 0.5, y = event.y + 0.5, z = event.z + 0.5, tile = "snow", gravity = 12})
end)

hamlet.on("place", {region = "arena"}, function() return false, "Nothing can be built in the arena." end)
hamlet.on("damage", {region = "arena"}, function(event) return event.player == nil end)
