version: 1.0.0
description: Ruby ore, a machine that cuts it, and a jeweller's house in the villages
