"""Random music as MEI: nonsense to the ear, but with everything that a songbook puts on a page."""

from dataclasses import dataclass, field
from itertools import count
from random import Random

_CLEFS = {("G", 2): 30, ("F", 4): 18, ("C", 3): 24}
"""The white key on each clef's bottom line, counted from C0."""
_WORDS = ("cresc.", "rit.", "dolce", "a tempo", "poco a poco", "dim.", "legato", "sempre stacc.", "Allegro", "D.C.")
_BEATS = ["4"] * 5 + ["8 8"] * 4 + ["8. 16", "16 16 16 16", "8 16 16", "16 8 16", "16 16 8", "8.. 32", "3"]
_LONG = {2: ("2", "2", "4. 8", "8 4 8", "8 8 8 8", "4.. 16"), 3: ("2.", "4. 4."), 4: ("1", "1", "2. 4", "2.. 8")}


@dataclass
class _Voice:
    """How one voice is written, for a whole page."""

    clef: tuple[str, int]
    chords: float
    verses: int
    place: int = 4
    """Of its last note, in steps above the bottom line."""
    floors: list[int] = field(default_factory=list)
    """The lowest place of each of its notes and rests."""
    under: list[int] = field(default_factory=list)
    """The floors of a voice that it has yet to follow."""


