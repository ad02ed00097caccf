"""Keys of ours and of a study as a reader would say them, and what each statistic means."""

from collections.abc import Iterable

from ..base import Message, _, say, translated
from ..guard import classroom_wording

TERMS = {
    "cosine": say("Cosine: 1 if two words are used alike, and near 0 if they are unrelated."),
    "d": say("Effect size d: how strongly a word leans toward one group. Over 0.8 is large."),
    "p": say("p: how often chance alone would give so strong a result."),
    "q": say("q: p, corrected for the many words that were tested."),
    "r": say("r, the correlation: 1 is full agreement, 0 none, and -1 the opposite."),
    "interval": say("95% interval, from low to high: the values that these data leave plausible."),
    "precision": say(
        "Precision: of the test texts that the coder marked, the share that it got right."
    ),
    "recall": say("Recall: of the test texts that it should have marked, the share that it found."),
    "kappa": say("Kappa: how far two codings agree. 1 is fully, and 0 no more than by chance."),
    "people_alpha": say("Alpha: the same as kappa, between any number of people."),
    "log_ratio": say("Log ratio: above 0, it is likelier for the target than for the others."),
    "percentile": say("Percentile: the share of common words that lean less."),
    "layout": say("UMAP and PCA are ways to draw many dimensions on a flat map."),
}
_COLUMNS = {"mean_cosine": "cosine", "weakest_d": "d", "low": "interval", "high": "interval"}


def wording(text: str) -> str:
    """A message in the reader's language, with a classroom's milder names for our own labels."""
    return classroom_wording(translated(text))


def display_name(key: str) -> str:
    """A key of the study file as a reader would say it: `older_adult` is "older adult"."""
    return key if isinstance(key, Message) else say(classroom_wording(key.replace("_", " ")))


def named(key: str) -> str:
    """A key, such as `older_adult`, in the reader's language."""
    return _(display_name(key))


def heading(column: str) -> str:
    statistic, _dash, group = column.partition("_")
    return f"{statistic} {named(group)}" if group and len(statistic) == 1 else named(column)


def meaning_of(column: str) -> str | None:
    """`d_adult` is a d, and `p_uncorrected` a p."""
    return TERMS.get(_COLUMNS.get(column, column)) or TERMS.get(column.partition("_")[0])


def meanings_of(columns: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(meaning_of, columns))))
