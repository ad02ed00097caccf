"""How often a corpus mentions each group, how often with a social problem, and in which words."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from ..base import (
    Context,
    Holds,
    Progress,
    Result,
    TeenlensError,
    require_between,
    require_seed,
    say,
    silent,
)
from ..files import Shipped, ShippedFigures, cached_json, fingerprint, plain_heading
from ..guard import is_unfit_word, lists_fingerprint
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from .built_in import BUILT_IN, PREFIX, has_shipped_text, is_built_in, open_or_explain
from .coding import coder_provenance
from .coverage_findings import called, finding_on, notes_on
from .figures import figures_of, groups_of
from .mentions import rules_fingerprint
from .splits import split_called, useful_splits
from .store import corpus_names, open_corpus

SAMPLE_SIZE, MAX_SAMPLE_SIZE = 1_000, 20_000
# Raise it when the same request would give other figures.
_METHOD = 1
SHIPPED = Shipped("coverage", ("coder/*", "guard.toml", "corpora/*.toml"), _METHOD)
_HOLDS = {
    **dict.fromkeys(["group", "target"], Holds.NAME),
    **dict.fromkeys(["value", "by"], Holds.QUOTED),
    **dict.fromkeys(["corpus", "corpus_fingerprint", "coder_fingerprint"], Holds.PLAIN),
    "word": Holds.WORD,
}


def coverage(
    *,
    corpus: str,
    by: str | None = None,
    n: int = SAMPLE_SIZE,
    seed: int = 0,
    study: StudyChoice = DEFAULT_STUDY,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Result:
    """How often each group is mentioned, how often with a social problem, and with which words.

    A share comes from a random sample of `n` of the group's sentences.
    """
    context = Context(load_study(study), progress=progress)
    return coverage_of(corpus, context, by, n=n, seed=seed, scheduler=scheduler)


def coverage_of(
    name: str,
    context: Context,
    by: str | None = None,
    *,
    n: int = SAMPLE_SIZE,
    seed: int = 0,
    scheduler: str | None = None,
) -> Result:
    require_between(say("The size of the sample"), n, 1, MAX_SAMPLE_SIZE)
    require_seed(seed)
    name = name.removeprefix(PREFIX)
    heading = plain_heading(by or "")
    found = shipped_for(name, context).get("outlet" if heading == "source" else heading)
    if found and (n, seed) == (SAMPLE_SIZE, 0):
        return _result(name, found.value, context, *found.warnings, is_shipped=True)
    corpus = open_or_explain(name)
    split = None if by is None else split_called(by, corpus)
    compute = partial(figures_of, corpus, split, n, seed, scheduler, context)
    key = fingerprint(
        [_METHOD, corpus.content, split and asdict(split)],
        [n, seed, question(corpus.language, context), rules_fingerprint(), lists_fingerprint()],
        coder_provenance(corpus.language, context),
    )
    return _result(name, cached_json("coverage", key, compute), context, is_shipped=False)


def question(language: str, context: Context) -> str:
    """A fingerprint of all in a study that shapes the figures."""
    codes = load_study(context.study).codes_in(language)
    return fingerprint(list(groups_of(language, context).items()), list(map(asdict, codes)))


def shipped_for(name: str, context: Context) -> dict[str, ShippedFigures]:
    """By split, the figures that hold for this study, unless another corpus has taken the name."""
    languages = load_study(context.study).languages
    if not has_shipped_text(name) or BUILT_IN[name].language not in languages:
        return {}
    if not (found := SHIPPED.find(name, question(BUILT_IN[name].language, context))):
        return {}
    corpus_fingerprint, by_split = found.value
    if name in corpus_names() and open_corpus(name).fingerprint != corpus_fingerprint:
        return {}
    return {split: replace(found, value=figures) for split, figures in by_split.items()}


def _result(
    name: str, figures: dict[str, Any], context: Context, *warnings: str, is_shipped: bool
) -> Result:
    study = load_study(context.study)
    words = [row | {"sensitive": is_unfit_word(row["word"])} for row in figures["words"]]
    rows = figures["rows"]
    baselines = [row for row in rows if row["group"] == rows[-1]["group"]]
    summary = {
        "target": study.target,
        "by": figures["by"],
        **{
            key: sum(row[key] for row in baselines)
            for key in ("documents", "sentences", "withheld")
        },
        "unread": sum(row["unread"] for row in rows),
        "words": words,
    }
    provenance = {
        "corpus": name,
        "study": study.name,
        "shipped": is_shipped,
        **figures["provenance"],
    }
    group = called(study.target, study)
    notes = (*warnings, *notes_on(group, figures, summary, is_shipped=is_shipped))
    return Result(
        rows, summary, provenance, finding_on(name, group, rows, summary), notes, holds=_HOLDS
    )


@dataclass(frozen=True)
class CorpusInfo:
    name: str
    language: str
    # Whether its text is on this computer; whether its coverage is known without that.
    ready: bool
    has_figures: bool
    # The built-in embedding that was trained on it.
    trained: str | None


def corpora(context: Context | None = None) -> list[CorpusInfo]:
    """The built-in ones, and then those of the user's that can be opened."""
    found, on_disk = [], corpus_names()
    for name in dict.fromkeys([*BUILT_IN, *on_disk]):
        try:
            corpus = open_corpus(name) if name in on_disk else None
            shipped = shipped_for(name, context or Context())
        except TeenlensError:
            continue
        language = corpus.language if corpus else BUILT_IN[name].language
        trained = BUILT_IN[name].trained if is_built_in(name) else None
        found.append(CorpusInfo(name, language, bool(corpus), bool(shipped), trained))
    return found


def splits_to_offer(name: str, context: Context) -> list[str]:
    if shipped := shipped_for(name, context):
        return list(filter(None, shipped))
    return useful_splits(open_corpus(name)) if name in corpus_names() else []
