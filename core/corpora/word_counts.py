"""How often a built-in corpus has each of the study's words, for where its text is not at hand."""

from collections.abc import Sequence

from ..base import Holds, Result, fold, joined, quoted, say
from ..files import Shipped
from ..study import Study
from .built_in import BUILT_IN, has_shipped_text
from .coverage import called, question
from .figures import ANY_SENTENCE, groups_of

# Its value has, for each word, a count for each group and then for any sentence; under "", all.
SHIPPED = Shipped("word-counts", ("guard.toml", "corpora/*.toml"))
_HOLDS = {"word": Holds.QUOTED, "group": Holds.NAME}


def known_counts(name: str, words: Sequence[str], group: str, study: Study) -> Result | None:
    """Of each group's sentences, those that hold each word. None if no word's are shipped."""
    language = BUILT_IN[name].language if has_shipped_text(name) else ""
    if not (language and (shipped := SHIPPED.find(name, question(language, study)))):
        return None
    counts, groups = shipped.value, [*groups_of(language, study), ANY_SENTENCE]
    if not (known := [word for word in words if fold(word) in counts]):
        return None
    rows = [
        {"word": word, "group": each, "sentences": n, "per_10k": 10_000 * n / max(total, 1)}
        for word in known
        for each, n, total in zip(groups, counts[fold(word)], counts[""], strict=True)
    ]
    at, first = groups.index(group), counts[fold(known[0])]
    finding = say(
        "In {corpus}, {word} is in {n:,} of the {total:,} sentences on {group} ({share:.2%}), and "
        "in {usual:.2%} of all sentences.",
        corpus=name,
        word=quoted(known[:1]),
        n=first[at],
        total=counts[""][at],
        group=called(group, study),
        share=first[at] / max(counts[""][at], 1),
        usual=first[-1] / counts[""][-1],
    )
    ahead = say("These figures were computed beforehand, and come with teenlens.")
    made = {"corpus": name, "study": study.name}
    return Result(rows, {}, made, joined([finding, ahead]), shipped.warnings, holds=_HOLDS)
