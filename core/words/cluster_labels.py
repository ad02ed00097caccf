"""Naming a cluster: by the theme that leads in it, by its typical words, or as the user did."""

from collections import Counter
from collections.abc import Collection, Sequence

from ..base import Row, joined, say
from ..display import display_name

_LEADING_SHARE = 0.25
_LEAD_OVER_SECOND = 1.5
_NAMING_WORDS = 3


def leading_theme(themes: Sequence[str | None]) -> str | None:
    """The theme of a quarter of the words or more, if half again as common as the next."""
    counts = Counter(filter(None, themes)).most_common(2)
    (theme, count), (_, second) = [*counts, (None, 0), (None, 0)][:2]
    return theme if count >= max(_LEADING_SHARE * len(themes), _LEAD_OVER_SECOND * second) else None


def label_of(rows: Sequence[Row]) -> str:
    """`rows` have the most typical words first."""
    if theme := leading_theme([row["theme"] for row in rows]):
        return display_name(theme)
    fit = dict.fromkeys(row["word"].lower() for row in rows if not row["sensitive"])
    return joined([*fit][:_NAMING_WORDS], " / ") or say("sensitive words")


def edited_label(
    words: Collection[str], edits: Sequence[tuple[str, Collection[str]]]
) -> str | None:
    """The latest label that was given to mostly these words, whatever their cluster's number."""
    for label, labelled in reversed(edits):
        if len({*words} & {*labelled}) > len({*words, *labelled}) / 2:
            return label
    return None
