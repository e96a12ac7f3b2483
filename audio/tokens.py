"""The pieces of words in which a transcriber writes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

START, END = 1, 2
_PUNCTUATION = re.compile(r"\s*[,.?!:-]")


class Tokens:
    """A tokenizer, and each token in the plain form in which a grammar spells: lower case, punctuation as a space."""

    def __init__(self, path: Path):
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(path).compile()
        self._plain: dict[int, str] = {}
        self._spelling: dict[str, list[int]] = defaultdict(list)
        for written, token in sorted(self._tokenizer.get_vocab().items()):
            text = written.replace("\N{LOWER ONE EIGHTH BLOCK}", " ").lower()
            self._plain[token] = " " if _PUNCTUATION.fullmatch(text) else text
            self._spelling[self._plain[token]].append(token)

    def of(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(tokens)

    def plain(self, token: int) -> str:
        return self._plain[token]

    def spelling(self, plain: str) -> Sequence[int]:
        """The tokens that have this plain form."""
        return self._spelling.get(plain, ())
