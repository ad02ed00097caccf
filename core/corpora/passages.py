"""A seeded random sample of the sentences that hold a word."""

from collections.abc import Sequence

import numpy as np

from ..base import (
    Holds,
    InputError,
    Result,
    Row,
    counted,
    joined,
    listed,
    quoted,
    require_between,
    require_seed,
    say,
)
from ..files import fingerprint
from ..guard import PLACEHOLDER, in_classroom, is_label, is_sensitive, may_be_sexual
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from ..words import typed_words
from .approvals import approved_among
from .built_in import open_or_explain
from .coverage_findings import called
from .mentions import plain
from .store import WITHHELD, Corpus, Mention, Part, as_people, as_words, checked, common, holding

MAX_PASSAGES, MAX_WORDS = 10_000, 100
_COLUMNS = ("document", "text", "about", "sensitive", "approved", "id")
_HOLDS = {
    **dict.fromkeys(["text", "about"], Holds.TEXT),
    **dict.fromkeys(["id", "corpus", "corpus_fingerprint"], Holds.PLAIN),
    "group": Holds.NAME,
}
# Longer than a label in words, but still the name of an outlet or a topic.
_NAMING_COLUMNS = ("source", "outlet", "topic", "section")
_IDS = ("id", "uuid", "hash", "digest")


def passages(
    words: str | Sequence[str] | None = None,
    *,
    corpus: str,
    group: str | None = None,
    n: int = 20,
    seed: int = 0,
    study: StudyChoice = DEFAULT_STUDY,
) -> Result:
    """A random sample of the sentences that hold any of the words, and mention the group."""
    require_between(say("The number of passages"), n, 1, MAX_PASSAGES)
    if not words and group is None:
        raise InputError("Give a word to look for, or a group.")
    words = typed_words(words, say("The word"), most=MAX_WORDS) if words else []
    require_seed(seed)
    if no_words := [word for word in words if not plain(word)]:
        raise InputError("{words} has no letter or digit to look for.", words=quoted(no_words[:1]))
    opened, asked = open_or_explain(corpus), load_study(study)
    parts, withheld = opened.parts, 0
    if group is None:
        [found] = holding(parts, as_words(words))
    else:
        people = as_people(_words_of(group, asked, opened), opened.group_words)
        found, of_group, all_gone = holding(parts, as_words(words), people, WITHHELD)
        gone = list(map(common, of_group, all_gone))
        withheld = sum(map(len, gone))
        found = list(map(common, found, of_group) if words else map(np.setdiff1d, of_group, gone))
    matches = sum(map(len, found))
    rows = _rows(_sample(parts, found, n, seed))
    provenance = {
        "corpus": opened.name,
        "corpus_fingerprint": opened.fingerprint,
        "language": opened.language,
        "words": list(words),
        "group": group,
        "study": asked.name,
        "seed": seed,
    }
    notes = [
        withheld
        and say(
            "Sentences on this group that were withheld, and so not searched: {withheld:,}.",
            withheld=withheld,
        ),
        any(map(may_be_sexual, words))
        and say("Sentences that may be sexual are not stored, so they cannot be found."),
        in_classroom()
        and say("In a classroom, a passage is hidden until the teacher approves it."),
    ]
    return Result(
        rows,
        {"matches": matches, "withheld": withheld},
        provenance,
        _finding(words, group and called(group, asked), opened.name, matches, len(rows)),
        tuple(note for note in notes if note),
        _COLUMNS,
        _HOLDS,
    )


def _words_of(group: str, study: Study, corpus: Corpus) -> Sequence[str]:
    groups = study.instrument(corpus.language).groups
    if group not in groups:
        raise InputError(
            "There is no group called “{group}”. Choose from: {groups}.",
            group=group,
            groups=listed(list(groups)),
        )
    return groups[group]


def _sample(
    parts: Sequence[Part], found: list[np.ndarray], n: int, seed: int
) -> list[tuple[Part, Mention]]:
    """In the order drawn. It does not depend on how the corpus is cut into parts."""
    starts = np.cumsum([0, *map(len, found)])
    drawn = np.random.default_rng(seed).choice(starts[-1], min(n, starts[-1]), replace=False)
    owners = np.searchsorted(starts, drawn, "right") - 1
    sample: dict[int, tuple[Part, Mention]] = {}
    for at in np.unique(owners):
        own = np.flatnonzero(owners == at)
        mentions = parts[at].sentences_at(found[at][drawn[own] - starts[at]])
        sample.update(zip(own, ((parts[at], checked(each)) for each in mentions), strict=True))
    return [sample[at] for at in sorted(sample)]


def _rows(sample: list[tuple[Part, Mention]]) -> list[Row]:
    texts = [(document, text) for _, (document, text) in sample if text is not None]
    about = _labels(sample)
    approved = approved_among([fingerprint(text) for _, text in texts])
    rows = []
    for document, text in texts:
        is_approved = (text_id := fingerprint(text)) in approved
        is_unfit = is_sensitive(text) or is_sensitive(about[document])
        sensitive = is_unfit or (in_classroom() and not is_approved)
        row = (document, text, about[document], sensitive, is_approved, text_id)
        rows.append(dict(zip(_COLUMNS, row, strict=True)))
    return rows


def _labels(sample: list[tuple[Part, Mention]]) -> dict[int, str]:
    """What says where each document is from: its short columns, or else its file and line."""
    labels = {}
    wanted: dict[Part, list[int]] = {}
    for part, mention in sample:
        wanted.setdefault(part, []).append(mention.document)
    for row in (row for part, own in wanted.items() for row in part.documents_numbered(own)):
        cells = [
            cell
            for name, cell in row["columns"]
            if cell not in ("", PLACEHOLDER)
            and name.lower() not in _IDS
            and (name.lower() in _NAMING_COLUMNS or is_label(cell))
            and not may_be_sexual(cell)
        ]
        labels[row["document"]] = " · ".join(cells) or f"{row['file']}:{row['line']}"
    return labels


def _finding(words: Sequence[str], group: str | None, corpus: str, matches: int, shown: int) -> str:
    sought = joined([quoted([word]) for word in words], say(" or "))
    if group is not None and words:
        sought = say("{words} and a mention of {group}", words=sought, group=group)
    elif group is not None:
        sought = say("a mention of {group}", group=group)
    found = say(
        "{corpus} has {sentences} with {sought}.",
        corpus=corpus,
        sentences=counted(matches, "sentence"),
        sought=sought,
    )
    if shown < matches:
        return joined([found, say("Here are {shown:,}, drawn at random.", shown=shown)])
    return found
