terrain: void
