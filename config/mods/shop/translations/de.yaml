Shop: Laden
Click to buy for {price}: Klicken, um für {price} zu kaufen
Right-click to sell for {price}: Rechtsklick, um für {price} zu verkaufen
You do not have enough money.: Du hast nicht genug Geld.
You have no room for that.: Dafür hast du keinen Platz.
You need {count} × {item}.: Du brauchst {count} × {item}.
Nobody has that name.: Niemand hat diesen Namen.
"{payer} pays {payee} {amount}.": "{payer} zahlt {payee} {amount}."
You cannot pay yourself.: Du kannst dich nicht selbst bezahlen.
The amount is a whole number, from 1 to 1000000.: Der Betrag ist eine ganze Zahl von 1 bis 1000000.
You can pay only what you have beyond the starting money.: Du kannst nur zahlen, was du über das Startgeld hinaus hast.
Fill in the form.: Fülle das Formular aus.
Pay: Zahlen
To: An
Amount: Betrag
Cancel: Abbrechen
