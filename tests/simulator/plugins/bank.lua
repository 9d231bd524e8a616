-- Moves coal between inventories and the store, refuses some actions, and builds where a player is
-- about to. None of it makes or destroys an item, so a crash that splits a call shows.
local calls = 0

local function every_nth(n)
  calls = calls + 1
  return calls % n == 0
end

local function add_to_balance(player, coal)
  return hamlet.store.set(player, (hamlet.store.get(player) or 0) + coal)
end

hamlet.on("dig", function(event)
  if hamlet.take(event.player, "coal") then assert(add_to_balance(event.player, 1)) end
  return event.through == "falling" or not every_nth(11)
end)

hamlet.on("place", function(event)
  local is_sprout = hamlet.get_block(event.x, event.y, event.z) == "sprout"
  if not is_sprout and every_nth(5) and hamlet.take(event.player, "mill_brick") then
    assert(hamlet.set_block(event.x, event.y, event.z, "mill_brick"))
  end
end)

hamlet.on("form", function() return not every_nth(7) end)

hamlet.every(1, function()
  for _, player in ipairs(hamlet.players()) do
    if (hamlet.store.get(player) or 0) > 0 and hamlet.give(player, "coal") == 1 then
      assert(add_to_balance(player, -1))
    end
  end
end)
