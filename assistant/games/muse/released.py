"""What programs written against an earlier release may call, and Maestro itself no longer does."""

from assistant.games.muse.ideas import genres
from assistant.games.muse.speech import say

RULES = {
    key.removeprefix("rule."): say(key) for key in say.templates if key.startswith("rule.") and key != "rule.limit"
}
IDEAS = {
    kind: tuple(idea.format(who="someone", other="a friend") for genre in genres().values() for idea in genre[table])
    for kind, table in {"seed": "seed", "character": "character", "threat": "threat", "question": "subplot"}.items()
}
