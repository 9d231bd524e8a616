# What blocks sound like. docs/content.md explains the keys, and how a block finds its material.
stone:
  step: {sound: stone_step, volume: 50}
  land: {sound: stone_step, pitch: 85}
  dig: {sound: stone_hit, volume: 60}
  break: stone_break
  place: {sound: stone_step, pitch: 75}
wood:
  step: {sound: wood_step, volume: 50}
  land: {sound: wood_step, pitch: 85}
  dig: {sound: wood_step, volume: 70, pitch: 150}
  break: wood_break
  place: {sound: wood_step, pitch: 115}
  open: door_open
  shut: door_shut
dirt:
  step: {sound: gravel_step, volume: 35, pitch: 65}
  land: {sound: gravel_step, volume: 80, pitch: 55}
  dig: {sound: gravel_step, volume: 55, pitch: 75}
  break: {sound: gravel_step, pitch: 55}
  place: {sound: gravel_step, volume: 90, pitch: 65}
grass:
  step: {sound: grass_step, volume: 45}
  land: {sound: grass_step, volume: 90, pitch: 80}
  dig: {sound: grass_step, volume: 60, pitch: 80}
  break: {sound: gravel_step, pitch: 60}
  place: {sound: grass_step, pitch: 75}
plant:
  tags: [plants, leaves]
  step: {sound: grass_step, volume: 45, pitch: 120}
  land: {sound: grass_step, volume: 90}
  break: {sound: grass_step, volume: 90, pitch: 110}
  place: {sound: grass_step, volume: 80, pitch: 125}
sand:
  step: {sound: sand_step, volume: 45}
  land: &sand {sound: sand_step, pitch: 80}
  dig: {sound: sand_step, volume: 60, pitch: 90}
  break: *sand
  place: *sand
gravel:
  step: {sound: gravel_step, volume: 50}
  land: &gravel {sound: gravel_step, pitch: 85}
  dig: {sound: gravel_step, volume: 60}
  break: *gravel
  place: *gravel
snow:
  step: {sound: snow_step, volume: 50}
  land: &snow {sound: snow_step, pitch: 80}
  break: *snow
  place: *snow
metal:
  step: {sound: metal_step, volume: 45}
  land: {sound: metal_step, pitch: 85}
  dig: {sound: metal_step, volume: 60, pitch: 150}
  break: {sound: metal_step, pitch: 65}
  place: {sound: metal_step, pitch: 90}
  open: {sound: door_open, pitch: 70}
  shut: {sound: metal_step, pitch: 75}
glass:
  step: {sound: stone_step, volume: 45, pitch: 135}
  land: {sound: stone_step, pitch: 115}
  dig: {sound: stone_hit, volume: 50, pitch: 160}
  break: glass_break
  place: {sound: stone_hit, volume: 80, pitch: 130}
cloth:
  tags: [wool, carpets, beds]
  step: {sound: sand_step, volume: 30, pitch: 50}
  land: &cloth {sound: sand_step, volume: 75, pitch: 50}
  break: *cloth
  place: *cloth
water:
  step: {sound: swim, volume: 55}
  land: splash
  place: {sound: splash, volume: 70, pitch: 120}
  break: swim
  flow: {sound: water, volume: 70}
