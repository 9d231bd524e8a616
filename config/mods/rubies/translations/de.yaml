Ruby ore: Rubinerz
Block of ruby: Rubinblock
Rough ruby: Rohrubin
Ruby: Rubin
Gem cutter: Edelsteinschleifer
