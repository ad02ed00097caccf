"""Getting and computing all that the tour and the lesson need, while there is a network."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ..base import (
    Context,
    Holds,
    Progress,
    Result,
    Row,
    TeenlensError,
    UnavailableError,
    joined,
    say,
    silent,
)
from ..coding import encoder_resource
from ..embeddings import default_embedding
from ..files import Resource
from ..inventory import resource_called
from ..language_models import Sampling, chat_models, default_model, language_model_resource
from ..people import lexicon_resource, teaching, trait_odds
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from ..words import MapWords, open_lens, social_problems, umap_places
from ..writing import Source, example_of, question, results_so_far, scored_words, with_baseline

# Its name, whether the tour fails without it, and the work, which says what it used.
Step = tuple[str, bool, Callable[[Context], str]]


def _fetched(resource: Resource, context: Context) -> str:
    resource.fetch(context)
    return resource.name


def _words(name: str | None, language: str, context: Context) -> str:
    fetching, context = context.between(0, 0.8), context.between(0.8, 1)
    name = _fetched(resource_called(name or default_embedding(language, fetching)), fetching)
    lens = open_lens(name, study=load_study(context.study))
    if lens.themes.problems:
        social_problems(**lens.selection)
    for words in (MapWords(lens), MapWords(lens, exclusive=True)):
        if words.suit_umap:
            umap_places(words, context)
    return name


def _texts(model: str | None, language: str, context: Context) -> str:
    resource = language_model_resource(model or default_model(language))
    model = _fetched(resource, context.between(0, 0.3))
    own = load_study(context.study).instrument(language)
    context = replace(context, language=language)
    writing, context = context.between(0.3, 0.9), context.between(0.9, 1)
    if own.prompts:
        asked_to_write = with_baseline(None, Source(model), Sampling(), writing)
        if example_of(asked_to_write):  # which lacks the texts that a class is set beside
            usual = [wordings[language] for wordings in teaching.usual_prompts().values()]
            asked_to_write = asked_to_write.only(usual)
        list(results_so_far(asked_to_write, writing, saved=False))
    if own.trait_prompt:
        asked = question(None, model, context)
        scored_words(asked, context)
        trait_odds(asked, context)
    return model


def _steps(study: Study, embedding: str | None, model: str | None) -> Iterator[Step]:
    yield say("the coder"), False, partial(_fetched, encoder_resource())
    for at, language in enumerate(study.languages):
        words, texts = (None, None) if at else (embedding, model)
        yield (
            say("words and maps ({language})", language=language),
            not at,
            partial(_words, words, language),
        )
        yield say("texts ({language})", language=language), not at, partial(_texts, texts, language)
    chat_model = language_model_resource(chat_models()[0])
    yield say("the lesson's chat model"), False, partial(_fetched, chat_model)
    yield say("the lesson's lexicon"), False, partial(_fetched, lexicon_resource())


def prepared(embedding: str | None, model: str | None, context: Context) -> Result:
    """One thing that cannot be had does not keep the rest from being prepared."""
    steps = list(_steps(load_study(context.study), embedding, model))
    rows: list[Row] = []
    notes: list[str] = []
    failures: list[str] = []
    for at, (what, needed, work) in enumerate(steps):
        try:
            used = work(context.between(at / len(steps), (at + 1) / len(steps)))
        except TeenlensError as error:
            used, failure = "", say("Not prepared: {what}. {error}", what=what, error=error)
            (failures if needed else notes).append(failure)
        rows.append({"what": what, "ready": bool(used), "model": used})
    if failures:
        raise UnavailableError(joined(failures))
    finding = (
        say("The tour and the lesson now run with no network, but for what the notes name.")
        if notes
        else say("The tour and the lesson now run with no network.")
    )
    holds = dict.fromkeys(["what", "model"], Holds.PLAIN)
    return Result(rows, {}, {}, finding, tuple(notes), holds=holds)


def prepare(
    *,
    embedding: str | None = None,
    model: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
) -> Result:
    """Download and compute all that the tour and the lesson need, for a room with no network.

    A row says `what` was prepared, whether it is `ready`, and with which `model`.
    """
    return prepared(embedding, model, Context(study, progress=progress))
