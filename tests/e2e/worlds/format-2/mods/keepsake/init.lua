hamlet.permission("keepsake.polish", "admin", "Nothing; it is there to be granted")

hamlet.on("timer", {block = "urn"}, function(event)
  hamlet.set_block(event.x, event.y, event.z, "urn[lid=open]")
end)

hamlet.command("lua", "admin", "Runs a step, and gives its result as JSON", function(call)
  return hamlet.json.encode({require("steps")[call.text]()})
end)