class Composer:
    """Writes one page in one manner: how busy, how chromatic, how thick."""

    def __init__(self, chance: Random):
        self._chance, self._ids = chance, count()
        self._accidentals = chance.choice((0.08, 0.2, 0.45))
        self._staccati = chance.choice((0.05, 0.15, 0.4))
        self._slow, self._rests = chance.choice((0.15, 0.4, 0.7)), chance.choice((0.06, 0.15, 0.25))
        self._reach, self._remarks = chance.choice((2, 5, 7, 9)), chance.choice((0.04, 0.12, 0.25))
        self._beamed, self._two_voices = chance.random() < 0.8, chance.choice((0, 0.3, 0.8))
        self._beats = chance.choice((2, 3, 4, 4))
        self._written: list[str] = []
        self._attached: list[str] = []

    def page(self, bars: int) -> str:
        chance = self._chance
        clefs = chance.choice(("G", "G", "GF", "GF", "GGF", "GGF", "GCF"))
        voices = [
            _Voice(
                next(clef for clef in _CLEFS if clef[0] == sign),
                chance.choice((0, 0.2, 0.5, 0.8)),
                chance.choice((0, 1, 1, 2, 3)) if at == 0 and (clefs != "GF" or chance.random() < 0.3) else 0,
            )
            for at, sign in enumerate(clefs)
        ]
        staffs = "".join(
            f'<staffDef n="{n}" lines="5" clef.shape="{voice.clef[0]}" clef.line="{voice.clef[1]}"/>'
            for n, voice in enumerate(voices, start=1)
        )
        group = f'symbol="{chance.choice(("brace", "bracket"))}" bar.thru="{chance.choice(("true", "false"))}"'
        opening = (
            f"<scoreDef {self._signatures()}><staffGrp {group if clefs[1:] else ''}>{staffs}</staffGrp></scoreDef>"
        )
        music = "".join(self._bar(voices) for _ in range(bars // len(voices)))
        return (
            '<mei xmlns="http://www.music-encoding.org/ns/mei" meiversion="5.0"><music><body><mdiv><score>'
            f"{opening}<section>{music}</section></score></mdiv></body></music></mei>"
        )

    def _signatures(self) -> str:
        chance = self._chance
        key = f'keysig="{chance.choice((1, 1, 1, 2, 2, 3, 4, 5, 6))}{chance.choice("sf")}"' if self._odds(0.85) else ""
        meters = [f'meter.count="{self._beats}" meter.unit="4"', f'meter.count="{2 * self._beats}" meter.unit="8"']
        meters += ['meter.sym="common"', 'meter.sym="cut"'] if self._beats == 4 else []
        return f"{key} {chance.choice(meters)}"

    def _odds(self, probability: float) -> bool:
        return self._chance.random() < probability

    def _bar(self, voices: list[_Voice]) -> str:
        self._attached, staffs = [], ""
        for n, voice in enumerate(voices, start=1):
            if self._odds(0.04):
                layers = ["<mRest/>"]
            elif self._odds(self._two_voices):
                layers = self._two_layers(voice, n)
            else:
                layers = [self._layer(voice, n, self._rhythm())]
                if self._odds(0.05):
                    voice.clef = self._chance.choice(list(_CLEFS))
                    layers[0] += f'<clef shape="{voice.clef[0]}" line="{voice.clef[1]}"/>'
            music = "".join(f'<layer n="{at}">{layer}</layer>' for at, layer in enumerate(layers, start=1))
            staffs += f'<staff n="{n}">{music}</staff>'
        line = self._chance.choice(['right="rptend"', 'left="rptstart"', 'right="dbl"', 'right="end"'] + [""] * 20)
        change = f"<scoreDef {self._signatures()}/>" if self._odds(0.07) else ""
        return f"<measure {line}>{staffs}{''.join(self._attached)}</measure>{change}"

    def _two_layers(self, voice: _Voice, staff: int) -> list[str]:
        """As in a hymn, they often move together and close, so that only their stems tell them from chords."""
        upper = _Voice(voice.clef, voice.chords / 3, voice.verses, self._chance.randint(1, 9))
        lower = _Voice(voice.clef, voice.chords / 1.5, 0, upper.place - self._chance.randint(2, 7))
        first = self._layer(upper, staff, rhythm := self._rhythm())
        if self._odds(0.7):
            lower.under = upper.floors
        return [first, self._layer(lower, staff, rhythm if lower.under else self._rhythm())]

    def _rhythm(self) -> list[str]:
        groups, left = [], self._beats
        while left:
            beats = self._chance.randint(2, min(4, left)) if left > 1 and self._odds(self._slow) else 1
            groups.append(self._chance.choice(_LONG.get(beats, _BEATS)))
            left -= beats
        return groups

    def _layer(self, voice: _Voice, staff: int, rhythms: list[str]) -> str:
        music, self._written = "", []
        for rhythm in rhythms:
            lengths = ["8"] * 3 if rhythm == "3" else rhythm.split()
            notes = "".join(self._event(voice, length) for length in lengths)
            if self._beamed and all(int(length.strip(".")) >= 8 for length in lengths) and "<rest" not in notes:
                notes = f"<beam>{notes}</beam>"
            music += self._grace(voice) if self._odds(0.04) else ""
            music += f'<tuplet num="3" numbase="2">{notes}</tuplet>' if rhythm == "3" else notes
        self._remark(staff)
        return music

    def _event(self, voice: _Voice, length: str) -> str:
        chance = self._chance
        timing = f'dur="{length.strip(".")}"' + (f' dots="{length.count(".")}"' if "." in length else "")
        ceiling = voice.under.pop(0) if voice.under else None
        if self._odds(self._rests):
            voice.floors.append(voice.place)
            return f"<rest {timing}/>"
        voice.place += chance.choice((-7, -4, -3, -2, -2, -1, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4, 7))
        voice.place = min(8 + self._reach, max(-self._reach, voice.place))
        if ceiling is not None:
            voice.place = ceiling - chance.choice((1, 2, 2, 2, 2, 3, 3, 4, 5))
        places = [voice.place]
        while len(places) < 4 and self._odds(voice.chords if len(places) == 1 else 0.5):
            step = chance.choice((1, 2, 2, 2, 2, 3, 3, 4, 5, 7))
            if max(places) - min(places) + step <= 9:
                places.append(min(places) - step if voice.place > 4 or ceiling is not None else max(places) + step)
        voice.floors.append(min(places))
        self._written.append(name := f"n{next(self._ids)}")
        extras = '<artic artic="stacc"/>' if self._odds(self._staccati) else ""
        if self._odds(0.12):
            extras += (
                f'<artic artic="{chance.choice(("acc", "ten", "stacciss", "stacciss", "marc", "dnbow", "upbow"))}"/>'
            )
        if self._odds(0.7):
            extras += "".join(self._syllable(verse) for verse in range(1, voice.verses + 1))
        if len(places) == 1:
            return self._note(voice, voice.place, f'xml:id="{name}" {timing}', extras)
        heads = "".join(self._note(voice, place) for place in places)
        return f'<chord xml:id="{name}" {timing}>{heads}{extras}</chord>'

    def _note(self, voice: _Voice, place: int, attributes: str = "", extras: str = "") -> str:
        octave, step = divmod(_CLEFS[voice.clef] + place, 7)
        if self._odds(self._accidentals):
            sign = self._chance.choice(["s", "f", "n"] * 8 + ["x", "ff"])
            bracket = 'enclose="paren"' if self._odds(0.05) else ""
            extras += f'<accid accid="{sign}" {bracket}/>'
        return f'<note {attributes} pname="{"cdefgab"[step]}" oct="{octave}">{extras}</note>'

    def _grace(self, voice: _Voice) -> str:
        slash = 'stem.mod="1slash"' if self._odds(0.5) else ""
        return self._note(voice, voice.place + 1, f'grace="acc" dur="{self._chance.choice((8, 16))}" {slash}')

    def _syllable(self, verse: int) -> str:
        joined = self._chance.choice(("", "", 'wordpos="i" con="d"', 'wordpos="t"'))
        return f'<verse n="{verse}"><syl {joined}>{syllable(self._chance)}</syl></verse>'

    def _remark(self, staff: int) -> None:
        """Slurs, dynamics, chord names and the rest of what is not ink."""
        chance = self._chance
        for at, name in enumerate(self._written):
            start = f'staff="{staff}" startid="#{name}"'
            if (later := self._written[at + 1 :]) and self._odds(0.15):
                kind = chance.choice(("slur", "slur", "slur", "tie", 'hairpin form="cres"', 'hairpin form="dim"'))
                end = later[0] if kind == "tie" else chance.choice(later)
                self._attached.append(f'<{kind} {start} endid="#{end}"/>')
            if self._odds(self._remarks):
                start += f' place="{chance.choice(("above", "below"))}"'
                chord = chance.choice("ABCDEFG") + chance.choice(("", "m", "7", "b", "#m", "b7", "dim", "m6", "9"))
                remarks = (
                    f"<dynam {start}>{chance.choice(('p', 'pp', 'mf', 'f', 'ff', 'sfz', 'mp', 'fp'))}</dynam>",
                    f"<dir {start}>{chance.choice(_WORDS)}</dir>",
                    f'<harm staff="{staff}" startid="#{name}">{chord}</harm>',
                    f"<fing {start}>{chance.randint(1, 5)}</fing>",
                    f"<{chance.choice(('fermata', 'fermata', 'trill', 'mordent', 'turn', 'arpeg'))} {start}/>",
                    f'<pedal staff="{staff}" startid="#{name}" dir="{chance.choice(("down", "up"))}"/>',
                )
                self._attached += chance.choices(remarks, (3, 3, 3, 3, 2, 1))


def syllable(chance: Random) -> str:
    start = chance.choice([*"bcdfghjklmnprstvwy", "th", "sch", "br", "st", "qu", "", ""])
    text = start + chance.choice([*"aaeeioouüé", "ou", "ea", "ie"]) + chance.choice([*"nrstdlmg", "", "", "", "ght"])
    return (text.capitalize() if chance.random() < 0.15 else text) + chance.choice([*",.!;"] + [""] * 20)
