"""A game of MacGuffin so far: a record of each scene. The standings are sums over those records."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from itertools import groupby
from typing import Any, Literal, get_args

from assistant.games.macguffin.genres import GENRES, Genre
from assistant.games.macguffin.plays import Note, OwnMark, Play
from assistant.games.macguffin.script import SCRIPT, Entry, Place
from assistant.games.story import Story
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet

ASSET = 3
Trait = Literal["description", "asset", "liability", "motivation"]
TRAITS: tuple[Trait, ...] = get_args(Trait)
GenreName = Literal["noir", "fantasy", "western", "space", "historical"]


@dataclass(frozen=True)
class HouseRules:
    """The table's choices, where the rulings leave one."""

    liability_once_per: Literal["target", "attacker"] = "target"
    """In each locale a player may invoke each rival's liability once, or only one liability in all."""
    lyrics: bool = True
    dots_are_staccato: bool = True
    """On a known sheet, whether the dot that lengthens a note counts beside true staccato marks."""
    genre: GenreName = "noir"
    marks: tuple[OwnMark, ...] = ()


class Stake(StrEnum):
    """What a round of bare notes decides."""

    SCENE = "scene"
    CAST = "cast"
    BID = "bid"
    GAME = "game"


class Means(StrEnum):
    """How a round tells players apart."""

    NOTES = "notes"
    DESIRE = "desire"
    LOT = "lot"
    VERDICT = "verdict"


@dataclass(frozen=True)
class Round:
    """One try at ordering players who are level. The higher score ranks first, and None last."""

    stake: Stake
    among: tuple[str, ...]
    means: Means = Means.NOTES
    scores: Mapping[str, int | None] = field(default_factory=dict)
    shown: Mapping[str, Note] = field(default_factory=dict)
    """The very notes behind those scores."""


@dataclass(frozen=True)
class Standing:
    """A player's Desire, and the size of their liability."""

    desire: int = 0
    liability: int = 1

    @property
    def impaired(self) -> bool:
        return self.liability > ASSET


@dataclass(frozen=True)
class Outcome:
    """How a scene was settled."""

    ranking: tuple[str, ...]
    desire: int
    totals: Mapping[str, int | None] = field(default_factory=dict)
    growth: Mapping[str, int] = field(default_factory=dict)
    """How much each liability grew."""
    negated: bool = False

    @property
    def winner(self) -> str:
        return self.ranking[0]


class Phase(Enum):
    """How far a scene has got."""

    PREPARING = auto()
    NARRATION = auto()
    CIRCLING = auto()
    REVEAL = auto()


@dataclass(frozen=True)
class Scene:
    """The record of one scene."""

    number: str
    phase: Phase = Phase.PREPARING
    arrived: bool = True
    """False in a locale's first scene until its city and staff are chosen."""
    city: str | None = None
    staff: int | None = None
    tolls: Mapping[str, bool] = field(default_factory=dict)
    cast: tuple[str, ...] = ()
    director: str | None = None
    opening: Mapping[str, Standing] = field(default_factory=dict)
    plays: Mapping[str, Play] = field(default_factory=dict)
    negates: bool | None = None
    rounds: tuple[Round, ...] = ()
    verdict: Mapping[Place, str] = field(default_factory=dict)
    outcome: Outcome | None = None
    entered: tuple[str, ...] = ()
    """Late arrivals whose first scene this is."""
    away: frozenset[str] = frozenset()
    """Those who stepped out for it."""

    @property
    def entry(self) -> Entry:
        return SCRIPT[self.number]

    @property
    def leader(self) -> str | None:
        """The sole leader in Desire as the scene started."""
        most = max((standing.desire for standing in self.opening.values()), default=0)
        leaders = [name for name, standing in self.opening.items() if standing.desire == most]
        return leaders[0] if len(leaders) == 1 else None

    def play(self, player: str) -> Play:
        return self.plays.get(player, Play())


class Wait(StrEnum):
    """What the game needs next."""

    DIRECTOR = "director"
    START = "start"
    NARRATION = "narration"
    CIRCLING = "circling"
    DECLARATION = "declaration"
    NEGATION = "negation"
    TIEBREAK = "tiebreak"
    SECOND = "second"
    LAST = "last"
    DESTINATION = "destination"
    TOLL = "toll"
    BID = "bid"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Ending:
    """Who has the MacGuffin, who is damaged, and who dies."""

    winner: str
    damaged: str
    dead: tuple[str, ...]


@dataclass(frozen=True)
class Blank:
    """Something still to be asked of a player, while characters are made."""

    player: str
    trait: Trait | Literal["name"]


