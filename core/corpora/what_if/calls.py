"""The experiment on an indexed corpus, and the figures that are kept of it."""

import json
import os
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from ...base import (
    Context,
    InputError,
    Progress,
    Result,
    WordList,
    cache_dir,
    fold,
    require_between,
    require_seed,
    say,
    silent,
)
from ...files import Shipped, fingerprint, lock, write_whole
from ...study import DEFAULT_STUDY, Study, StudyChoice, load_study
from ...words import Words, typed_words
from ..built_in import PREFIX, open_or_explain
from ..coding import coder_key, problems
from ..mentions import rules_fingerprint
from ..store import Corpus, corpus_names, open_corpus
from .arms import Mentions
from .experiment import SIZES, VERSION, Design, Figures, run_experiment
from .findings import result_of
from .training import for_training

SHIPPED = Shipped("what-if", ("coder/*", "guard.toml", "corpora/*.toml"), VERSION)
DEFAULT_SIZE = "quick"


def what_if(
    words: Words | None = None,
    *,
    corpus: str,
    size: str = DEFAULT_SIZE,
    seeds: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
) -> Result:
    """Train with and without the documents that tie the target to social problems, and say how
    much of the association they cause. The same call again resumes one that was stopped.

    The tested `words` are, unless given, those of the study's problem themes.
    """
    asked, corpus = load_study(study), corpus.removeprefix(PREFIX)
    is_usual = (words or None, size, seeds, seed) == (None, DEFAULT_SIZE, None, 0)
    if is_usual and corpus not in corpus_names() and (known := known_what_if(corpus, asked)):
        return known
    context = Context(asked, progress=progress)
    return result_of(figures_of(corpus, context, words, size, seeds, seed, threads), asked)


def run_what_if(corpus: str, context: Context) -> Result:
    return result_of(figures_of(corpus, context), load_study(context.study))


def figures_of(
    name: str,
    context: Context,
    words: Words | None = None,
    size: str = DEFAULT_SIZE,
    seeds: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Figures:
    if size not in SIZES:
        raise InputError(
            "There is no size called “{size}”. Choose from: {choices}.",
            size=size,
            choices=", ".join(SIZES),
        )
    seeds = SIZES[size].seeds if seeds is None else seeds
    threads = (os.cpu_count() or 1) if threads is None else threads
    require_between(say("The number of seeds"), seeds, 2, 100)
    require_between(say("The number of threads"), threads, 1, 1_024)
    require_seed(seed)
    require_seed(seed + seeds - 1)
    study, corpus = load_study(context.study), open_or_explain(name)
    groups, usual = _words_of(study, corpus.language)
    own = dict.fromkeys(typed_words(words, say("The word to test")), "") if words else None
    design = Design(groups, own or usual, SIZES[size], range(seed, seed + seeds))
    mentions, unread = _mentions(corpus, groups[study.target], usual, context.between(0, 0.05))
    training = context.between(0.05, 1).progress
    figures = run_experiment(for_training(corpus), mentions, design, threads, training) | {
        "format_version": VERSION,
        "asked": fingerprint(groups, design.tested),
        "language": corpus.language,
        "unread": unread,
        "withheld": corpus.withheld,
    }
    if not own:
        with lock(path := _latest(corpus, study)):
            write_whole(path, json.dumps(figures).encode())
    return figures


def known_what_if(corpus: str, study: StudyChoice = DEFAULT_STUDY) -> Result | None:
    """With no training: the last result on this computer, or else the one that is shipped."""
    asked = load_study(study)
    opened = open_corpus(corpus) if corpus in corpus_names() else None
    if opened and opened.language in asked.languages:
        with suppress(OSError, ValueError, KeyError, TypeError):
            return result_of(
                json.loads(_latest(opened, asked).read_bytes()) | {"corpus": corpus}, asked
            )
    for language in asked.languages:
        found = SHIPPED.find(corpus, *question(asked, language))
        if found and (not opened or opened.fingerprint == found.value["fingerprint"]):
            result = result_of(found.value, asked)
            note = say("These figures come with teenlens; they were not computed here.")
            return replace(result, notes=(*found.warnings, *result.notes, note))
    return None


def question(study: Study, language: str) -> tuple[object, ...]:
    """All in a study that shapes the figures."""
    return study.target, *_words_of(study, language), list(map(asdict, study.codes_in(language)))


def _latest(corpus: Corpus, study: Study) -> Path:
    asked = study.target, _words_of(study, corpus.language)
    coder = coder_key(corpus.language, Context(study, may_download=False))
    key = fingerprint(VERSION, corpus.content, asked, coder, rules_fingerprint())
    return cache_dir() / "what-if" / f"latest-{key}.json"


def _words_of(study: Study, language: str) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The groups, with the target first; and the theme of each word for a social problem."""
    instrument = study.instrument(language)
    groups = {name: list(instrument.groups[name]) for name in [study.target, *instrument.groups]}
    themes = [theme for theme in study.social_problems if theme in instrument.themes]
    return groups, {word: theme for theme in themes for word in instrument.themes[theme]}


def _mentions(
    corpus: Corpus, target: list[str], problem_words: dict[str, str], context: Context
) -> tuple[Mentions, int]:
    """The coder leaves out crime and rebellion, so a word of a problem theme is enough too.

    Return them with the number of sentences that the coder could not read.
    """
    found, listed = corpus.mentions(target), WordList(problem_words)
    kept = [(each.document, each.text) for each in found if each.text is not None]
    coded = problems([text for _, text in kept], corpus.language, context)
    sentences = Counter(document for document, _ in kept)
    tied = {
        document
        for (document, text), has_problem in zip(kept, coded, strict=True)
        if has_problem or listed.found_in(fold(text))
    }
    tied |= {each.document for each in found if each.text is None and each.document in sentences}
    return Mentions(sentences, frozenset(tied)), coded.count(None)
