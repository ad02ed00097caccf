"""A list of associated words, clustered, labelled and laid out as a map."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Unpack

import numpy as np

from ..base import (
    Context,
    Holds,
    InputError,
    Result,
    Row,
    counted,
    fold,
    joined,
    listed,
    require_between,
    require_seed,
    say,
    silent,
    split_by,
    with_share,
)
from ..display import display_name
from ..files import cached_json, fingerprint
from ..stats import Clustering, cluster
from ..stats import layout as layouts
from . import shipped_maps
from .association_tests import PAPER_ALPHA, PAPER_MIN_D, Thresholds, compared_groups, scan
from .baselines import Standing, standing
from .cluster_labels import edited_label, label_of
from .contrast_axes import Axis, on_axes
from .lens import Lens, Selection, missing_from, open_lens
from .nearest_words import PAPER_LIST_LENGTH, most_associated
from .tallies import other_groups, random_tally, tally

MAX_MAP_WORDS = 4_000
_TYPICAL_WORDS = 6
# Two for each of the paper's fewest clusters.
_FEWEST_TO_SEARCH_K = 10

# A label that the user gave, with the words that it was given to.
LabelEdit = tuple[str, Collection[str]]


@dataclass(frozen=True)
class MapWords:
    """Which words a map shows."""

    lens: Lens
    exclusive: bool = False
    n: int = PAPER_LIST_LENGTH
    limits: Thresholds = field(default_factory=Thresholds)
    seed: int = 0
    # In place of the study's.
    other_target: str | None = None

    @property
    def target(self) -> str:
        return self.other_target or self.lens.study.target

    def rows(self) -> list[int]:
        require_between(say("The number of words on a map"), self.n, 1, MAX_MAP_WORDS)
        require_seed(self.seed)
        if self.exclusive:
            groups = compared_groups(self.lens, target=self.target)
            return scan(self.lens, groups, self.n, self.limits, self.seed).rows
        return most_associated(self.lens, self.target, self.n)[0]

    @property
    def suit_umap(self) -> bool:
        return len(self.rows()) >= layouts.FEWEST_FOR_UMAP


@lru_cache(maxsize=16)
def shipped_places(words: MapWords) -> np.ndarray | None:
    if words.seed != shipped_maps.SEED or not words.suit_umap:
        return None
    return shipped_maps.shipped_places(words.lens.unit(words.rows()))


@lru_cache(maxsize=16)
def _borrowed_places(words: MapWords) -> np.ndarray | None:
    return shipped_maps.borrowed_places(words.lens.unit(words.rows()))


def until_umap(words: MapWords, in_pca: Result) -> Result:
    """The best map to look at while UMAP works on these words."""
    if (places := _borrowed_places(words)) is None:
        return in_pca
    note = say("For now, the places are borrowed from a map of much the same words.")
    return replace(with_umap(in_pca, places), notes=(*in_pca.notes, note))


def umap_places(words: MapWords, context: Context) -> np.ndarray:
    if (places := shipped_places(words)) is not None:
        return places
    step = say("Laying out the map (about two minutes, the first time on a computer)")
    context.progress(step, 0.5)
    rows = words.rows()
    recipe = [version("umap-learn"), layouts.NEIGHBOURS, layouts.EPOCHS]
    key = fingerprint(recipe, words.lens.embedding.fingerprint, rows, words.seed)
    unit = words.lens.unit(rows)
    lay_out = partial(context.run_map, layouts.umap, unit, words.seed)
    return np.array(cached_json("maps", key, lambda: lay_out().tolist()))


@lru_cache(maxsize=16)
def _pca_places(words: MapWords) -> np.ndarray:
    return layouts.pca(words.lens.unit(words.rows()))


@lru_cache(maxsize=32)
def _clustering(words: MapWords, k: int | None) -> Clustering:
    rows = words.rows()
    if k is None and len(rows) < _FEWEST_TO_SEARCH_K:
        return Clustering(np.zeros(len(rows), dtype=int), None, np.ones(len(rows)))
    return cluster(words.lens.embedding.raw(rows), k=k, seed=words.seed)


@lru_cache(maxsize=16)
def _standing(words: MapWords) -> Standing | None:
    """An exclusive list is set beside the other groups' exclusive lists."""
    lens, rows = words.lens, words.rows()
    if not (rows and lens.themes.problems):
        return None
    if not words.exclusive:
        return standing(lens, words.target, words.n, words.seed)
    lists = {g: replace(words, other_target=g).rows() for g in other_groups(lens, words.target)}
    others = [tally(group, lens.judged(own)) for group, own in lists.items() if own]
    random = random_tally(lens, words.n, words.seed)
    return Standing(lens, tally(words.target, lens.judged(rows)), [*others, random])


def _share_summary(words: MapWords) -> Row:
    found = _standing(words)
    return found.summary | {"baselines": found.rows()[1:]} if found else {"social_problems": None}


def _share_notes(words: MapWords) -> list[str]:
    """The share in a sentence comes first."""
    if not (found := _standing(words)):
        return []
    share = say(
        "Taken one by one, {share:.0%} of these words are about social problems, beside {beside}.",
        share=found.own.problems.share,
        beside=found.beside,
    )
    return [joined([share, found.conclusion]), *found.notes]


def described_clusters(rows: Sequence[Row]) -> list[Row]:
    """`rows` have the most typical words first."""
    return [
        {
            "cluster": number,
            "label": own[0]["label"],
            "words": len(own),
            "share": len(own) / len(rows),
            "typical": [
                {key: row[key] for key in ("word", "sensitive")} for row in own[:_TYPICAL_WORDS]
            ],
        }
        for number, own in sorted(split_by(rows, "cluster").items())
    ]


