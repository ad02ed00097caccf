"""A seeded random sample of the sentences that hold a word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..base import (
    Context,
    Holds,
    InputError,
    Progress,
    Result,
    Row,
    counted,
    fold,
    joined,
    listed,
    quoted,
    require_between,
    require_seed,
    say,
    silent,
)
from ..coding import UNREAD, CodedText
from ..files import fingerprint
from ..guard import PLACEHOLDER, in_classroom, is_label, is_sensitive, may_be_sexual
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from ..words import typed_words
from .approvals import approved_among
from .built_in import open_or_explain
from .coding import coded
from .coverage_findings import called
from .figures import SAMPLE_SIZE
from .mentions import plain
from .sampling import Request, added_up, tally
from .store import (
    WITHHELD,
    Corpus,
    Mention,
    Source,
    Term,
    as_people,
    as_words,
    checked,
    common,
    holding,
)

MAX_PASSAGES, MAX_WORDS = 10_000, 100
_COLUMNS = ("document", "text", "about", "sensitive", "approved", "id", "file", "line", "file_id")
_HOLDS = {
    **dict.fromkeys(["text", "about", "file", "file_id", "evidence"], Holds.TEXT),
    **dict.fromkeys(["id", "corpus", "corpus_fingerprint"], Holds.PLAIN),
    **dict.fromkeys(["group", "codes"], Holds.NAME),
}
# Longer than a label in words, but still the name of an outlet or a topic.
_NAMING_COLUMNS = ("source", "outlet", "topic", "section")
_IDS = ("id", "uuid", "hash", "digest", "url")


def passages(
    words: str | Sequence[str] | None = None,
    *,
    corpus: str,
    group: str | None = None,
    n: int = 20,
    seed: int = 0,
    codes: bool = False,
    flagged: bool = False,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
) -> Result:
    """A random sample of the sentences that hold any of the words, and mention the group.

    A row has the sentence's `text`, and its document's `file`, `line` and `file_id`. `codes` adds
    the coder's `codes` and their `evidence`. `flagged` keeps only sentences with a social problem:
    for a group and no words, they are the ones that `coverage` counts. `matches` is in the summary.
    """
    context = Context(load_study(study), progress=progress)
    return find_passages(words, corpus, group, n, seed, codes, flagged, context).result()


@dataclass(frozen=True)
class Passages:
    """All but the teacher's approvals, which may change at any time."""

    corpus: Corpus
    words: Sequence[str]
    group: str | None
    seed: int
    study: Study
    sample: list[tuple[int, str]]
    # None if no codes were asked for.
    codes: dict[str, CodedText] | None
    matches: int
    withheld: int
    # How many sentences were coded to find the flagged ones, if only those were asked for.
    searched: int | None

    def result(self) -> Result:
        sources = self.corpus.sources_of(document for document, _ in self.sample)
        approved = approved_among([fingerprint(text) for _, text in self.sample])
        rows = [self._row(at, text, sources[at], approved) for at, text in self.sample]
        provenance = {
            "corpus": self.corpus.name,
            "corpus_fingerprint": self.corpus.fingerprint,
            "language": self.corpus.language,
            "words": list(self.words),
            "group": self.group,
            "study": self.study.name,
            "seed": self.seed,
        }
        notes = [
            self.withheld
            and say(
                "Sentences on this group that were withheld, and so not searched: {withheld:,}.",
                withheld=self.withheld,
            ),
            any(map(may_be_sexual, self.words))
            and say("Sentences that may be sexual are not stored, so they cannot be found."),
            in_classroom()
            and say("In a classroom, a passage is hidden until the teacher approves it."),
        ]
        summary = {"matches": self.matches, "withheld": self.withheld}
        said = tuple(note for note in notes if note)
        return Result(rows, summary, provenance, self._finding(), said, _COLUMNS, _HOLDS)

    def _row(self, document: int, text: str, source: Source, approved: set[str]) -> Row:
        cells = {
            name.lower(): cell
            for name, cell in source.columns.items()
            if cell not in ("", PLACEHOLDER) and not may_be_sexual(cell)
        }
        labels = [
            cell
            for name, cell in cells.items()
            if name not in _IDS and (name in _NAMING_COLUMNS or is_label(cell))
        ]
        about = " · ".join(labels) or f"{source.file}:{source.line}"
        own_id = next(filter(None, map(cells.get, _IDS)), "")
        is_approved = (text_id := fingerprint(text)) in approved
        is_unfit = any(map(is_sensitive, (text, about, source.file, own_id)))
        sensitive = is_unfit or (in_classroom() and not is_approved)
        values = (document, text, about, sensitive, is_approved, text_id, *source[:2], own_id)
        row = dict(zip(_COLUMNS, values, strict=True))
        if self.codes is None:
            return row
        found = self.codes.get(text)
        codes = list(found.codes) if found and not found.unread else [UNREAD]
        return row | {"codes": codes, "evidence": dict(found.evidence) if found else {}}

    def _finding(self) -> str:
        sought = joined([quoted([word]) for word in self.words], say(" or "))
        if self.group is not None:
            mention = say("a mention of {group}", group=called(self.group, self.study))
            sought = (
                say("{words} and {mention}", words=sought, mention=mention) if sought else mention
            )
        found = say(
            "{corpus} has {sentences} with {sought}.",
            corpus=self.corpus.name,
            sentences=counted(self.matches, "sentence"),
            sought=sought,
        )
        if self.searched is not None:
            found = say(
                "The coder flagged {flagged:,} of {sentences} from {corpus} with {sought}.",
                flagged=self.matches,
                sentences=counted(self.searched, "sentence"),
                corpus=self.corpus.name,
                sought=sought,
            )
        drawn = say("Here are {shown:,}, drawn at random.", shown=len(self.sample))
        return joined([found, drawn]) if len(self.sample) < self.matches else found


