"""The rules in our own words, and ideas for a table that is stuck."""

from assistant.games.muse.prompts import unready
from assistant.games.muse.state import CRISIS, State, Wait
from assistant.language.words import counted

RULES = {
    "support": "End your turn with a card, face down, on a Subplot's Yes or No. That sheet is then yours.",
    "token": "Tokens go on the Crisis. Each one draws its side a card in the last Showdown.",
    "draw": "Draw once a turn: for colouring in the Story Sheet, for praise after that, or for an empty hand.",
    "jump in": "Bid cards to take the turn. The Narrator may match. Only the winner pays.",
    "showdown": "With two cards on each sheet and two owners, the Narrator may call one. Lowest cards open.",
    "tide": "Beat the lead with cards of one rank. More cards win, then rank, then spades, hearts, diamonds, clubs.",
    "reserve": "A sheet's other cards are its owner's reserve, to Turn the Tides with.",
    "supporter": "Turn the Tides for a side, and you share its token or its draw. You can't change sides.",
    "time out": "Anyone may call one: to talk, raise a question, or bring on the Climax.",
    "climax": "Once you agree on the Climax, the Crisis can have its Showdown. That ends the game.",
    "crisis": "The story's big Question. Back it with tokens. Whoever wins it tells the Epilogue.",
    "leaving": "Stepping out costs nothing. Leaving the game is for good, unless you undo it.",
    "win": "Win a Showdown, and you narrate the Answer and gain a token. Win the Crisis, and the ending is yours.",
    "lose": "The losing side draws as many cards as were played, so losing arms you for the next.",
}
IDEAS = {
    "seed": (
        "A heist in a city where it never stops snowing",
        "The last night of a travelling circus",
        "A village that must elect a new ghost",
        "Two rival restaurants, and one food critic",
        "A lifeboat with one passenger too many",
    ),
    "character": (
        "A forger who has never told a lie aloud",
        "A general's daughter, in the wrong uniform",
        "A doctor who is not a doctor",
        "A child who remembers being old",
        "A thief who only steals things back",
    ),
    "threat": (
        "The river is rising a step a day",
        "Someone at the table has been paid",
        "The old owner is coming home",
        "An inspector arrives on Friday",
    ),
    "question": (
        "Will the secret be out before morning?",
        "Will they trust the stranger?",
        "Will the debt be paid in time?",
        "Will the old friend change sides?",
    ),
}


def lessons(state: State) -> dict[str, str]:
    wait = state.waiting
    subplot_ready = any(not unready(state, number) for number in state.subplots)
    due = {
        "premise": (
            wait is Wait.STORY,
            "You'll tell one story together, and bet cards on its Questions. Agree on three characters, one big "
            "yes-or-no Question, the Crisis, and a smaller one, a Subplot. Or say: use The Lighthouse.",
        ),
        "turn": (wait is Wait.TURN, f"Tell a little of the story, but never answer a Question. {RULES['support']}"),
        "draw": (wait is Wait.TURN and bool(state.last_support), RULES["draw"]),
        "jump in": (
            wait is Wait.TURN and any(len(question.owners) == 2 for question in state.questions.values()),
            f"Don't like where it's going? Say jump in. {RULES['jump in']}",
        ),
        "ready": (
            wait is Wait.TURN and subplot_ready,
            "That Question is ripe. Tell it to a cliffhanger, and say start showdown.",
        ),
        "openers": (wait is Wait.OPENERS, "Turn up both sheets. Each side opens with its lowest card."),
        "tide": (wait is Wait.TIDES, f"{RULES['tide']} If nobody will, say no takers."),
        "answered": (
            bool(state.results) and not state.over,
            f"The winner tells the Answer. Then raise a question. {RULES['token']}",
        ),
        "pacing": (len(state.results) > 1 and not state.over, "When the story is ripe, say: bring on the climax."),
        "climax": (
            state.climax and CRISIS in state.questions,
            "With two tokens on each side, and two owners, say crisis showdown.",
        ),
    }
    return {key: lesson for key, (now, lesson) in due.items() if now}


def rule(state: State, topic: str) -> str:
    if topic == "limit":
        return f"A hand or a Subplot's sheet holds {counted(state.maximum, 'card')} at most."
    return (
        "At this table the cards set aside are dead."
        if topic == "reserve" and not state.house_rules.reserve
        else RULES[topic]
    )
