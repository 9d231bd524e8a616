hamlet.command("MODNAME_gift", "player", "Gives you a block to try", function(call)
  if not call.player then return nil, "only a player can carry it" end
  local given, reason = hamlet.give(call.player, "MODNAME_block")
  if given ~= 1 then return nil, reason or "you have no room for it" end
  return "Place it, and then use it."
end)

hamlet.on("use", {block = "MODNAME_block"}, function(event)
  local uses = (hamlet.get_data(event.x, event.y, event.z) or 0) + 1
  hamlet.set_data(event.x, event.y, event.z, uses)
  hamlet.tell(event.player, "Uses of this block: " .. uses)
end)
