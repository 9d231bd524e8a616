local money = require("money")
local open_counter = require("counter")

hamlet.on("join", function(event) money.show(event.player) end)

hamlet.on("use_creature", {creature = "shopkeeper"}, function(event)
  event.handled = true
  local shown, reason = open_counter(event.player)
  if not shown then return false, reason end
end)

hamlet.permission("shop.manage", "admin", "Set up shopkeepers, and see and change players' money")

hamlet.command("shopkeeper", "shop.manage", "Sets one up where you stand, or sends the nearest away", function(call)
  local me = call.player and hamlet.player(call.player)
  if not me then return nil, "Only a player can do that." end
  local near = hamlet.entities(me.x, me.y, me.z, 3, "shopkeeper")[1]
  if near then
    hamlet.remove_entity(near.id)
    return "The shop is closed."
  end
  local id, reason = hamlet.summon("shopkeeper", me.x, me.y, me.z, {name = "Shop", yaw = me.yaw})
  return id and "The shop is open.", reason
end)

hamlet.command("money", "shop.manage", "Shows a player's money, or changes it: money NAME [+5 or -5]", function(call)
  local name, rest = call.text:match("^(%S*)%s*(.*)$")
  local player, change = hamlet.player(name), money.parse(rest == "" and "0" or rest)
  if not player or not change then return nil, "Give a player's name, and perhaps a change such as -5." end
  if change ~= 0 then
    local changed, reason = money.add(player.name, math.max(change, -money.of(player.name)))
    if not changed then return nil, reason end
  end
  return player.name .. " has " .. money.of(player.name) .. "."
end)

hamlet.command("pay", "player", "Gives money to another player: pay [NAME [AMOUNT]]", require("pay"))

-- For other mods: hamlet.call("shop", "add_money", "ada", 10)
hamlet.export("money", money.of)
hamlet.export("add_money", money.add)
