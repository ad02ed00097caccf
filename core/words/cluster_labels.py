"""Naming clusters: by what is true of each, or as the user did."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from .. import guard
from ..base import joined, say
from ..display import display_name
from ..embeddings import is_refused

LONGEST_NAME = 80
# Of a cluster's words, for their theme to name it, and to be mentioned in a mixed one's name.
_MOST, _A_GOOD_PART = 1 / 2, 1 / 3
_EXAMPLES = 2
# The names of our own themes and of the paper's clusters hold these, so a user's may too.
_OUR_OWN_TERMS = re.compile(r"(?i)\bsex(?:ual(?:ization|isation)?)?\b")


class MapWord(NamedTuple):
    word: str
    cluster: int
    label: str
    theme: str | None
    x: float
    y: float
    sensitive: bool


class GivenName(NamedTuple):
    """A user's name, with the words that it was given to. An empty one takes a name back."""

    name: str
    # As digests, so that a browser can keep them though some words are hidden from it.
    members: Collection[int]

    def fits(self, members: Collection[int]) -> bool:
        """Whether they are mostly the same words, whatever their cluster's number."""
        return len({*members} & {*self.members}) > len({*members, *self.members}) / 2


def digests(words: Iterable[str]) -> list[int]:
    return sorted({crc32(word.encode(errors="replace")) for word in words})


def _name_and_examples(words: Sequence[MapWord]) -> tuple[str, str]:
    """The examples are of the largest part, which is often the words that have no theme."""
    ((theme, count),) = Counter(each.theme for each in words).most_common(1)
    fit = dict.fromkeys(w.word.lower() for w in words if w.theme == theme and not w.sensitive)
    examples = " / ".join([*fit][:_EXAMPLES])
    if theme and count > _MOST * len(words):
        return display_name(theme), examples
    if theme and count >= _A_GOOD_PART * len(words):
        return say("mixed, partly {theme}", theme=display_name(theme)), examples
    return (joined([say("mixed"), examples], ": ") if examples else say("mixed")), ""


def cluster_labels(members: Mapping[int, Sequence[MapWord]]) -> dict[int, str]:
    """Each cluster's words come with the most typical first. No two get the same name."""
    found = {number: _name_and_examples(words) for number, words in members.items()}
    uses, labels = Counter(name for name, _ in found.values()), dict[int, str]()
    for number, (name, examples) in sorted(found.items()):
        label = joined([name, examples], ": ") if uses[name] > 1 and examples else name
        labels[number] = joined([label, f"({number})"]) if label in labels.values() else label
    return labels


def given_label(words: Iterable[str], names: Sequence[GivenName]) -> str:
    """The latest name that fits."""
    members = digests(words)
    return next((each.name for each in reversed(names) if each.fits(members)), "")


def as_label(name: str) -> str:
    """A name whose only sensitive words are our own terms is shown as our names are."""
    rest = _OUR_OWN_TERMS.sub("", name)
    is_fit = not ("{" in name or is_refused(name) or guard.is_sensitive(rest))
    return say(name) if rest != name and is_fit and guard.masked(rest) == rest else name
