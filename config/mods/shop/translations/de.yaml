Shop: Laden
Click to buy for {price}: Klicken, um für {price} zu kaufen
Right-click to sell for {price}: Rechtsklick, um für {price} zu verkaufen
You do not have enough money.: Du hast nicht genug Geld.
You have no room for that.: Dafür hast du keinen Platz.
You need {count} × {item}.: Du brauchst {count} × {item}.
Nobody has that name.: Niemand hat diesen Namen.
"{payer} pays {payee} {amount}.": "{payer} zahlt {payee} {amount}."
Pay: Zahlen
To: An
Amount: Betrag
Cancel: Abbrechen
