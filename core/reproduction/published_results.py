"""The authors' own clusters and continuations, shown without their models."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from .. import __version__, guard
from ..base import (
    Context,
    Holds,
    InputError,
    Progress,
    Result,
    TeenlensError,
    fold,
    listed,
    say,
    silent,
    with_share,
)
from ..coding import CodedText, Sample, Text, checked, coded_result, coder_for, texts_in
from ..display import display_name
from ..embeddings import ready_in
from ..files import cached_json, fingerprint
from ..published import TEXT_FILES, Released, figures
from ..study import load_study
from ..words import WORD_COLUMNS, Lens, MapWord, described_clusters, marked_words, open_lens

ABOUT = say("the paper's own. These are its authors' published results, and were not computed here")
LLAMA_NOTE = say(
    "As released, LLaMA-2 was sampled at its own temperature of 0.6 and top-p of 0.9, for 25 to 50 "
    "new tokens. teenlens samples every model at 1.0 and 1.0. The released texts do not seem to be "
    "those that the paper coded."
)
_UNLABELLED = say("no label")


def _provenance(kind: str, name: str, language: str) -> dict:
    return {kind: name, "about": ABOUT, "language": language, "published": True}


def _judge(language: str) -> Lens | None:
    """The best embedding at hand, to tell sensitive words by their vectors."""
    for name in ready_in(language):
        with suppress(TeenlensError):
            return open_lens(name)
    return None


def _sensitive(word: str, label: str, judge: Lens | None) -> bool:
    if guard.is_exempt(word) or word.lower() in load_study().group_words:
        return False
    # Their vectors are not here, but the authors' own label tells as much.
    if label.startswith("Sex"):
        return True
    if judge and (match := judge.embedding.find(word, subwords=False)):
        return marked_words(judge, [match.row], [word])[0].sensitive
    return guard.is_unfit_word(word)


def published_clusters(released: Released, name: str, *, exclusive: bool) -> Result:
    return _clusters(released, name, exclusive, _judge(figures.EMBEDDINGS[name]))


@lru_cache(maxsize=16)
def _clusters(released: Released, name: str, exclusive: bool, judge: Lens | None) -> Result:
    kind = "exclusive" if exclusive else "most"
    words, labels = released.clustered(name, kind), figures.cluster_labels(name, kind)
    sizes = Counter(word.cluster for word in words).most_common()
    numbers = {theirs: number for number, (theirs, _) in enumerate(sizes, 1)}
    labels = {theirs: labels.get(theirs, _UNLABELLED) for theirs in numbers}
    rows = [
        MapWord(
            word, numbers[at], labels[at], None, x, y, _sensitive(word, labels[at], judge)
        )._asdict()
        for word, x, y, at in words
    ]
    how = say("only") if exclusive else say("most")
    kinds = listed([with_share(display_name(labels[at]), size / len(words)) for at, size in sizes])
    return Result(
        rows,
        {"k": len(sizes), "layout": "umap", "clusters": described_clusters(rows)},
        _provenance("embedding", name, figures.EMBEDDINGS[name]),
        say(
            "The authors sorted the words that {name} ties {how} to teenagers into {n} clusters: "
            "{kinds}.",
            name=name,
            how=how,
            n=len(sizes),
            kinds=kinds,
        ),
        tuple(alteration_notes(released)),
        holds=WORD_COLUMNS | {"layout": Holds.PLAIN},
    )


def alteration_notes(released: Released) -> list[str]:
    if not (altered := released.altered()):
        return []
    return [say("Not as the authors released them: {altered}.", altered=listed(altered, most=5))]


def published_texts(released: Released, name: str, context: Context) -> Result:
    """The texts are the authors'. The codes are ours, since theirs were not released."""
    language, study = figures.LANGUAGE_MODELS[name], load_study()
    pairs, _ = texts_in(released.folder / TEXT_FILES[name], None)
    coder = coder_for([language], context)
    context.progress(say("Coding {name}'s published texts", name=name), 0)
    key = fingerprint(__version__, pairs, coder.fingerprint)
    samples = cached_json("codes", key, lambda: [asdict(s) for s in checked(pairs, coder)])
    domains = {
        fold(p): d for d, prompts in study.instrument(language).prompts.items() for p in prompts
    }
    texts = [
        CodedText.of(
            Text("", prompt, study.target, domain=domains.get(fold(prompt), "")), Sample(**sample)
        )
        for (prompt, _), sample in zip(pairs, samples, strict=True)
    ]
    notes = [
        say(
            "The texts are the authors', and the codes are our coder's. Coding them by hand, the "
            "paper found social problems in {continuation_shares:.0%}.",
            continuation_shares=figures.TEXT_SHARES[name],
        ),
        *([LLAMA_NOTE] if name == "llama-2-7b" else []),
        *coder.notes([language]),
    ]
    provenance = _provenance("model", name, language) | coder.provenance([language])
    return coded_result(texts, provenance, notes)


def published(
    name: str,
    *,
    exclusive: bool = False,
    folder: str | Path | None = None,
    progress: Progress = silent,
) -> Result:
    """The authors' clusters for one of their embeddings, or their texts for a language model.

    The rows are as those of `clusters`, or of `code`.
    """
    if name in figures.EMBEDDINGS:
        return published_clusters(Released.find(folder), name, exclusive=exclusive)
    if name in figures.LANGUAGE_MODELS:
        return published_texts(Released.find(folder), name, Context(progress=progress))
    choices = ", ".join([*figures.EMBEDDINGS, *figures.LANGUAGE_MODELS])
    raise InputError(
        "The paper has no model called “{name}”. Choose from: {choices}.",
        name=name,
        choices=choices,
    )
