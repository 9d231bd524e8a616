# The stock game is the first mod. Every other may use it, whether or not it names it in `needs`.
name: hamlet
version: 0.2.0
description: The stock game
