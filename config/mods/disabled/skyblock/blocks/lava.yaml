# Where it flows into water it leaves cobblestone, of which an island has no other source.
lava:
  light: 15
  damage: 4
  flows:
    reach: 3
    ticks: 30
    meets: {water: {source: stone, flowing: cobblestone}}
