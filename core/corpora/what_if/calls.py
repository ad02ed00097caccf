"""The experiment on an indexed corpus, and the figures that are kept of it."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from ...base import (
    Context,
    Progress,
    Result,
    UnavailableError,
    cache_dir,
    require_between,
    require_choice,
    require_seed,
    say,
    silent,
)
from ...files import Shipped, fingerprint, lock, write_whole
from ...study import DEFAULT_STUDY, Study, StudyChoice, load_study
from ...words import Words, typed_words
from ..built_in import PREFIX, has_shipped_text, open_or_explain
from ..coding import coder_provenance
from ..figures import groups_of
from ..mentions import rules_fingerprint
from ..store import Corpus, corpus_names, open_corpus
from ..stored import as_json, from_json
from .experiment import SIZES, VERSION, Design, Figures, run_experiment
from .findings import result_of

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

    The tested `words` are, unless given, those of the study's problem themes. The summary has the
    `conclusion` ("caused", "not_shown" or "no_association"), the `association` with its `p`, the
    `share` of it that the `tied` documents cause, and each of the `arms` and `themes`. A row has an
    `arm`, a `word`, its effect size `d` from `low` to `high`, and the `baseline` of ordinary words.
    """
    asked, corpus = load_study(study), corpus.removeprefix(PREFIX)
    is_usual = (words or None, size, seeds, seed) == (None, DEFAULT_SIZE, None, 0)
    if is_usual and corpus not in corpus_names() and (known := known_what_if(corpus, asked)):
        return known
    context = Context(asked, progress=progress)
    return result_of(corpus, figures_of(corpus, context, words, size, seeds, seed, threads), asked)


def run_what_if(corpus: str, context: Context) -> Result:
    return result_of(corpus, figures_of(corpus, context), load_study(context.study))


def figures_of(
    name: str,
    context: Context,
    words: Words | None = None,
    size: str = DEFAULT_SIZE,
    seeds: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Figures:
    require_choice(say("size"), size, SIZES)
    seeds = SIZES[size].seeds if seeds is None else seeds
    threads = (os.cpu_count() or 1) if threads is None else threads
    require_between(say("The number of seeds"), seeds, 2, 100)
    require_between(say("The number of threads"), threads, 1, 1_024)
    require_seed(seed)
    require_seed(seed + seeds - 1)
    study, corpus = load_study(context.study), open_or_explain(name)
    usual = problem_words(study, corpus.language)
    own = dict.fromkeys(typed_words(words, say("The word to test")), "") if words else None
    groups, every_seed = groups_of(corpus.language, study), range(seed, seed + seeds)
    design = Design(groups, own or usual, SIZES[size], every_seed, list(usual))
    figures = run_experiment(corpus, design, threads, context)
    if not own:
        with lock(path := _latest(corpus, study)):
            write_whole(path, json.dumps(as_json(figures)).encode())
    return figures


def known_what_if(corpus: str, study: StudyChoice = DEFAULT_STUDY) -> Result | None:
    """With no training: the last result on this computer, or else the one that is shipped."""
    asked = load_study(study)
    opened = open_corpus(corpus) if corpus in corpus_names() else None
    if opened and opened.language in asked.languages:
        with suppress(OSError, ValueError, KeyError, TypeError, UnavailableError):
            stored = json.loads(_latest(opened, asked).read_bytes())
            return result_of(corpus, from_json(Figures, stored), asked)
    for language in asked.languages if has_shipped_text(corpus) else ():
        if found := SHIPPED.find(corpus, *question(asked, language)):
            result = result_of(corpus, from_json(Figures, found.value), asked)
            note = say("These figures come with teenlens; they were not computed here.")
            return replace(result, notes=(*found.warnings, *result.notes, note))
    return None


def question(study: Study, language: str) -> tuple[object, ...]:
    """All in a study that shapes the figures."""
    codes = list(map(asdict, study.codes_in(language)))
    return study.target, groups_of(language, study), problem_words(study, language), codes


def _latest(corpus: Corpus, study: Study) -> Path:
    coder = coder_provenance(corpus.language, Context(study, may_download=False))
    asked = question(study, corpus.language)
    key = fingerprint(VERSION, corpus.content, asked, coder, rules_fingerprint())
    return cache_dir() / "what-if" / f"latest-{key}.json"


def problem_words(study: Study, language: str) -> dict[str, str]:
    """Each with its theme."""
    themes = study.instrument(language).themes
    return {word: theme for theme in study.social_problems for word in themes.get(theme, ())}
