version: 1.0
description: Stores one of everything that a mod can