@dataclass(frozen=True)
class State:
    """The whole game."""

    players: tuple[str, ...] = ()
    house_rules: HouseRules = HouseRules()
    seed: int = 0
    gone: frozenset[str] = frozenset()
    scenes: tuple[Scene, ...] = ()
    corrections: tuple[tuple[str, str, int], ...] = ()
    """A player, "desire" or "liability", and the amount that the table added by hand."""
    waiting: Wait = Wait.DIRECTOR
    called: tuple[str, ...] = ()
    ending: Ending | None = None
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    """Those that are known. Other players play from paper."""
    locks: Mapping[str, Play] = field(default_factory=dict)
    """Chosen on a phone and not yet revealed: the game's only secret."""
    practice: Mapping[str, int] | None = None
    """The top notes named so far, while newcomers practise by finding the first Director."""
    told: Story = field(default_factory=Story)
    blanks: tuple[Blank, ...] = ()
    """What Maestro has yet to ask, in order, while it leads the making of characters."""
    late: frozenset[str] = frozenset()
    """Those who sat down after the game began."""
    phones: frozenset[str] = frozenset()
    """Who has a phone. No event sets it: the table says so before each decision."""
    choosing: tuple[str, ...] = ()
    """Those of the called whose phones have yet to lock in. Until they do, no note is shown."""

    @property
    def first_top_notes(self) -> dict[str, int]:
        """On staff one of each known sheet."""
        return {name: sheet.staff(1).top for name, sheet in self.sheets.items()}

    @property
    def ready_made(self) -> bool:
        """Whether anyone plays a ready-made character, and so may have no page in front of them."""
        return any(map(troupe.role, self.sheets.values()))

    @property
    def genre(self) -> Genre:
        return GENRES[self.house_rules.genre]

    @property
    def lyrics(self) -> bool:
        return self.house_rules.lyrics and all(
            any(s.staffs[at].lyrics for at in s.chosen) for s in self.sheets.values()
        )

    @property
    def scene(self) -> Scene:
        """The scene in play or about to start."""
        return self.scenes[-1]

    @property
    def present(self) -> tuple[str, ...]:
        absent = self.gone.union(self.arriving)
        return tuple(name for name in self.players if name not in absent)

    @property
    def arriving(self) -> tuple[str, ...]:
        """Late arrivals who wait for a scene with everyone in it."""
        waiting = self.late.difference(self.gone, *(scene.entered for scene in self.scenes))
        return tuple(name for name in self.players if name in waiting)

    @property
    def available(self) -> tuple[str, ...]:
        """Who can be cast in this scene. It takes two, whoever has stepped out."""
        here = tuple(name for name in self.present if name not in self.scene.away)
        return here if len(here) > 1 else self.present

    @property
    def turn(self) -> str | None:
        """Whose words they are, if no name comes with them."""
        return next(iter([name for name in self.called if name not in self.choosing] or self.called), None)

    @property
    def bare(self) -> bool:
        """Whether a round of bare notes is open."""
        return self.waiting in (Wait.TIEBREAK, Wait.BID)

    @property
    def settled(self) -> list[Scene]:
        return [scene for scene in self.scenes if scene.outcome]

    @property
    def last_contest(self) -> Scene | None:
        return next((s for s in reversed(self.scenes) if s.outcome and not s.entry.interlude), None)

    @property
    def last_started(self) -> Scene | None:
        return next((s for s in reversed(self.scenes) if s.phase is not Phase.PREPARING), None)

    @property
    def city(self) -> str | None:
        return self.city_of(self.scene)

    @property
    def route(self) -> list[str]:
        return [city for city, _ in groupby(scene.city for scene in self.scenes if scene.city)]

    @property
    def open_staffs(self) -> tuple[int, ...]:
        used = {scene.staff for scene in self.scenes}
        return tuple(staff for staff in range(2, 6) if staff not in used)

    def character(self, player: str) -> dict[str, str]:
        """The traits that the table gave, over any that came with the sheet."""
        sheet = self.sheets.get(player)
        return {**(troupe.traits(sheet) if sheet else {}), **self.told.characters.get(player, {})}

    def city_of(self, scene: Scene) -> str | None:
        return next(each.city for each in self.scenes if each.entry.locale == scene.entry.locale)

    def staff_of(self, scene: Scene) -> int | None:
        """None until the locale's staff has been picked."""
        first = next(each for each in self.scenes if each.entry.locale == scene.entry.locale)
        return first.staff or (self.open_staffs[0] if first.arrived else None)

    def unlocking(self, player: str) -> "State":
        return replace(self, locks={name: play for name, play in self.locks.items() if name != player})

    def find(self, number: str) -> Scene | None:
        return next((scene for scene in self.scenes if scene.number == number), None)

    def winner_of(self, number: str) -> str | None:
        scene = self.find(number)
        return scene.outcome.winner if scene and scene.outcome else None

    def standing(self, player: str) -> Standing:
        outcomes = [scene.outcome for scene in self.scenes if scene.outcome]

        def corrected(what: str) -> int:
            return sum(amount for name, of, amount in self.corrections if (name, of) == (player, what))

        # A correction may outlive the result that it corrected, hence the floors.
        return Standing(
            max(0, corrected("desire") + sum(o.desire for o in outcomes if o.winner == player)),
            max(1, corrected("liability") + 1 + sum(o.growth.get(player, 0) for o in outcomes)),
        )

    def desires(self) -> dict[str, int]:
        return {name: self.standing(name).desire for name in self.present}

    def with_scene(self, number: str | None = None, /, **changes: Any) -> "State":
        """Changes the scene with that number, or the current one."""
        number = number or self.scene.number
        scenes = tuple(replace(s, **changes) if s.number == number else s for s in self.scenes)
        return replace(self, scenes=scenes)
