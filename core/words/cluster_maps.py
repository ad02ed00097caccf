"""A list of associated words, clustered and named."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Unpack

import numpy as np

from ..base import (
    Context,
    Holds,
    Result,
    Row,
    counted,
    fold,
    joined,
    listed,
    records,
    require_choice,
    say,
    silent,
    split_by,
    with_share,
)
from ..display import display_name
from ..stats import Clustering, cluster
from .association_setting import PAPER_ALPHA, PAPER_MIN_D
from .cluster_labels import GivenName, MapWord, as_label, cluster_labels, given_label
from .exclusive_words import Thresholds
from .judged_lists import ComparedLists, JudgedList, beside_baselines, other_groups, random_list
from .lens import Selection, open_lens
from .lookups import missing_from, notes_on_groups
from .map_layouts import Axis, MapWords, on_axes, pca_places, umap_places, with_umap
from .nearest_words import PAPER_LIST_LENGTH
from .word_tables import Word, marked_words, word_result

_TYPICAL_WORDS = 6
# Two for each of the paper's fewest clusters.
_FEWEST_TO_SEARCH_K = 10
_WEAK_SILHOUETTE = 0.25


class Cluster(NamedTuple):
    cluster: int
    label: str
    words: int
    share: float
    typical: list[Row]


def clusters_of(mapped: Result) -> list[Cluster]:
    return records(mapped.summary["clusters"], Cluster)


def words_in(mapped: Result, number: int) -> list[str]:
    return [each.word for each in records(mapped.rows, MapWord) if each.cluster == number]


def described_clusters(rows: Sequence[Row]) -> list[Row]:
    """`rows` have the most typical words first."""
    described = []
    for number, own in sorted(split_by(rows, "cluster").items()):
        typical = [word._asdict() for word in records(own[:_TYPICAL_WORDS], Word)]
        described.append(Cluster(number, own[0]["label"], len(own), len(own) / len(rows), typical))
    return [each._asdict() for each in described]


@lru_cache(maxsize=32)
def _clustering(words: MapWords, k: int | None) -> Clustering:
    rows = words.rows()
    if not rows or (k is None and len(rows) < _FEWEST_TO_SEARCH_K):
        return Clustering(np.zeros(len(rows), dtype=int), None, np.ones(len(rows)))
    return cluster(words.lens.embedding.raw(rows), k=k, seed=words.seed)


@lru_cache(maxsize=16)
def _compared(words: MapWords) -> ComparedLists | None:
    """An exclusive list is set beside the other groups' exclusive lists."""
    lens = words.lens
    if not (words.rows() and lens.themes.problems):
        return None
    if not words.exclusive:
        return beside_baselines(lens, words.target, words.n, words.seed)
    names = [words.target, *other_groups(lens, words.target)]
    rows = {name: replace(words, other_target=name).rows() for name in names}
    lists = [JudgedList.of(lens, name, own) for name, own in rows.items() if own]
    return ComparedLists(lens, [*lists, random_list(lens, words.n, words.seed)])


def share_on_map(words: MapWords) -> str:
    """In words. Empty if the study names no social problem."""
    if not (found := _compared(words)):
        return ""
    share = found.own.problems.share
    return found.after(
        say("Taken one by one, {share:.0%} of these words are about social problems.", share=share)
    )


def cluster_map(words: MapWords, k: int | None) -> Result:
    """The map in PCA, which takes no time; `with_umap` moves its words."""
    lens, rows, clustering = words.lens, words.rows(), _clustering(words, k)
    columns = (clustering.clusters + 1).tolist(), lens.themes_of(rows), pca_places(words).tolist()
    points = [
        MapWord(word, number, "", theme, x, y, sensitive)
        for (word, sensitive), number, theme, (x, y) in zip(
            marked_words(lens, rows), *columns, strict=True
        )
    ]
    typical_first = np.argsort(-clustering.typicality, kind="stable").tolist()
    members: dict[int, list[MapWord]] = {}
    for at in typical_first:
        members.setdefault(points[at].cluster, []).append(points[at])
    labels = cluster_labels(members)
    table = [each._replace(label=labels[each.cluster])._asdict() for each in points]
    groups = lens.study_groups(words.target) if words.exclusive else (lens.group(words.target),)
    found = _compared(words)
    summary = {
        "k": clustering.k,
        "silhouette": clustering.silhouette,
        "layout": "pca",
        **(found.summary | {"baselines": found.rows()[1:]} if found else {"social_problems": None}),
        "themes": lens.themes.problems,
        "clusters": described_clusters([table[at] for at in typical_first]),
        "missing": missing_from(*(group.lookup for group in groups)),
    }
    settings: Row = {"exclusive": words.exclusive, "n": words.n, "k": k, "seed": words.seed}
    settings |= {"target": words.target}
    on_share = [share_on_map(words), *found.notes] if found else []
    mapped = word_result(
        lens,
        table,
        summary,
        notes=[*on_share, *notes_on_groups(lens, *groups), *lens.themes.notes()],
        settings=settings | (vars(words.limits) if words.exclusive else {}),
        columns=MapWord._fields,
        holds={"layout": Holds.PLAIN, "axes": Holds.QUOTED, "label": Holds.QUOTED},
    )
    return replace(mapped, finding=map_finding(words, mapped))


@lru_cache(maxsize=16)
def _why_empty(words: MapWords) -> str:
    """Each filter is opened alone, to see which one keeps the words out."""
    opened = [
        (replace(words.limits, min_cosine=None), say("lower the least cosine")),
        (replace(words.limits, alpha=1), say("allow a larger p")),
        (replace(words.limits, min_d=0), say("lower the effect size")),
    ]
    if not (tried := [(limits, cure) for limits, cure in opened if limits != words.limits]):
        target = display_name(words.target)
        return say("No word is nearer to {target} than to the rest.", target=target)
    enough = [cure for limits, cure in tried if replace(words, n=1, limits=limits).rows()]
    cure = enough[0] if enough else listed([cure for _limits, cure in tried])
    return say("No word passes the filter. To widen it, {cure}.", cure=cure)


def map_finding(words: MapWords, mapped: Result, *, most: int = 10) -> str:
    """It names the `most` largest clusters."""
    if not (found := clusters_of(mapped)):
        return _why_empty(words)
    target = display_name(words.target)
    only = say("tied only to {target}", target=target)
    near = say("nearest to {target}", target=target)
    said = {
        "name": words.lens.name,
        "words": counted(len(mapped.rows), "word"),
        "tied": only if words.exclusive else near,
    }
    if (silhouette := mapped.summary["silhouette"]) is None:
        return say("{name} has {words} {tied}: too few to cluster.", **said)
    finding = say(
        "In {name}, the list of {words} {tied} falls into {clusters}: {kinds}.",
        clusters=counted(len(found), "cluster"),
        kinds=listed([with_share(each.label, each.share) for each in found], most=most),
        **said,
    )
    weak = say("They are weak, and overlap a lot (silhouette {value:.2f}).", value=silhouette)
    return joined([finding, weak]) if silhouette < _WEAK_SILHOUETTE else finding


def relabelled(words: MapWords, mapped: Result, names: Sequence[GivenName]) -> Result:
    """With the user's names on the clusters that hold the words which they were given to."""
    if not names:
        return mapped
    described = [
        each._replace(
            label=as_label(given_label(words_in(mapped, each.cluster), names)) or each.label
        )
        for each in clusters_of(mapped)
    ]
    labels = {each.cluster: each.label for each in described}
    renamed = replace(
        mapped,
        rows=[w._replace(label=labels[w.cluster])._asdict() for w in records(mapped.rows, MapWord)],
        summary=mapped.summary | {"clusters": [each._asdict() for each in described]},
    )
    return replace(renamed, finding=map_finding(words, renamed))


def find_words(mapped: Result, query: str) -> list[int]:
    """The places of the rows whose word holds the query: the word itself, then shorter ones."""
    if not (wanted := fold(query).strip()):
        return []
    words = {at: w for at, (w, _) in enumerate(records(mapped.rows, Word)) if wanted in fold(w)}
    return sorted(words, key=lambda at: (words[at] != query.strip(), len(words[at])))


def clusters(
    *,
    exclusive: bool = False,
    k: int | None = None,
    n: int = PAPER_LIST_LENGTH,
    min_d: float = PAPER_MIN_D,
    alpha: float = PAPER_ALPHA,
    min_cosine: float | None = None,
    target: str | None = None,
    layout: str = "umap",
    axes: Sequence[Axis] | None = None,
    seed: int = 0,
    **selection: Unpack[Selection],
) -> Result:
    """Cluster and map the most associated or the exclusive words; without `k`, by silhouette.

    A row has a `word`, its `cluster` and that cluster's `label`, its `theme`, and `x` and `y`.
    `axes` are two contrasts, each a pair of groups or word lists, which then give x and y. The
    summary has `k`, the `silhouette` and the `clusters`.
    """
    require_choice(say("layout"), layout, ("umap", "pca"))
    limits = Thresholds(min_d, alpha, min_cosine)
    words = MapWords(open_lens(**selection), exclusive, n, limits, seed, target)
    in_pca = cluster_map(words, k)
    if axes is not None:
        return on_axes(words, in_pca, axes)
    if layout == "pca" or not words.suit_umap:
        return in_pca
    context = Context(progress=selection.get("progress", silent))
    return with_umap(in_pca, umap_places(words, context))
