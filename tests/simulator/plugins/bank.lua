-- Moves coal between inventories and the store, refuses some actions, and builds where a player is
-- about to. None of it makes or destroys an item, so a crash that splits a call shows.
local calls = 0

local function every_nth(n)
  calls = calls + 1
  return calls % n == 0
end

local function account_of(player)
  return hamlet.store.get(player) or {coal = 0, latest = {}}
end

local function add_to_balance(player, coal)
  local account = account_of(player)
  account.coal = account.coal + coal
  account.latest = {coal, account.latest[1]}
  return hamlet.store.set(player, account)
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

hamlet.command("pay_out", "admin", "Gives a player one coal back", function(call)
  if account_of(call.text).coal > 0 and hamlet.give(call.text, "coal") == 1 then
    assert(add_to_balance(call.text, -1))
  end
end)

-- Through the console, so that stops and crashes meet commands that wait for the disk.
local waiting = {}
hamlet.every(1, function()
  for _, player in ipairs(hamlet.players()) do
    if account_of(player).coal > 0 and not waiting[player] then
      waiting[player] = hamlet.run({"pay_out", player}, function() waiting[player] = nil end)
    end
  end
end)
