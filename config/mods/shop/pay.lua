-- The command /pay. What is not typed is asked for in a form.
local money = require("money")

-- Returns what to tell the payer, or nil and a reason.
local function pay(payer, to, amount)
  local function refuse(text) return nil, hamlet.translate(payer, text) end
  local payee = hamlet.player(to)
  if not payee then return refuse("Nobody has that name.") end
  if payee.name == payer then return refuse("You cannot pay yourself.") end
  if not amount or amount < 1 then return refuse("The amount is a whole number, from 1 to 1000000.") end
  if amount > money.of(payer) then return refuse("You do not have enough money.") end
  -- Names cost nothing, so each spare one would bring its starting money.
  if money.of(payer) - amount < hamlet.settings.starting_money then
    return refuse("You can pay only what you have beyond the starting money.")
  end
  local paid, reason = money.add(payer, -amount)
  if not paid then return nil, reason end
  assert(money.add(payee.name, amount))
  local function receipt(reader)
    return hamlet.translate(reader, "{payer} pays {payee} {amount}.", {payer = payer, payee = payee.name, amount = amount})
  end
  hamlet.tell(payee.name, receipt(payee.name))
  return receipt(payer)
end

local function on_answer(answer)
  if answer.button ~= "pay" then return end
  local receipt, reason = pay(answer.player, answer.values.to, answer.values.amount)
  hamlet.tell(answer.player, receipt or {text = reason, color = "red"})
end

return function(call)
  if not call.player then return nil, "Only a player can do that." end
  local to, amount = call.text:match("^(%S*)%s*(.*)$")
  if amount ~= "" then return pay(call.player, to, money.parse(amount)) end
  local function text(source) return hamlet.translate(call.player, source) end
  local shown, reason = hamlet.show_form(call.player, {
    title = text("Pay"),
    fields = {
      {type = "text", id = "to", label = text("To"), value = to, max_length = 16},
      {type = "number", id = "amount", label = text("Amount"), value = 1, min = 1, max = money.MOST},
    },
    buttons = {{id = "pay", label = text("Pay")}, text("Cancel")},
  }, on_answer)
  return shown and text("Fill in the form."), reason
end
