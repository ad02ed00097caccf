"""Where the words of a map lie: by PCA, by UMAP, or on two axes that are contrasts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from importlib.metadata import version

import numpy as np

from ..base import Context, InputError, Result, listed, records, require_between, require_seed, say
from ..display import display_name
from ..embeddings import Key, Lookup
from ..files import cached_json, fingerprint
from ..stats import layout, lean, place_among
from . import shipped_maps
from .association_setting import compared_groups
from .cluster_labels import MapWord
from .exclusive_words import Thresholds, scan
from .lens import MAX_GROUP_WORDS, Lens, Words, typed_words
from .lookups import known, notes_on
from .nearest_words import PAPER_LIST_LENGTH, most_associated
from .word_tables import fit_to_show

MAX_MAP_WORDS = 4_000
# Its high end, then its low end. Each is the name of one of the study's groups, or words.
Axis = Sequence[Words]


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

    def unit(self) -> np.ndarray:
        return self.lens.unit(self.rows())

    @property
    def suit_umap(self) -> bool:
        return len(self.rows()) >= layout.FEWEST_FOR_UMAP


@lru_cache(maxsize=16)
def pca_places(words: MapWords) -> np.ndarray:
    return layout.pca(words.unit())


@lru_cache(maxsize=16)
def shipped_places(words: MapWords) -> np.ndarray | None:
    is_usual = words.seed == shipped_maps.SEED and words.suit_umap
    return shipped_maps.shipped_places(words.unit()) if is_usual else None


@lru_cache(maxsize=16)
def _borrowed_places(words: MapWords) -> np.ndarray | None:
    return shipped_maps.borrowed_places(words.unit())


def umap_places(words: MapWords, context: Context) -> np.ndarray:
    if (places := shipped_places(words)) is not None:
        return places
    step = say("Laying out the map (about two minutes, the first time on a computer)")
    context.progress(step, 0.5)
    recipe = [version("umap-learn"), layout.NEIGHBOURS, layout.EPOCHS]
    key = fingerprint(recipe, words.lens.embedding.fingerprint, words.rows(), words.seed)
    lay_out = partial(context.run_map, layout.umap, words.unit(), words.seed)
    return np.array(cached_json("maps", key, lambda: lay_out().tolist()))


def _moved(mapped: Result, places: np.ndarray, **summary: object) -> Result:
    moved = zip(mapped.rows, places.tolist(), strict=True)
    rows = [row | {"x": x, "y": y} for row, (x, y) in moved]
    return replace(mapped, rows=rows, summary=mapped.summary | summary)


def with_umap(mapped: Result, places: np.ndarray) -> Result:
    return _moved(mapped, places, layout="umap")


def until_umap(words: MapWords, in_pca: Result) -> Result:
    """The best map to look at while UMAP works on these words."""
    if (places := _borrowed_places(words)) is None:
        return in_pca
    note = say("For now, the places are borrowed from a map of much the same words.")
    return replace(with_umap(in_pca, places), notes=(*in_pca.notes, note))


def usual_axes(lens: Lens) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return lens.study.first_contrast(lens.language), lens.instrument.example_axis or ("", "")


def _end(lens: Lens, end: Words) -> tuple[str, Lookup]:
    if name := lens.group_called(end):
        return display_name(name), lens.group(name).lookup
    lookup = known(lens, typed_words(end, say("An end of an axis"), most=MAX_GROUP_WORDS))
    return listed(fit_to_show(lens, lookup), most=3), lookup


def _leans(lens: Lens, unit: np.ndarray, ends: Sequence[Sequence[str]]) -> np.ndarray:
    """A word's place is its mean cosine to the high end's words, less that to the low end's."""
    right, left, top, bottom = (lens.unit(lens.embedding.look_up(words).rows) for words in ends)
    return np.column_stack([lean(unit, right, left), lean(unit, top, bottom)])


def on_axes(words: MapWords, mapped: Result, axes: Sequence[Axis]) -> Result:
    if len(axes) != 2 or any(isinstance(axis, str) or len(axis) != 2 for axis in axes):
        raise InputError("Give two axes, each with two ends, such as teenager:adult and girl:boy.")
    lens, labels, lookups = words.lens, {}, []
    for name, axis in zip("xy", axes, strict=True):
        (high, high_words), (low, low_words) = (_end(lens, end) for end in axis)
        if set(high_words.rows) == set(low_words.rows):
            raise InputError(
                "Both ends of the {name} axis are “{high}”. Change one of them.",
                name=name,
                high=high,
            )
        labels[name] = [high, low]
        lookups += [high_words, low_words]
    ends = [lookup.forms for lookup in lookups]
    return replace(
        _moved(mapped, _leans(lens, words.unit(), ends), layout="axes", axes=labels),
        provenance=mapped.provenance | {"settings": mapped.provenance["settings"] | {"axes": ends}},
        notes=(*mapped.notes, *notes_on(lens, *lookups)),
    )


def place_on_map(words: MapWords, mapped: Result, rows: Sequence[Key]) -> list[list[float]]:
    """The x and the y of further words: where they lie on axes, or else among their neighbours."""
    unit = words.lens.unit(rows)
    if ends := mapped.provenance["settings"].get("axes"):
        return _leans(words.lens, unit, ends).T.tolist()
    places = np.array([(each.x, each.y) for each in records(mapped.rows, MapWord)])
    return place_among(unit, words.unit(), places).reshape(-1, 2).T.tolist()
