# Wool and carpets in 16 colours. The white ones have the plain names.
wool: {tags: [wool], dig: {ticks: 15}}
light_grey_wool: &dyed {tags: [wool, dyed_wool], dig: {ticks: 15}}
grey_wool: *dyed
black_wool: *dyed
brown_wool: *dyed
red_wool: *dyed
orange_wool: *dyed
yellow_wool: *dyed
lime_wool: *dyed
green_wool: *dyed
cyan_wool: *dyed
light_blue_wool: *dyed
blue_wool: *dyed
purple_wool: *dyed
magenta_wool: *dyed
pink_wool: *dyed

carpet: {tiles: wool, tags: &tags [carpets, standing], boxes: &thin [[0, 0, 0, 16, 1, 16]], collides: false, dig: &dig {ticks: 3}}
light_grey_carpet: {tiles: light_grey_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
grey_carpet: {tiles: grey_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
black_carpet: {tiles: black_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
brown_carpet: {tiles: brown_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
red_carpet: {tiles: red_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
orange_carpet: {tiles: orange_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
yellow_carpet: {tiles: yellow_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
lime_carpet: {tiles: lime_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
green_carpet: {tiles: green_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
cyan_carpet: {tiles: cyan_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
light_blue_carpet: {tiles: light_blue_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
blue_carpet: {tiles: blue_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
purple_carpet: {tiles: purple_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
magenta_carpet: {tiles: magenta_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
pink_carpet: {tiles: pink_wool, tags: *tags, boxes: *thin, collides: false, dig: *dig}
