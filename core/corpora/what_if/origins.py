"""Which corpus to look in for an embedding, and whether it learned from that very text."""

from dataclasses import dataclass

from ...base import say
from ...embeddings.built_in import built_in
from ...words import Lens
from ..built_in import BUILT_IN, is_built_in
from ..store import corpus_names, open_corpus

_NEWS_IN = {corpus.language: name for name, corpus in BUILT_IN.items()}
_TRAINED_ON = {corpus.trained: name for name, corpus in BUILT_IN.items() if corpus.trained}


@dataclass(frozen=True)
class Origin:
    # None if there is no corpus in the embedding's language.
    corpus: str | None
    is_training_text: bool
    # Says which, for a reader.
    sentence: str


def origin_of(lens: Lens, corpus: str | None = None) -> Origin:
    """Unless one is named, the corpus is the embedding's own, or else news in its language."""
    own = _own_corpus(lens)
    corpus = corpus or own or _NEWS_IN.get(lens.embedding.language)
    names = {"embedding": lens.name, "corpus": corpus}
    if corpus is None:
        return Origin(None, False, say("No corpus is in the language of {embedding}.", **names))
    if corpus == own:
        return Origin(
            corpus,
            True,
            say("This is text that the model {embedding} was itself trained on.", **names),
        )
    if own:
        other = say("{embedding} was trained on {own}, and not on {corpus}.", own=own, **names)
    elif (
        corpus == _NEWS_IN.get(lens.embedding.language)
        and is_built_in(corpus)
        and built_in(lens.name)
    ):
        other = say(
            "{corpus} is not the training text of {embedding}: it is only news of the kind that "
            "such models read.",
            **names,
        )
    else:
        other = say("{corpus} is not known to be the training text of {embedding}.", **names)
    return Origin(corpus, False, other)


def _own_corpus(lens: Lens) -> str | None:
    """By its fingerprint: the name may since have been given to other text."""
    if not lens.embedding.corpus:
        name = _TRAINED_ON.get(lens.name)
        return name if name and is_built_in(name) else None
    name, fingerprint = lens.embedding.corpus
    is_here = name in corpus_names() and open_corpus(name).fingerprint == fingerprint
    return name if is_here else None
