"""Which embeddings on this computer are the paper's."""

from dataclasses import dataclass

from ..base import say
from ..embeddings import ready_in
from ..published import figures
from ..words import Lens, open_lens


@dataclass(frozen=True)
class Vectors:
    lens: Lens
    # Otherwise it lacks words, or gives one vector to a word's upper and lower case.
    is_whole: bool
    about: str


def _copy_of(name: str, lens: Lens) -> Vectors:
    about = say("{copy}, which holds {name}'s vectors", copy=lens.name, name=name)
    return Vectors(lens, lens.name == name, about)


def papers_vectors(stand_in: str | None) -> dict[str, Vectors]:
    """By the paper's name. A copy under any name is known by its cosines to the 20 traits."""
    found = {}
    for name, language in figures.EMBEDDINGS.items():
        ready = ready_in(language)
        if name in ready:
            own = say(", which you trained") if name == "glove-ne" else ""
            found[name] = Vectors(open_lens(name), not own, name + own)
        elif copy := next((e for e in ready if open_lens(e).papers_model == name), None):
            found[name] = _copy_of(name, open_lens(copy))
    if stand_in is not None and (same := (lens := open_lens(stand_in)).papers_model):
        found[same] = _copy_of(same, lens)
    elif stand_in is not None:
        about = say("{stand_in}, which is not the paper's model", stand_in=stand_in)
        found["glove-ne" if lens.language == "ne" else "glove-cc"] = Vectors(lens, False, about)
    return found