def cluster_map(words: MapWords, k: int | None) -> Result:
    """The map in PCA, which takes no time; `with_umap` moves its words."""
    lens, rows = words.lens, words.rows()
    clustering = _clustering(words, k if rows else None)
    places = _pca_places(words)
    numbers, themes = (clustering.clusters + 1).tolist(), lens.themes_of(rows)
    unnamed = lens.word_rows(
        rows,
        cluster=numbers,
        label=[""] * len(rows),
        theme=themes,
        x=places[:, 0].tolist(),
        y=places[:, 1].tolist(),
    )
    typical_first = np.argsort(-clustering.typicality, kind="stable")
    members = split_by([unnamed[i] for i in typical_first], "cluster")
    labels = {number: label_of(own) for number, own in members.items()}
    table = [row | {"label": labels[row["cluster"]]} for row in unnamed]
    described = described_clusters([table[i] for i in typical_first])
    groups = lens.study_groups(words.target) if words.exclusive else (lens.group(words.target),)
    summary = {
        "k": clustering.k,
        "silhouette": clustering.silhouette,
        "layout": "pca",
        **_share_summary(words),
        "clusters": described,
        "missing": missing_from(*(group.lookup for group in groups)),
    }
    settings = {"exclusive": words.exclusive, "n": words.n, "k": k, "seed": words.seed}
    return lens.result(
        table,
        summary,
        finding=map_finding(words, summary),
        notes=[*_share_notes(words), *lens.notes_on_groups(*groups), *lens.themes.notes()],
        settings=settings
        | {"target": words.target}
        | (vars(words.limits) if words.exclusive else {}),
        columns=("word", "cluster", "label", "theme", "x", "y", "sensitive"),
        holds={"layout": Holds.PLAIN, "axes": Holds.QUOTED, "label": Holds.QUOTED},
    )


def with_umap(result: Result, places: np.ndarray) -> Result:
    rows = [
        row | {"x": x, "y": y} for row, (x, y) in zip(result.rows, places.tolist(), strict=True)
    ]
    return replace(result, rows=rows, summary=result.summary | {"layout": "umap"})


@lru_cache(maxsize=16)
def _why_empty(words: MapWords) -> str:
    """Each filter is opened alone, to see which one keeps the words out."""
    cures: list[tuple[dict, str]] = [
        ({"min_cosine": None}, say("lower the least cosine")),
        ({"alpha": 1}, say("allow a larger p")),
        ({"min_d": 0}, say("lower the effect size")),
    ]
    opened = [(replace(words.limits, **change), cure) for change, cure in cures]
    tried = [(limits, cure) for limits, cure in opened if limits != words.limits]
    enough = [cure for limits, cure in tried if replace(words, n=1, limits=limits).rows()]
    if not tried:
        return say(
            "No word is nearer to {target} than to the rest.", target=display_name(words.target)
        )
    cure = enough[0] if enough else listed([cure for _limits, cure in tried])
    return say("No word passes the filter. To widen it, {cure}.", cure=cure)


def map_finding(words: MapWords, summary: dict, *, most: int = 10) -> str:
    """It names the `most` largest clusters."""
    if not summary["k"]:
        return _why_empty(words)
    count = sum(each["words"] for each in summary["clusters"])
    target = display_name(words.target)
    tied = (
        say("tied only to {target}", target=target)
        if words.exclusive
        else say("nearest to {target}", target=target)
    )
    if summary["k"] == 1:
        return say(
            "{name} has {words} {tied}: too few to cluster.",
            name=words.lens.name,
            words=counted(count, "word"),
            tied=tied,
        )
    kinds = [with_share(each["label"], each["share"]) for each in summary["clusters"]]
    return say(
        "In {name}, the list of {words} {tied} falls into {clusters}: {kinds}.",
        name=words.lens.name,
        words=counted(count, "word"),
        tied=tied,
        clusters=counted(summary["k"], "cluster"),
        kinds=listed(kinds, most=most),
    )


def relabelled(words: MapWords, result: Result, edits: Sequence[LabelEdit]) -> Result:
    """The result with the user's labels on the clusters that hold the words they were given to."""
    labels = {
        each["cluster"]: edited_label(words_in(result, each["cluster"]), edits) or each["label"]
        for each in result.summary["clusters"]
    }

    def labelled(rows: list[Row]) -> list[Row]:
        return [row | {"label": labels[row["cluster"]]} for row in rows]

    summary = result.summary | {"clusters": labelled(result.summary["clusters"])}
    return replace(
        result, rows=labelled(result.rows), summary=summary, finding=map_finding(words, summary)
    )


def find_words(result: Result, query: str) -> list[int]:
    """The places of the rows whose word holds the query: the word itself, then shorter ones."""
    if not (wanted := fold(query).strip()):
        return []
    words = {i: row["word"] for i, row in enumerate(result.rows) if wanted in fold(row["word"])}
    return sorted(words, key=lambda i: (words[i] != query.strip(), len(words[i])))


def words_in(result: Result, cluster_number: int) -> list[str]:
    return [row["word"] for row in result.rows if row["cluster"] == cluster_number]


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

    `axes` are two contrasts, each a pair of groups or word lists, which then give x and y.
    """
    if layout not in ("umap", "pca"):
        raise InputError(
            "There is no layout called “{layout}”. Choose from: umap, pca.", layout=layout
        )
    words = MapWords(
        open_lens(**selection), exclusive, n, Thresholds(min_d, alpha, min_cosine), seed, target
    )
    in_pca = cluster_map(words, k)
    if axes is not None:
        return on_axes(words.lens, words.rows(), in_pca, axes)
    if layout == "pca" or not words.suit_umap:
        return in_pca
    context = Context(progress=selection.get("progress", silent))
    return with_umap(in_pca, umap_places(words, context))