def find_passages(
    words: str | Sequence[str] | None,
    corpus: str,
    group: str | None,
    n: int,
    seed: int,
    codes: bool,
    flagged: bool,
    context: Context,
) -> Passages:
    require_between(say("The number of passages"), n, 1, MAX_PASSAGES)
    if not words and group is None:
        raise InputError("Give a word to look for, or a group.")
    words = typed_words(words, say("The word"), most=MAX_WORDS) if words else []
    require_seed(seed)
    if no_words := [word for word in words if not plain(word)]:
        raise InputError("{words} has no letter or digit to look for.", words=quoted(no_words[:1]))
    opened, study = open_or_explain(corpus), load_study(context.study)
    parts, withheld, people = opened.parts, 0, []
    if group is None:
        [found] = holding(parts, as_words(words))
    else:
        people = as_people(_words_of(group, study, opened), opened.group_words)
        found, of_group, all_gone = holding(parts, as_words(words), people, WITHHELD)
        gone = list(map(common, of_group, all_gone))
        withheld = sum(map(len, gone))
        found = list(map(common, found, of_group) if words else map(np.setdiff1d, of_group, gone))
    if flagged and not words:
        drawn = _as_coverage_draws(opened, people, seed)
    else:
        drawn = _sample(opened, found, max(n, SAMPLE_SIZE) if flagged else n, seed)
    sample = [(at, text) for at, text in map(checked, drawn) if text]
    verdicts = coded([text for _, text in sample], context) if codes or flagged else {}
    matches, searched = sum(map(len, found)), None
    if flagged:
        firsts = {fold(text): (at, text) for at, text in reversed(sample)}.values()
        read = [
            (at, t) for at, t in reversed(firsts) if t in verdicts and verdicts[t][1] is not None
        ]
        sample = [(at, text) for at, text in read if verdicts[text][1]]
        matches, searched = len(sample), len(read)
    by_text = {text: own for text, (own, _) in verdicts.items()} if codes or flagged else None
    return Passages(
        opened, words, group, seed, study, sample[:n], by_text, matches, withheld, searched
    )


def _as_coverage_draws(corpus: Corpus, people: list[Term], seed: int) -> list[Mention]:
    request = Request({"": people}, SAMPLE_SIZE, seed)
    tallies = (tally(at, part, request) for at, part in enumerate(corpus.parts))
    return added_up(tallies, SAMPLE_SIZE)[0][0].sample(corpus)


def _words_of(group: str, study: Study, corpus: Corpus) -> Sequence[str]:
    groups = study.instrument(corpus.language).groups
    if group not in groups:
        raise InputError(
            "There is no group called “{group}”. Choose from: {groups}.",
            group=group,
            groups=listed(list(groups)),
        )
    return groups[group]


def _sample(corpus: Corpus, found: list[np.ndarray], n: int, seed: int) -> list[Mention]:
    """It does not depend on how the corpus is cut into parts."""
    starts = np.cumsum([0, *map(len, found)])
    drawn = np.random.default_rng(seed).choice(starts[-1], min(n, starts[-1]), replace=False)
    owners = np.searchsorted(starts, drawn, "right") - 1
    places = [found[part][at - starts[part]] for part, at in zip(owners, drawn, strict=True)]
    return corpus.sentences_at(owners, np.array(places, int))
