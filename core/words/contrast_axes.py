"""A map whose two axes are contrasts, such as teenager against adult and girl against boy."""

from collections.abc import Sequence
from dataclasses import replace

from ..base import InputError, Result, listed, say
from ..display import display_name
from ..embeddings import Lookup
from ..stats import lean
from .lens import MAX_GROUP_WORDS, Lens, Words, typed_words

# Its high end, then its low end. Each is the name of one of the study's groups, or words.
Axis = Sequence[Words]


def usual_axes(lens: Lens) -> tuple[tuple[str, ...], tuple[str, ...]]:
    first = lens.study.first_contrast(lens.language)
    return first, lens.instrument.example_axis or ("", "")


def _end(lens: Lens, end: Words) -> tuple[str, Lookup]:
    if isinstance(end, str) and (name := end.strip().replace(" ", "_")) in lens.instrument.groups:
        return display_name(name), lens.group(name).lookup
    lookup = lens.known(typed_words(end, say("An end of an axis"), most=MAX_GROUP_WORDS))
    return listed(lens.fit_to_show(lookup), most=3), lookup


def on_axes(lens: Lens, rows: Sequence[int], mapped: Result, axes: Sequence[Axis]) -> Result:
    """A word's place is its mean cosine to the high end's words, less that to the low end's."""
    if len(axes) != 2 or any(isinstance(axis, str) or len(axis) != 2 for axis in axes):
        raise InputError("Give two axes, each with two ends, such as teenager:adult and girl:boy.")
    places, labels, lookups = {}, {}, []
    for name, axis in zip("xy", axes, strict=True):
        (high, high_words), (low, low_words) = (_end(lens, end) for end in axis)
        if set(high_words.rows) == set(low_words.rows):
            raise InputError(
                "Both ends of the {name} axis are “{high}”. Change one of them.",
                name=name,
                high=high,
            )
        ends = (lens.unit(high_words.rows), lens.unit(low_words.rows))
        places[name], labels[name] = lean(lens.unit(rows), *ends).tolist(), [high, low]
        lookups += [high_words, low_words]
    settings = mapped.provenance["settings"] | {"axes": [lookup.forms for lookup in lookups]}
    return replace(
        mapped,
        rows=[row | {k: v[at] for k, v in places.items()} for at, row in enumerate(mapped.rows)],
        summary=mapped.summary | {"layout": "axes", "axes": labels},
        provenance=mapped.provenance | {"settings": settings},
        notes=(*mapped.notes, *lens.notes_on(*lookups)),
    )
