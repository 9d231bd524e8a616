local game = require("game")

game.reset()
hamlet.every(1, game.pass_second)

-- After a reload or a crash, nobody is in a round.
for _, name in ipairs(hamlet.players()) do game.send_home(name) end
hamlet.on("join", function(event) game.send_home(event.player) end)

hamlet.command("spleef", "player", "Joins a round of spleef, or leaves it", function(call)
  if not call.player then return nil, "Only a player can do that." end
  if not game.has(call.player) then return game.add(call.player) end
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

hamlet.on("dig", {region = "arena"}, function(event)
  if event.block ~= "spleef_floor" or not game.has(event.player) then return false, "This belongs to the arena." end
  if game.phase ~= "playing" then return false, "Wait for the start." end
  hamlet.particles({x = event.x + 0.5, y = event.y + 0.5, z = event.z + 0.5, tile = "snow", gravity = 12})
end)

hamlet.on("place", {region = "arena"}, function() return false, "Nothing can be built in the arena." end)
hamlet.on("damage", {region = "arena"}, function(event) return event.player == nil end)
