# Each colours one block of wool.
white_dye:
light_grey_dye:
grey_dye:
black_dye:
brown_dye:
red_dye:
orange_dye:
yellow_dye:
lime_dye:
green_dye:
cyan_dye:
light_blue_dye:
blue_dye:
purple_dye:
magenta_dye:
pink_dye:
