"""Coverage's figures, as plain values: they are cached, and shipped for the built-in corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from ..base import Context, InputError, Row, folded_words, part_of, say
from ..study import load_study
from .cluster import mapper
from .coding import coder_provenance, problems
from .estimates import log_odds, shares_and_gaps
from .mentions import forms_of, function_words, plain
from .splits import Split
from .store import Corpus, Mention, as_words, checked, holding

if TYPE_CHECKING:
    import pyarrow as pa

    from .tally import Cell

ANY_SENTENCE = "any_sentence"
MOST_WORDS = 15
# A word of fewer documents says more about one story than about a group.
_FEWEST_DOCUMENTS, _LEAST_Z = 3, 1.96

Groups = Mapping[str, Sequence[str]]


def groups_of(language: str, context: Context) -> Groups:
    """The target comes first."""
    study = load_study(context.study)
    groups = study.instrument(language).groups
    return {study.target: groups[study.target], **groups}


def figures_of(
    corpus: Corpus, split: Split | None, n: int, seed: int, scheduler: str | None, context: Context
) -> dict[str, Any]:
    from .tally import Request, Tally, tally

    groups = groups_of(corpus.language, context)
    values = split.commonest(corpus) if split else [""]
    if split and not values:
        raise InputError("No document has anything in the column “{name}”.", name=split.name)
    # However many values there are, at most twice as much is coded.
    size = min(n, -(-2 * n // len(values)))
    request = Request(groups, corpus.group_words, split, values, size, seed)
    with mapper(scheduler) as run:
        tasks = [(at, part, request) for at, part in enumerate(corpus.parts)]
        tallies = run(tally, tasks, say("Counting"), part_of(context.progress, 0, 0.05))
        whole = reduce(partial(Tally.plus, sample_size=size), tallies)

    samples = [[_sentences(corpus, cell) for cell in cells] for cells in whole.cells]
    texts = [text for own in samples for sample in own for _, text in sample if text is not None]
    verdicts = problems(texts, corpus.language, context.between(0.05, 1))
    by_text = dict(zip(texts, verdicts, strict=True))
    rows = [
        {"value": value, **row} if split else row
        for value, cells, own in zip(values, whole.cells, samples, strict=True)
        for row in _rows([*groups, ANY_SENTENCE], cells, own, by_text)
    ]
    unmarked = {
        word for own in groups.values() for word in own if plain(word) not in corpus.group_words
    }
    return {
        "rows": rows,
        "words": [] if whole.words is None else _distinctive(whole.words, groups, corpus),
        "by": split and split.name,
        "documents": corpus.documents,
        "unmarked": sorted(unmarked),
        "provenance": {
            "corpus_fingerprint": corpus.fingerprint,
            "language": corpus.language,
            "n": n,
            "seed": seed,
            **coder_provenance(corpus.language, context),
        },
    }


def _sentences(corpus: Corpus, cell: "Cell") -> list[Mention]:
    parts, places = cell.drawn["part"], cell.drawn["place"]
    return [
        checked(mention)
        for at in np.unique(parts)
        for mention in corpus.parts[at].sentences_at(places[parts == at])
    ]


def _rows(
    names: list[str],
    cells: list["Cell"],
    samples: list[list[Mention]],
    verdicts: Mapping[str, bool | None],
) -> list[Row]:
    read = [
        [
            (document, bool(verdicts[text]))
            for document, text in sample
            if text is not None and verdicts[text] is not None
        ]
        for sample in samples
    ]
    rows = []
    for name, cell, sample, coded, (share, gap) in zip(
        names, cells, samples, read, shares_and_gaps(read), strict=True
    ):
        kept = cell.sentences - cell.withheld
        rows.append(
            {
                "group": name,
                "sentences": cell.sentences,
                "documents": cell.documents,
                "per_10k": 10_000 * cell.sentences / max(cells[-1].sentences, 1),
                "withheld": cell.withheld,
                "coded": len(coded),
                "unread": len(sample) - len(coded),
                **(asdict(share) if share else dict.fromkeys(["share", "low", "high"])),
                "with_withheld": share and (share.share * kept + cell.withheld) / cell.sentences,
                "gap": gap and gap.share,
                "gap_low": gap and gap.low,
                "gap_high": gap and gap.high,
            }
        )
    return rows


def _distinctive(table: "pa.Table", groups: Groups, corpus: Corpus) -> list[Row]:
    """The groups' own words would head the lists, and are left out, as are function words."""
    unsaid = function_words() | {
        form
        for own in groups.values()
        for word in filter(None, map(plain, own))
        for forms in forms_of(word, of_people=True)
        for form in forms
    }
    table = table.sort_by("word")
    is_telling = [
        word not in unsaid and len(word) > 1 and not any(map(str.isdigit, word))
        for word in table["word"].to_pylist()
    ]
    if sum(is_telling) < 2:
        return []
    words, *columns = table.filter(is_telling).columns
    counts = np.array([column.to_numpy() for column in columns], float)
    return [
        {
            "group": group,
            "word": _as_written(words[at].as_py(), corpus),
            "z": float(scores[at]),
            "documents": int(own[at]),
        }
        for group, own, scores in zip(groups, counts, log_odds(counts), strict=True)
        for at in _strongest(np.where(own >= _FEWEST_DOCUMENTS, scores, 0))
    ]


def _strongest(scores: np.ndarray) -> list[int]:
    order = np.argsort(-scores, kind="stable")[:MOST_WORDS]
    return order[scores[order] >= _LEAST_Z].tolist()


def _as_written(word: str, corpus: Corpus) -> str:
    """Folding misspells Nepali, so the word is looked up in a few of its sentences."""
    if word.isascii():
        return word
    for part in corpus.parts:
        [[places]] = holding([part], as_words([word]))
        texts = [text or "" for _, text in part.sentences_at(places[:20])]
        spellings = [
            text[start:end].lower()
            for text in texts
            for found, start, end in folded_words(text)
            if found == word
        ]
        if spellings:
            return max(spellings, key=spellings.count)
    return word
