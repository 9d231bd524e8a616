# Wool is spun from plants.
wool: {takes: {reeds: 2}}
wool_from_wheat: {takes: {wheat: 3}, gives: {wool: 1}}
wool_from_string: {takes: {string: 4}, gives: {wool: 1}}
string: {takes: {"#wool": 1}, count: 2}
bleached_wool: {takes: {"#dyed_wool": 1, white_dye: 1}, gives: {wool: 1}}
bed_from_wool: {takes: {"#planks": 3, "#wool": 3}, gives: {bed: 1}, at: workbench}

red_dye: {takes: {red_flower: 1}, count: 4}
yellow_dye: {takes: {yellow_flower: 1}, count: 4}
blue_dye: {takes: {blue_flower: 1}, count: 4}
green_dye: {takes: {cactus: 1}, count: 4}
white_dye: {takes: {birch_log: 1}, count: 4}
white_dye_from_bone: {takes: {bone: 1}, gives: {white_dye: 4}}
black_dye: {takes: {coal: 1}, count: 4}
black_dye_from_charcoal: {takes: {charcoal: 1}, gives: {black_dye: 4}}
orange_dye: {takes: {red_dye: 1, yellow_dye: 1}, count: 2}
lime_dye: {takes: {green_dye: 1, white_dye: 1}, count: 2}
cyan_dye: {takes: {blue_dye: 1, green_dye: 1}, count: 2}
light_blue_dye: {takes: {blue_dye: 1, white_dye: 1}, count: 2}
purple_dye: {takes: {red_dye: 1, blue_dye: 1}, count: 2}
pink_dye: {takes: {red_dye: 1, white_dye: 1}, count: 2}
magenta_dye: {takes: {purple_dye: 1, pink_dye: 1}, count: 2}
brown_dye: {takes: {red_dye: 1, green_dye: 1}, count: 2}
grey_dye: {takes: {black_dye: 1, white_dye: 1}, count: 2}
light_grey_dye: {takes: {grey_dye: 1, white_dye: 1}, count: 2}

light_grey_wool: {takes: {wool: 1, light_grey_dye: 1}}
grey_wool: {takes: {wool: 1, grey_dye: 1}}
black_wool: {takes: {wool: 1, black_dye: 1}}
brown_wool: {takes: {wool: 1, brown_dye: 1}}
red_wool: {takes: {wool: 1, red_dye: 1}}
orange_wool: {takes: {wool: 1, orange_dye: 1}}
yellow_wool: {takes: {wool: 1, yellow_dye: 1}}
lime_wool: {takes: {wool: 1, lime_dye: 1}}
green_wool: {takes: {wool: 1, green_dye: 1}}
cyan_wool: {takes: {wool: 1, cyan_dye: 1}}
light_blue_wool: {takes: {wool: 1, light_blue_dye: 1}}
blue_wool: {takes: {wool: 1, blue_dye: 1}}
purple_wool: {takes: {wool: 1, purple_dye: 1}}
magenta_wool: {takes: {wool: 1, magenta_dye: 1}}
pink_wool: {takes: {wool: 1, pink_dye: 1}}

carpet: {takes: {wool: 2}, count: 3}
light_grey_carpet: {takes: {light_grey_wool: 2}, count: 3}
grey_carpet: {takes: {grey_wool: 2}, count: 3}
black_carpet: {takes: {black_wool: 2}, count: 3}
brown_carpet: {takes: {brown_wool: 2}, count: 3}
red_carpet: {takes: {red_wool: 2}, count: 3}
orange_carpet: {takes: {orange_wool: 2}, count: 3}
yellow_carpet: {takes: {yellow_wool: 2}, count: 3}
lime_carpet: {takes: {lime_wool: 2}, count: 3}
green_carpet: {takes: {green_wool: 2}, count: 3}
cyan_carpet: {takes: {cyan_wool: 2}, count: 3}
light_blue_carpet: {takes: {light_blue_wool: 2}, count: 3}
blue_carpet: {takes: {blue_wool: 2}, count: 3}
purple_carpet: {takes: {purple_wool: 2}, count: 3}
magenta_carpet: {takes: {magenta_wool: 2}, count: 3}
pink_carpet: {takes: {pink_wool: 2}, count: 3}
