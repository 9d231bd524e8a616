-- Greets players, gives each newcomer a starting kit once, and tells everyone who comes and goes.
local KIT = {wooden_pickaxe = 1, wooden_axe = 1, torch = 8}
local here = {} -- `leave` also comes for someone whom an earlier plugin kept out

hamlet.on("join", function(event)
  here[event.player] = true
  local visits = (hamlet.store.get(event.player) or 0) + 1
  -- The count and the kit commit together, so not even a crash gives a second kit.
  if not hamlet.store.set(event.player, visits) then return end
  if visits == 1 then
    for item, count in pairs(KIT) do hamlet.give(event.player, item, count) end
    hamlet.say(event.player .. " is here for the first time.")
    hamlet.tell(event.player, "Here are some tools. Type /help to see what you can do.")
  else
    hamlet.say(event.player .. " is back.")
  end
end)

hamlet.on("leave", function(event)
  if here[event.player] then hamlet.say(event.player .. " has left.") end
  here[event.player] = nil
end)
