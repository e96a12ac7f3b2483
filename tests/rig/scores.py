"""Small scores, written out as MusicXML."""


def note(pitch, kind="quarter", extra="", first=""):
    """A pitch such as "F4", or None for a rest."""
    what = f"<pitch><step>{pitch[0]}</step><octave>{pitch[1]}</octave></pitch>" if pitch else "<rest/>"
    length = "" if "grace" in first else f"<duration>{ {'eighth': 1, 'quarter': 2, 'half': 4}[kind] }</duration>"
    return f"<note>{first}{what}{length}<type>{kind}</type>{extra}</note>"


def clef(sign, line, octave=0):
    signs = f"<sign>{sign}</sign><line>{line}</line><clef-octave-change>{octave}</clef-octave-change>"
    return f"<attributes><clef>{signs}</clef></attributes>"


def lyric(text):
    return f"<lyric><text>{text}</text></lyric>"


def score(*bars, title="Café Noir"):
    opening = "<attributes><divisions>2</divisions><key><fifths>2</fifths></key></attributes>" + clef("G", 2)
    measures = "".join(f'<measure number="{n + 1}">{opening * (not n)}{bar}</measure>\n' for n, bar in enumerate(bars))
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<score-partwise><movement-title>{title}</movement-title>\n'
        f'<part-list><score-part id="P"><part-name/></score-part></part-list><part id="P">{measures}</part>'
        "</score-partwise>"
    )


NEW_LINE, NEW_PAGE = '<print new-system="yes"/>', '<print new-page="yes"/>'
SCALE = "".join(note(pitch, "eighth") for pitch in ("E4", "F4", "G4", "A4", "B4", "C5"))
FIVE_LINES = score(SCALE, *[NEW_LINE + SCALE] * 4)
