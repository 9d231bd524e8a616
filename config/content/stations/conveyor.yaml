slots: 1
moves: conveyor
