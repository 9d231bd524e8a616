goat_meat: {tile: raw_mutton}
goat_hair: {tile: string}
goat_token: {tile: coin}
goat_feed: {tile: wheat}
lasting_shears: {tile: shears, tags: [shears]}
lasting_sword: {tile: iron_sword, damage: 4}
