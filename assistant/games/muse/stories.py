"""Ready-made Story Sheets."""

from dataclasses import dataclass

from assistant.games.muse.state import Element


@dataclass(frozen=True)
class Story:
    elements: tuple[Element, ...]
    crisis: str
    subplot: str


def _story(crisis: str, subplot: str, **lines: list[str]) -> Story:
    return Story(tuple(Element(kind, text) for kind, texts in lines.items() for text in texts), crisis, subplot)


STORIES = {
    "The Lighthouse": _story(
        "Will Maren keep the light burning through the great storm?",
        "Will Tobias find the wrecked ship's log?",
        seed=["A ghost story on a northern island, in the last year of oil lamps"],
        character=["Maren, the keeper's daughter", "Tobias, an inspector from the mainland", "Old Isak, a wrecker"],
        scene=["The lamp room, which hums in the wind", "The tidal caves", "The inn, where nobody sits by the window"],
        goal=["Maren wants to be named keeper", "Tobias wants to close the light", "Isak wants to be forgiven"],
        relationship=[
            "Maren was pulled from the sea by Isak",
            "Tobias lost a brother here",
            "Isak owes the inn a secret",
        ],
        threat=["The worst storm in forty years is coming", "Something climbs the stairs at night"],
    ),
    "The Long Haul": _story(
        "Will Captain Okoro bring the sleepers to a living world?",
        "Will Pim get into the sealed deck?",
        seed=["A colony ship wakes three of its crew, ninety years early"],
        character=["Captain Okoro, who never wanted the job", "Pim, a stowaway", "Nurse, the ship's fond computer"],
        scene=["The orchard deck, gone wild", "The hall of ten thousand sleepers", "Outside, on the hull"],
        goal=["Okoro wants to turn back", "Pim wants to wake her mother", "Nurse wants never to be alone again"],
        relationship=["Okoro signed the list that left Pim behind", "Pim trusts only Nurse", "Nurse has lied to Okoro"],
        threat=["There is air for one more year", "A signal is answering from up ahead"],
    ),
    "The Royal Wedding": _story(
        "Will Bettany get the true cake to the wedding?",
        "Will Sir Osric get the dragon to lend her flame?",
        seed=["A fairy-tale farce, on the day before a wedding that will end a war"],
        character=["Bettany, a baker under a curse", "Sir Osric, a knight afraid of horses", "Ember, a retired dragon"],
        scene=["The palace kitchens", "A toll bridge with a talkative troll", "The midnight market"],
        goal=["Bettany wants to taste again", "Osric wants one true deed", "Ember wants an invitation"],
        relationship=["Bettany is the bride's lost sister", "Osric claims to have slain Ember", "Ember cast the curse"],
        threat=["The chancellor has ordered a poisoned cake", "Both armies are camped outside"],
    ),
}
