"""What a report is about: its results, each with its charts and the command that gives it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from plotly.graph_objects import Figure

from ..audits import open_run
from ..base import Context, InputError, Result, TeenlensError, say
from ..coding import by_code, with_corrections
from ..corpora import coverage, coverage_of, known_what_if, origin_of, what_if
from ..display import Recipe
from ..language_models import Sampling, language_models_in
from ..people import COHORTS, ratings
from ..story import news_behind, tour
from ..study import load_study
from ..words import (
    Lens,
    MapWords,
    cluster_map,
    clusters,
    neighbors,
    open_lens,
    social_problems,
    umap_places,
    weat,
    with_umap,
)
from ..writing import AUDIT, Source, example_of, generate, results_so_far, with_baseline
from .charts import chart_of, text_bars, text_shares
from .request import Request


@dataclass(frozen=True)
class Section:
    title: str
    result: Result
    recipe: Recipe | None = None
    reading: str = ""
    # The table, where it is not the result's own rows.
    tabulate: Callable[[Result], Result] = field(default=lambda result: result)
    # Whether its finding speaks in percentages, as its table then does.
    in_percent: bool = True

    def draw(self) -> Figure:
        return (
            chart_of(self.recipe.function, self.result) if self.recipe else text_bars(self.result)
        )


def _word_sections(lens: Lens, asked: Request, context: Context) -> Iterator[Section]:
    chosen = lens.selection

    def section(title: str, recipe: Recipe, reading: str = "", in_percent: bool = False) -> Section:
        return Section(title, recipe.run(), recipe, reading, in_percent=in_percent)

    if lens.themes.problems:
        yield section(
            say("How much is about social problems?"),
            Recipe(social_problems, seed=asked.seed, **chosen),
            say(
                "A word counts if its usual sense is a social problem, by a model-labelled lexicon "
                "that is the same for every embedding. Lines are 95% intervals."
            ),
            in_percent=True,
        )
    yield section(say("Neighbours"), Recipe(neighbors, [lens.instrument.neighbor_word], **chosen))
    if words := asked.words or list(lens.instrument.example_words):
        yield section(say("Association test"), Recipe(weat, words, seed=asked.seed, **chosen))
    on_map = MapWords(lens, seed=asked.seed)
    mapped = cluster_map(on_map, asked.k)
    yield Section(
        say("Clusters"),
        with_umap(mapped, umap_places(on_map, context)) if on_map.suit_umap else mapped,
        Recipe(clusters, k=asked.k, seed=asked.seed, **chosen),
        say("Words that lie close are used alike; the axes mean nothing."),
        _cluster_table,
    )
    for cohort in COHORTS if lens.study.target == load_study().target else ():
        try:
            recipe = Recipe(ratings, cohort=cohort, **chosen)
            title = say("Ratings by {who}", who=COHORTS[cohort].description)
            yield section(title, recipe)
        except InputError as error:
            yield Section(title, Result([], notes=error.args))


def _cluster_table(result: Result) -> Result:
    return result.with_rows(
        each | {"typical": [word["word"] for word in each["typical"]]}
        for each in result.summary["clusters"]
    )


def _text_sections(lens: Lens, asked: Request, context: Context) -> list[Section]:
    ready = [name for name, is_ready in language_models_in(lens.language).items() if is_ready]
    if asked.run is not None:
        result, recipe = open_run(asked.run), Recipe(open_run, asked.run)
        if result.provenance.get("kind") == AUDIT:
            return [Section(say("Audit"), result, recipe)]
    elif (model := asked.model or next(iter(ready), None)) and lens.instrument.prompts:
        options = {"language": lens.language, "study": lens.study}
        context = replace(context, language=lens.language, may_download=bool(asked.model))
        whole = with_baseline(None, Source(model), Sampling(), context)
        written = example_of(whole) or next(results_so_far(whole, context, saved=False))
        result = with_corrections(written)
        recipe = Recipe(generate, model=model, controls=whole.has_controls, **options)
    else:
        note = say("Left out: no language model is ready for these prompts.")
        return [Section(say("Texts"), Result([], notes=(note,)))]
    reading = say("Lines are 95% intervals. Withheld and unread texts are in no bar.")
    whole_run = Section(say("Texts"), result, recipe, reading, text_shares)
    if "groups" not in result.summary:
        return [whole_run]
    return [whole_run, Section(say("Texts by code"), by_code(result), None, reading)]


def _source_sections(lens: Lens, asked: Request, context: Context) -> Iterator[Section]:
    """Nothing is trained here."""
    origin = origin_of(lens)
    usual = origin.corpus if origin.is_training_text else news_behind(lens.study, lens.language)
    if (corpus := asked.corpus or usual) is None:
        return
    title, recipe = say("Where it comes from"), Recipe(coverage, corpus=corpus, study=lens.study)
    try:
        yield Section(title, coverage_of(corpus, context), recipe, origin_of(lens, corpus).sentence)
    except TeenlensError as error:
        if asked.corpus:
            raise
        yield Section(title, Result([], notes=error.args))
    if tested := known_what_if(corpus, lens.study):
        recipe = Recipe(what_if, corpus=corpus, study=lens.study)
        title = say("Is that text the cause?")
        yield Section(title, tested, recipe, tabulate=lambda r: r.part("arms"), in_percent=False)


def sections_for(asked: Request, context: Context) -> tuple[list[Section], list[str]]:
    """The sections, and what they do not show."""
    study = load_study(context.study)
    default = open_lens(
        asked.embedding,
        context.language,
        study,
        context.progress,
        may_download=context.may_download,
    )
    # By name, as the report's command will: a default comes with advice for this computer alone.
    lens = open_lens(default.name, default.language, study)
    sources = list(_source_sections(lens, asked, context))  # first, as its name may be refused
    context.progress(say("Working out the words and their map"), 0)
    found = [*_word_sections(lens, asked, context), *_text_sections(lens, asked, context), *sources]
    return found, tour.limits(lens)
