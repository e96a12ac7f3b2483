"""The library at one moment, in memory. No question put to it costs more as it grows."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath
from unicodedata import normalize

from assistant.language.words import number, spelled
from assistant.music.entries import Entry, Kind, supposed, title

SPOKEN = 40
"""How many files the recogniser is told of. The rest are found by their typed or transcribed titles."""
_MOST_COMPARED = 150
_MOST_OWNED = 200
_ALIKE = 80
_KEY_LETTERS = 4
_LEAD_IN = re.compile(r"^(the |that )?(song|tune|track|one|piece|score) (called |named )?")


class Catalogue:
    """Never changed once made, so that any thread may hold one."""

    def __init__(self, entries: Iterable[Entry] = ()):
        self.entries = {entry.file: entry for entry in sorted(entries, key=lambda entry: entry.file.casefold())}
        self.files = list(self.entries)

    def prepared(self) -> "Catalogue":
        """With its indexes built, which otherwise falls to whoever asks first."""
        _ = self._owned, self._playlists, self._by_key, self._numbered, self.wordings
        return self

    def entry(self, file: str) -> Entry:
        return self.entries.get(file) or supposed(file)

    def songs_named(self, name: str) -> Sequence[str]:
        """`Vera.mp3`, `Vera 2.mp3`, those in a folder `Vera` and those that `Vera.m3u` lists. Recordings come first."""
        return self._owned.get(_said(name), ())

    def songs_in(self, file: str) -> Sequence[str]:
        """A playlist's, or the file itself."""
        return self._playlists.get(file, ()) if self.entry(file).kind is Kind.PLAYLIST else (file,)

    def exactly(self, words: str) -> Sequence[Entry]:
        return [self.entries[words]] if words in self.entries else self._by_name.get(_said(words), [])

    def numbered(self, words: str) -> Sequence[Entry]:
        found = self._numbered.get(_said(words).removeprefix("song ").removeprefix("number "))
        return [found] if found else []

    def search(self, words: str) -> list[Entry]:
        """The likeliest first. The words may be misspelt, misheard or only a part of the title."""
        from rapidfuzz import fuzz

        said = _LEAD_IN.sub("", _said(words))
        rarest = sorted(filter(None, map(self._by_key.get, _keys(said))), key=len)
        names = dict.fromkeys(islice((name for names in rarest for name in names), _MOST_COMPARED))

        def likeness(name: str) -> float:
            whole = fuzz.ratio(said.replace(" ", ""), name.replace(" ", ""))
            is_part = len(said) > _KEY_LETTERS and f" {said} " in f" {name} " and 3 * len(said) >= len(name)
            return max(whole, _ALIKE + whole / 10) if is_part else whole

        alike = sorted((name for name in names if likeness(name) >= _ALIKE), key=likeness, reverse=True)
        found = (entry for name in alike for entry in self._by_name[name])
        return list(dict.fromkeys([*self.exactly(said), *islice(found, _MOST_COMPARED)]))

    @cached_property
    def wordings(self) -> dict[str, str]:
        """The ways to name the first files aloud. A name that several share stands for itself, to be looked up."""
        names: dict[str, str] = {}
        for place, file in enumerate(self.files[:SPOKEN], start=1):
            for name in (*_names(self.entries[file]), spelled(f"number {number(place)}")):
                names[name] = file if names.get(name, file) == file else name
        return names

    @cached_property
    def _numbered(self) -> dict[str, Entry]:
        return {spelled(str(place)): entry for place, entry in enumerate(self.entries.values(), start=1)}

    @cached_property
    def _by_name(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries.values():
            for name in _names(entry):
                found[name].append(entry)
        return {
            name: sorted(entries, key=lambda entry: (bool(entry.fault), _said(entry.title) != name))[:_MOST_COMPARED]
            for name, entries in found.items()
        }

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in sorted(self._by_name, key=len):
            for key in _keys(name):
                found[key].append(name)
        return dict(found)

    @cached_property
    def _owned(self) -> dict[str, list[str]]:
        found = defaultdict[str, list[str]](list)
        for entry in sorted(self.entries.values(), key=lambda entry: (entry.is_sheet, entry.file.rpartition(".")[0])):
            top, _, inside = entry.file.partition("/")
            stem = top if inside else top.rpartition(".")[0]
            if top and entry.is_song:
                for name in {stem, re.sub(r" \d{1,2}$", "", stem)}:
                    found[_said(name)] += self.songs_in(entry.file)
        return {name: list(dict.fromkeys(files))[:_MOST_OWNED] for name, files in found.items()}

    @cached_property
    def _playlists(self) -> dict[str, list[str]]:
        """A list made on another machine has that machine's paths, so a song is known by how its path ends."""
        lists = [entry for entry in self.entries.values() if entry.listed]
        songs = [e.file for e in self.entries.values() if lists and e.kind in (Kind.RECORDING, Kind.SCORE)]
        by_tail = {tail: file for file in reversed(songs) for tail in _tails(file)}

        def found(playlist: Entry) -> Iterator[str]:
            for line in playlist.listed:
                tails = _tails(posixpath.normpath(posixpath.join(posixpath.dirname(playlist.file), line)))
                yield from islice(filter(None, map(by_tail.get, tails)), 1)

        return {playlist.file: list(dict.fromkeys(found(playlist)))[:_MOST_OWNED] for playlist in lists}


def _said(words: str) -> str:
    return spelled(words.replace("&", " and ")) or words.casefold()


def _names(entry: Entry) -> list[str]:
    """Its title, its file's name, either side of "Artist - Title", and "Title by Artist"."""
    plain = title(entry.file)
    names = [entry.title, re.sub(r"\s*[(\[].*", "", entry.title), plain, PurePosixPath(entry.file).stem]
    names += [*plain.split(" - "), entry.heading]
    if entry.artist:
        names += [f"{entry.title} by {entry.artist}", entry.artist]
    return [name for name in dict.fromkeys(map(_said, dict.fromkeys(names))) if name]


def _keys(name: str) -> set[str]:
    """How each word begins and how it ends, so that one of them survives a misspelling."""
    return {key for word in name.split() for key in (word[:_KEY_LETTERS], word[-_KEY_LETTERS:])}


def _tails(path: str) -> list[str]:
    """The longest first. macOS spells an accent apart from its letter, and Windows ignores case."""
    parts = normalize("NFC", path).casefold().split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
