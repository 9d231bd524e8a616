# A token is worth two of either.
pedlar_buys_meat: {by: pedlar, takes: {goat_meat: 2}, gives: {goat_token: 1}, stock: 3}
pedlar_buys_both: {by: pedlar, takes: {goat_meat: 1, goat_hair: 1}, gives: {goat_token: 1}, stock: 3}
pedlar_sells_meat: {by: pedlar, takes: {goat_token: 1}, gives: {goat_meat: 2}, stock: 3}
