"""A seeded random sample of the sentences that hold a word, and a teacher's approvals of them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from ..base import (
    Context,
    Holds,
    InputError,
    Progress,
    Result,
    Row,
    counted,
    data_dir,
    fold,
    joined,
    quoted,
    require_between,
    require_choice,
    require_seed,
    say,
    silent,
)
from ..coding import UNREAD, CodedText
from ..files import Schema, fingerprint
from ..guard import PLACEHOLDER, in_classroom, is_label, is_sensitive, may_be_sexual
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from ..words import typed_words
from .built_in import open_or_explain
from .coding import coded
from .coverage import called
from .figures import SAMPLE_SIZE
from .mentions import plain
from .sampling import Request, added_up, tally
from .store import (
    WITHHELD,
    Corpus,
    Location,
    Mention,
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
# A passage is known by its fingerprint alone, so an approval holds in any corpus.
_APPROVALS = Schema(1, "CREATE TABLE IF NOT EXISTS approved (id TEXT PRIMARY KEY)")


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
    return with_approvals(passages_in(corpus, words, group, n, seed, codes, flagged, context))


def passages_in(
    name: str,
    words: str | Sequence[str] | None,
    group: str | None,
    n: int,
    seed: int,
    codes: bool,
    flagged: bool,
    context: Context,
) -> Result:
    """None is approved yet, so this may be cached."""
    require_between(say("The number of passages"), n, 1, MAX_PASSAGES)
    if not words and group is None:
        raise InputError("Give a word to look for, or a group.")
    words = typed_words(words, say("The word"), most=MAX_WORDS) if words else []
    require_seed(seed)
    if no_words := [word for word in words if not plain(word)]:
        raise InputError("{words} has no letter or digit to look for.", words=quoted(no_words[:1]))
    corpus, study = open_or_explain(name), load_study(context.study)
    sought, withheld, people = joined([quoted([word]) for word in words], say(" or ")), 0, []
    if group is None:
        [found] = holding(corpus.parts, as_words(words))
    else:
        require_choice(say("group"), group, groups := study.instrument(corpus.language).groups)
        people = as_people(groups[group], corpus.group_words)
        found, of_group, all_gone = holding(corpus.parts, as_words(words), people, WITHHELD)
        gone = list(map(common, of_group, all_gone))
        withheld = sum(map(len, gone))
        found = list(map(common, found, of_group) if words else map(np.setdiff1d, of_group, gone))
        mention = say("a mention of {group}", group=called(group, study))
        sought = say("{words} and {mention}", words=sought, mention=mention) if words else mention
    if flagged and not words:
        drawn = _as_coverage_draws(corpus, people, seed)
    else:
        drawn = _sample(corpus, found, max(n, SAMPLE_SIZE) if flagged else n, seed)
    sample = [(at, text) for at, text in map(checked, drawn) if text]
    verdicts = coded([text for _, text in sample], context) if codes or flagged else {}
    matches, said = sum(map(len, found)), {"corpus": corpus.name, "sought": sought}
    finding = say(
        "{corpus} has {sentences} with {sought}.", sentences=counted(matches, "sentence"), **said
    )
    if flagged:
        read = {
            fold(t): (at, t) for at, t in sample if t in verdicts and verdicts[t][1] is not None
        }
        sample = [(at, text) for at, text in read.values() if verdicts[text][1]]
        finding = say(
            "The coder flagged {flagged:,} of {sentences} from {corpus} with {sought}.",
            flagged=(matches := len(sample)),
            sentences=counted(len(read), "sentence"),
            **said,
        )
    sources = corpus.sources_of(at for at, _ in sample[:n])
    rows = [
        _row(at, text, sources[at]) | (_codes(verdicts.get(text)) if codes or flagged else {})
        for at, text in sample[:n]
    ]
    if len(rows) < matches:
        finding = joined([finding, say("Here are {shown:,}, drawn at random.", shown=len(rows))])
    provenance = {
        "corpus": corpus.name,
        "corpus_fingerprint": corpus.fingerprint,
        "language": corpus.language,
        "words": list(words),
        "group": group,
        "study": study.name,
        "seed": seed,
    }
    summary, notes = {"matches": matches, "withheld": withheld}, tuple(_notes(words, withheld))
    return Result(rows, summary, provenance, finding, notes, _COLUMNS, _HOLDS)


def _row(document: int, text: str, source: Location) -> Row:
    cells = {
        name.lower(): cell
        for name, cell in source.columns.items()
        if cell not in ("", PLACEHOLDER) and not may_be_sexual(cell)
    }
    own_id = next(filter(None, map(cells.get, _IDS)), "")
    labels = [
        c for n, c in cells.items() if n not in _IDS and (n in _NAMING_COLUMNS or is_label(c))
    ]
    about = " · ".join(labels) or f"{source.file}:{source.line}"
    sensitive = any(map(is_sensitive, (text, about, source.file, own_id)))
    values = (document, text, about, sensitive, False, fingerprint(text), *source[:2], own_id)
    return dict(zip(_COLUMNS, values, strict=True))


def _codes(verdict: tuple[CodedText, bool | None] | None) -> Row:
    if verdict is None or verdict[1] is None:
        return {"codes": [UNREAD], "evidence": {}}
    return {"codes": list(verdict[0].codes), "evidence": dict(verdict[0].evidence)}


def _notes(words: Sequence[str], withheld: int) -> Iterator[str]:
    if withheld:
        yield say(
            "Sentences on this group that were withheld, and so not searched: {withheld:,}.",
            withheld=withheld,
        )
    if any(map(may_be_sexual, words)):
        yield say("Sentences that may be sexual are not stored, so they cannot be found.")
    if in_classroom():
        yield say("In a classroom, a passage is hidden until the teacher approves it.")


def _as_coverage_draws(corpus: Corpus, people: list[Term], seed: int) -> list[Mention]:
    request = Request({"": people}, SAMPLE_SIZE, seed)
    tallies = (tally(at, part, request) for at, part in enumerate(corpus.parts))
    return added_up(tallies, SAMPLE_SIZE)[0][0].sample(corpus)


def _sample(corpus: Corpus, found: list[np.ndarray], n: int, seed: int) -> list[Mention]:
    """It does not depend on how the corpus is cut into parts."""
    starts = np.cumsum([0, *map(len, found)])
    drawn = np.random.default_rng(seed).choice(starts[-1], min(n, starts[-1]), replace=False)
    owners = np.searchsorted(starts, drawn, "right") - 1
    places = [found[part][at - starts[part]] for part, at in zip(owners, drawn, strict=True)]
    return corpus.sentences_at(owners, np.array(places, int))


def _approvals_path() -> Path:
    return data_dir() / "passages.sqlite"


def with_approvals(passages: Result) -> Result:
    """In a classroom, every other passage is sensitive."""
    approved = {each for (each,) in _APPROVALS.select(_approvals_path(), "SELECT id FROM approved")}
    unapproved = {"sensitive": True} if in_classroom() else {}
    return passages.with_rows(
        row | ({"approved": True} if row["id"] in approved else unapproved) for row in passages.rows
    )


def approve_passages(ids: Iterable[str], context: Context, *, approved: bool = True) -> None:
    """A teacher reads and passes each for a classroom, since news names real people."""
    if not context.policy.is_host:
        raise InputError("Only the teacher can approve a passage.")
    sql = (
        "INSERT OR IGNORE INTO approved VALUES (?)"
        if approved
        else "DELETE FROM approved WHERE id = ?"
    )
    with _APPROVALS.opened(_approvals_path()) as database:
        database.executemany(sql, ([each] for each in ids))
