version: 0.1.0
description: A block that counts how often it is used
needs: []
