-- Each player's money, in the store and on their HUD.
local money = {MOST = 1000000} -- in one payment

-- A typed amount as a whole number, or nil.
function money.parse(text)
  local amount = text:find("^[+-]?%d+$") and tonumber(text)
  if amount and amount >= -money.MOST and amount <= money.MOST then return amount end
end

function money.of(player)
  return hamlet.store.get("money:" .. player) or hamlet.settings.starting_money
end

function money.show(player)
  hamlet.hud(player, "money", {anchor = "top_right", item = "coin", text = {text = money.of(player), color = "gold"}})
end

-- Less than 0 takes some. Returns true, or nil and a reason.
function money.add(player, amount)
  local after = money.of(player) + amount
  if after < 0 then return nil, hamlet.translate(player, "You do not have enough money.") end
  local stored, reason = hamlet.store.set("money:" .. player, after)
  money.show(player)
  return stored, reason
end

return money
