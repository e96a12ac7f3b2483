"""The rules as tables, for printing."""

CREDIT = "Muse is by Jonathan Benn and Paul Taliesin (CC BY-NC 4.0). The wording here is Maestro's own."

TABLES: dict[str, list[tuple[str, ...]]] = {
    "A Showdown": [
        ("Step", "What happens"),
        ("Open", "Each side shows its lowest card. The rest are its owner's reserve."),
        ("Compare", "More cards beat fewer; then rank, aces high; then spades, hearts, diamonds, clubs."),
        ("Turn the Tides", "Anyone not on the leading side beats it with cards of one rank, and joins the other."),
        ("Win", "The owner narrates the Answer. The owner and Supporters take a token each."),
        ("Lose", "The losers share as many new cards as were played. The owner takes the remainder."),
    ],
    "Most cards in a hand or on a sheet": [("Players", "2", "3", "4", "5 or 6"), ("Cards", "8", "7", "6", "5")],
}
