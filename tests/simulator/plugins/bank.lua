-- Moves coal between inventories, the store, and the data of blocks and items; refuses some actions;
-- and builds where a player is about to. None of it makes or destroys an item, so a crash that
-- splits a call shows.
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

-- On the bedrock, which nothing replaces, until its timer comes.
local function bury(event)
  if hamlet.get_data(event.x, 0, event.z) then return false end
  assert(hamlet.set_data(event.x, 0, event.z, {coal = 1, player = event.player}))
  return assert(hamlet.set_timer(event.x, 0, event.z, 0.5 + calls % 4))
end

hamlet.on("timer", function(event)
  assert(add_to_balance(hamlet.get_data(event.x, 0, event.z).player, 1))
  assert(hamlet.set_data(event.x, 0, event.z, nil))
end)

-- A full one is emptied into the store.
local function put_in_purse(player)
  for slot, stack in ipairs(hamlet.inventory(player).slots) do
    if stack and stack.item == "purse" then
      local coal = (stack.data and stack.data.coal or 0) + 1
      assert(hamlet.set_item_data(player, slot, {coal = coal % 3}))
      return coal < 3 or assert(add_to_balance(player, coal))
    end
  end
end

local function tell_a_goat(event)
  local goat = hamlet.entities(event.x, event.y, event.z, 4, "goat")[1]
  if goat then hamlet.set_entity_data(goat.id, {saw = event.player, call = calls}) end
end

hamlet.on("dig", function(event)
  local way = (event.x + event.z) % 3
  if hamlet.take(event.player, "coal")
      and not (way == 1 and bury(event) or way == 2 and put_in_purse(event.player)) then
    assert(add_to_balance(event.player, 1))
    tell_a_goat(event)
  end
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
