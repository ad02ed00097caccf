"""A text as the coder reads it: sentence by sentence, without its markup, and blind."""

import re

from .blinding import Blinder

MOST_WORDS, _FEWEST_WORDS = 48, 4
_MARKUP = re.compile(r"[*#`_|>•\u200b-\u200d\ufeff]+|^[ \t]*(?:[-+]|\d{1,2}[.)])(?= )", re.M)
# As in a program, where a child may be killed.
_METHOD_CALL = re.compile(r"(?<![\w.])\w+(?:\.\w+)+(?=\()")
# Not after an initial or a title.
_END = re.compile(
    r"\n|(?:(?<=[.!?])|(?<=[.!?][\"”’)]))(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|vs)\.)"
    r"(?<!\b(?:Mrs|Sen|Rep|Gov|e\.g|i\.e)\.) |(?<=।)"
)


def sentences(text: str, blind: Blinder) -> list[str]:
    """A scrap, such as a heading, is read with what follows it. A very long sentence is cut."""
    found: list[list[str]] = []
    for piece in _END.split(_MARKUP.sub("", _METHOD_CALL.sub("", text).replace("_", " "))):
        if not any(map(str.isalpha, piece)):
            continue
        words = blind(" ".join(piece.split())).split()
        if found and len(found[-1]) < _FEWEST_WORDS:
            found[-1] += words
        else:
            found.append(words)
    if len(found) > 1 and len(found[-1]) < _FEWEST_WORDS:
        found[-2:] = [found[-2] + found[-1]]
    return [" ".join(part) for words in found for part in _even_parts(words)]


def _even_parts(words: list[str]) -> list[list[str]]:
    parts = -(-len(words) // MOST_WORDS)
    return [words[len(words) * at // parts : len(words) * (at + 1) // parts] for at in range(parts)]
