local money = require("money")
local open_counter = require("counter")

hamlet.on("join", function(event) money.show(event.player) end)

hamlet.on("use_creature", {creature = "shopkeeper"}, function(event)
  event.handled = true
  local shown, reason = open_counter(event.player)
  if not shown then return false, reason end
end)

hamlet.permission("shop.manage", "admin", "Set up shopkeepers, and send them away")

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

local function pay(answer)
  if answer.button ~= "pay" then return end
  local payer, payee, amount = answer.player, hamlet.player(answer.values.to), answer.values.amount
  if not payee then return hamlet.tell(payer, hamlet.translate(payer, "Nobody has that name.")) end
  local paid, reason = money.add(payer, -amount)
  if not paid then return hamlet.tell(payer, {text = reason, color = "red"}) end
  money.add(payee.name, amount)
  local values = {payer = payer, payee = payee.name, amount = amount}
  for _, name in ipairs({payer, payee.name}) do
    hamlet.tell(name, hamlet.translate(name, "{payer} pays {payee} {amount}.", values))
  end
end

hamlet.command("pay", "player", "Gives money to another player", function(call)
  if not call.player then return nil, "Only a player can do that." end
  local function text(source) return hamlet.translate(call.player, source) end
  local shown, reason = hamlet.show_form(call.player, {
    title = text("Pay"),
    fields = {
      {type = "text", id = "to", label = text("To"), max_length = 16},
      {type = "number", id = "amount", label = text("Amount"), value = 1, min = 1, max = 1000000},
    },
    buttons = {{id = "pay", label = text("Pay")}, text("Cancel")},
  }, pay)
  if not shown then return nil, reason end
end)

-- For other mods: hamlet.call("shop", "add_money", "ada", 10)
hamlet.export("money", money.of)
hamlet.export("add_money", money.add)
