locket: {tile: coin, stack: 1, uses: 100}
