"""People's own words for teenagers: clustered by how they feel, and placed on a model's map."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import numpy as np

from .. import guard
from ..base import Holds, InputError, Result, Row, counted, joined, listed, quoted, say
from ..files import on_disk
from ..stats import cluster
from ..words import WORD_COLUMNS, MapWords, described_clusters, place_on_map, word_result, word_rows
from . import lexicon as lexicons
from .cohorts import COHORTS, cohort_words
from .lexicon import Lexicon, as_looked_up

_DIMENSIONS = ("valence", "arousal", "dominance")
# Below 0.4 and above 0.6, on the lexicon's scale from 0 to 1.
_ENDS = (("unpleasant", "pleasant"), ("calm", "excited"), ("powerless", say("in control")))


def _label(centre: np.ndarray) -> str:
    marked = [
        say(ends[int(v > 0.5)]) for ends, v in zip(_ENDS, centre, strict=True) if abs(v - 0.5) > 0.1
    ]
    return joined(marked, ", ") or say("neutral")


def feeling_clusters(who: str, counts: Mapping[str, int], lexicon: Lexicon) -> Result:
    return _feeling_clusters(who, tuple(counts.items()), lexicon)


@lru_cache(maxsize=16)
def _feeling_clusters(who: str, counts: tuple[tuple[str, int], ...], lexicon: Lexicon) -> Result:
    given = Counter[str]()
    for word, count in counts:
        given[as_looked_up(word)] += count
    words = sorted((word for word in given if word in lexicon.scores), key=lambda w: (-given[w], w))
    missing = [word for word in given if word not in lexicon.scores]
    # Off zero, since a cosine silhouette needs every point to have a direction.
    scores = np.array([lexicon.scores[word] for word in words]).reshape(-1, 3).clip(min=1e-6)
    found = cluster(scores)
    labels = [_label(scores[found.clusters == at].mean(axis=0)) for at in range(found.k)]
    rows: list[Row] = [
        {
            "word": word,
            "people": given[word],
            "cluster": at + 1,
            "label": labels[at],
            **dict(zip(_DIMENSIONS, lexicon.scores[word], strict=True)),
            "sensitive": guard.is_sensitive(word),
        }
        for word, at in zip(words, found.clusters.tolist(), strict=True)
    ]
    described = described_clusters(rows)
    pleasant = int((scores[:, 0] > 0.5).sum())
    unknown = counted(len(missing), "word")
    lacks = say(
        "{name} lacks {words}: {missing}.",
        name=lexicon.name,
        words=unknown,
        missing=quoted(missing),
    )
    return Result(
        rows,
        {"k": found.k, "silhouette": found.silhouette, "clusters": described, "missing": missing},
        {"lexicon": lexicon.name},
        say(
            "Of {words} by {who}, {pleasant} are on the pleasant side; they fall into {clusters}.",
            words=counted(len(rows), "word"),
            who=who,
            pleasant=pleasant,
            clusters=counted(found.k, "cluster"),
        ),
        (lacks,) if missing else (),
        ("word", "people", "cluster", "label", *_DIMENSIONS, "sensitive"),
        holds=WORD_COLUMNS,
    )


def use_lexicon(upload: BinaryIO) -> None:
    with on_disk(upload) as path:
        lexicons.keep(lexicons.read_lexicon(path))


def feelings(
    cohort: str = "us", *, exclusive: bool = False, lexicon: str | Path | None = None
) -> Result:
    """A cohort's words, clustered by valence, arousal and dominance, as in the paper's Table 3.

    A row has a `word`, the `people` who gave it, its `cluster` and `label`, and its `valence`,
    `arousal` and `dominance`. The summary has `k`, the `clusters` and the `missing` words.
    """
    words = cohort_words(cohort, exclusive=exclusive)
    return feeling_clusters(COHORTS[cohort].description, words, lexicons.find(lexicon))


def words_on_map(words: MapWords, mapped: Result, given: Mapping[str, Mapping[str, int]]) -> Result:
    """Each group's words, placed among their nearest on a finished map of the model's own."""
    lens, on_map = words.lens, set(words.rows())
    if not on_map:
        raise InputError(
            "{name} has no such words to make a map of. Choose another embedding.", name=lens.name
        )
    rows, notes, overlaps = [], [], []
    for who, counts in given.items():
        lookup = lens.embedding.look_up(sorted(counts, key=lambda word: -counts[word]))
        x, y = place_on_map(words, mapped, lookup.rows)
        whose, people = [who] * len(x), [counts[match.typed] for match in lookup.matches]
        rows += word_rows(lens, lookup.rows, lookup.forms, who=whose, people=people, x=x, y=y)
        overlaps.append(
            say(
                "{on_map} of the {given} by {who}",
                on_map=len(on_map & set(lookup.rows)),
                given=len(x),
                who=who,
            )
        )
        if missing := quoted(lookup.missing, most=40):
            notes.append(
                say(
                    "{name} lacks these, by {who}: {missing}.",
                    name=lens.name,
                    who=who,
                    missing=missing,
                )
            )
    return word_result(
        lens,
        rows,
        {},
        finding=say(
            "Of people's own words, these are among the {n:,} that {name} chose: {overlaps}.",
            n=len(on_map),
            name=lens.name,
            overlaps=listed(overlaps),
        ),
        notes=notes,
        holds={"who": Holds.NAME},
        settings={"exclusive": words.exclusive},
    )
