-- The shopkeeper's menu. Items and money change in one call, so a crash keeps both or neither.
local money = require("money")
local wares = require("wares")

local function menu_for(player)
  local function line(text, price, color)
    return {text = hamlet.translate(player, text, {price = price}), color = color}
  end
  local entries = {}
  for i, ware in ipairs(wares) do
    local lines = {}
    if ware.buy then table.insert(lines, line("Click to buy for {price}", ware.buy, "gold")) end
    if ware.sell then table.insert(lines, line("Right-click to sell for {price}", ware.sell, "green")) end
    entries[i] = {id = i, item = ware.item, count = ware.count, lines = lines}
  end
  return {title = hamlet.translate(player, "Shop"), columns = 4, stay_open = true, entries = entries}
end

local function buy(player, ware)
  local paid, reason = money.add(player, -ware.buy)
  if not paid then return nil, reason end
  local given = hamlet.give(player, ware.item, ware.count) or 0
  if given == ware.count then return true end
  hamlet.take(player, ware.item, given)
  money.add(player, ware.buy)
  return nil, hamlet.translate(player, "You have no room for that.")
end

local function sell(player, ware)
  if not hamlet.take(player, ware.item, ware.count) then
    local values = {count = ware.count, item = hamlet.display_name(ware.item, player)}
    return nil, hamlet.translate(player, "You need {count} × {item}.", values)
  end
  return money.add(player, ware.sell)
end

local function is_at_a_counter(name)
  local player = hamlet.player(name)
  return player and #hamlet.entities(player.x, player.y, player.z, 8, "shopkeeper") > 0
end

local function on_click(answer)
  if answer.closed then return end
  if not is_at_a_counter(answer.player) then return hamlet.close_form(answer.player) end
  local ware = wares[answer.id]
  local is_sale = ware.sell and (answer.secondary or not ware.buy)
  if answer.secondary and not is_sale then return end
  local done, reason = (is_sale and sell or buy)(answer.player, ware)
  if not done then return hamlet.tell(answer.player, {text = reason, color = "red"}) end
  hamlet.sound("trade", {player = answer.player})
end

return function(player)
  return hamlet.show_menu(player, menu_for(player), on_click)
end
