"""A command, or what came of one, in a few words: to ask whether it was heard right, or to say what was undone."""

from assistant.games import story
from assistant.games.events import Event
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import events as e
from assistant.games.macguffin import picks, terms
from assistant.games.macguffin.script import Place
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import State
from assistant.games.players import Rename
from assistant.language.phrase import Command, Dictated


def recall(event: Event[State]) -> str:
    match event:
        case e.Played(how, _, player):
            return say(f"recall.{how}", player=player)
        case story.TraitGiven(_, player, trait):
            return say("recall.trait", player=player, trait=trait)
    key = f"recall.{type(event).__name__}"
    return say(key if key in say else "recall.Placed", player=getattr(event, "player", None))


def read_back(command: Command) -> str:
    match command:
        case c.Declare(note, player, claims, pick=pick):
            played = picks.words(pick) if pick else terms.note(note)
            return terms.run(filter(None, [player, played, *map(terms.claim, claims)]))
        case c.Burn(claims, player):
            return say("back.burns" if player else "back.burn", player=player, claims=[*map(terms.claim, claims)])
        case c.Afterthought(claims):
            return say("term.list", items=[*map(terms.claim, claims)])
        case c.Direct(players) if players:
            return say("back.directs", players=players)
        case c.StartIn(city) | c.City(city) | c.NameCity(city):
            return say("back.start_in" if isinstance(command, c.StartIn) else "back.city", city=terms.city(city))
        case c.Travel(city, staff):
            key = "back.city" if not staff else "back.open_staff" if staff.among_open else "back.staff"
            return say(key, city=terms.city(city), staff=staff and staff.number)
        case c.Strike(player, _, target):
            return say("back.strike", player=player, claim=terms.aimed(command.name, target))
        case c.Negate(negates):
            return say("back.negate" if negates else "back.stand")
        case c.Verdict(place, player):
            return say("back.wins" if place is Place.FIRST else "back.came", player=player, place=place.value)
        case c.Toll(pays, None):
            return say("back.pay_unnamed" if pays else "back.sit_out_unnamed")
        case c.Toll(pays, player):
            return say("back.pay" if pays else "back.sit_out", player=player)
        case c.Correct(what, player, value):
            return say("back.correct", player=player, what=what, value=value)
        case c.Adjust(what, player, by):
            return say("back.up" if by > 0 else "back.down", player=player, what=what, by=abs(by))
        case c.StartShowdown():
            return say("back.showdown")
        case c.Describe(text, str(player), trait):
            return say("back.trait", player=player, trait=trait, text=text.rstrip(".!?"))
        case Rename(str(player), str(name)):
            return say("back.rename", player=player, name=name)
        case story.GiveAnswer(text) | story.TakeNote(text):
            return say("back.note" if isinstance(command, story.TakeNote) else "back.answer", text=text.rstrip(".!?"))
        case Dictated(text):
            return text.rstrip(".!?")
    return ""
