"""The words by which a file may be asked for, and the keys under which it is indexed."""

import re
from pathlib import PurePosixPath
from unicodedata import normalize

from assistant.language.words import spelled
from assistant.music.entries import Entry, title

_KEY_LETTERS = 4


def said(words: str) -> str:
    return spelled(words.replace("&", " and ")) or words.casefold()


def names_of(entry: Entry) -> list[str]:
    """Its title, its file's name, either side of "Artist - Title", and "Title by Artist"."""
    plain = title(entry.file)
    names = [entry.title, re.sub(r"\s*[(\[].*", "", entry.title), plain, PurePosixPath(entry.file).stem]
    names += [*plain.split(" - "), entry.heading]
    if entry.artist:
        names += [f"{entry.title} by {entry.artist}", entry.artist]
    return [name for name in dict.fromkeys(map(said, dict.fromkeys(names))) if name]


def keys_of(entry: Entry) -> set[str]:
    names = names_of(entry)
    keys = {file_key(entry.file), *map(name_key, names), *word_keys(" ".join(names))}
    top, _, inside = entry.file.partition("/")
    if top and entry.is_song:
        stem = top if inside else top.rpartition(".")[0]
        keys |= {owner_key(stem), owner_key(re.sub(r" \d{1,2}$", "", stem))}
    return keys


def name_key(name: str) -> str:
    return f"={name}"


def owner_key(player: str) -> str:
    """For `Vera.mp3`, `Vera 2.mp3`, `Vera.m3u` and all in a folder `Vera`."""
    return f"@{said(player)}"


def file_key(path: str) -> str:
    return f"/{path_parts(path)[-1]}"


def word_keys(name: str) -> set[str]:
    """How each word begins and how it ends, so that one of them survives a misspelling."""
    return {key for word in name.split() for key in (word[:_KEY_LETTERS], word[-_KEY_LETTERS:])}


def path_parts(path: str) -> list[str]:
    """macOS spells an accent apart from its letter, and Windows ignores case."""
    return normalize("NFC", path).casefold().split("/")
