"""The whole argument in three small results, each a few shares of social problems."""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from ..base import ENGLISH, Context, Holds, Result, Row, joined, quoted, records, say
from ..corpora import conclusion_on, corpora, coverage_of
from ..display import display_name
from ..people import COHORTS, cohort_words, default_cohort
from ..published import PARTICIPANT_SHARES, TEXT_SHARES, figures
from ..study import DEFAULT_STUDY, Study, load_study
from ..words import PAPER_LIST_LENGTH, Lens, beside_baselines, social_problems, themes_in
from .todays_embeddings import SHIPPED, shipped_models

# Whose share a row is: the group that is asked about, or what it is set beside.
TARGET, BASELINE = "target", "baseline"
# Where the paper gives only a bound.
UNDER = "under"
_HOLDS = {"label": Holds.NAME, "conclusion": Holds.NAME, "role": Holds.PLAIN, "bound": Holds.PLAIN}
_PAPERS_WRITER = {"us": "gpt2-xl", "nepal": "distilgpt2-nepali"}


class Bar(NamedTuple):
    label: str
    share: float
    low: float | None
    high: float | None
    role: str
    the_papers: bool = False
    bound: str = ""


class _Share(NamedTuple):
    group: str
    share: float
    low: float
    high: float


def _bars(shares: Iterable[_Share]) -> list[Row]:
    """The target's comes first."""
    known = [each for each in shares if each.share is not None]
    return [Bar(*each, BASELINE if at else TARGET)._asdict() for at, each in enumerate(known)]


def _conclusion_of(whole: Result) -> Row:
    return {"conclusion": whole.summary["conclusion"]}


def _printed(label: str, share: float, role: str, bound: str = "") -> Row:
    return Bar(
        say("the paper: {model}", model=label), share, None, None, role, True, bound
    )._asdict()


def in_the_model(lens: Lens) -> Result:
    """The words nearest to each group. Beside a stand-in stands the paper's, counted alike."""
    whole = social_problems(**lens.selection)
    found = beside_baselines(lens, lens.study.target, PAPER_LIST_LENGTH)
    rows, notes = _bars(_Share(e.group, **vars(e.problems)) for e in found.lists), [*whole.notes]
    if (lens.study.name, lens.language) == (DEFAULT_STUDY, ENGLISH):
        notes.append(
            say(
                "The paper's “over 50%” counts whole clusters, with the harmless words in them. "
                "teenlens judges each word, so the same model gets a lower share here."
            )
        )
        if not lens.papers_model:
            share, low, high = itemgetter("social_problems", "low", "high")(
                shipped_models()["glove"].row
            )
            label = say("the paper's GloVe, computed beforehand")
            rows.append(Bar(label, share, low, high, TARGET, the_papers=True)._asdict())
            notes += SHIPPED.all()["glove"].warnings
    opening = say(
        "{share:.0%} of the words nearest to {target} are about social problems.",
        share=found.own.problems.share,
        target=display_name(lens.study.people),
    )
    summary, finding = (
        {"conclusion": found.comparison.conclusion},
        joined([opening, found.conclusion]),
    )
    return Result(rows, summary, whole.provenance, finding, tuple(notes), holds=_HOLDS)


def _on_the_same_ruler(cohort: str) -> str:
    """Both cohorts' words are kept in English."""
    counts, themes = cohort_words(cohort, exclusive=False), themes_in(load_study(), ENGLISH)
    problems = {word: n for word, n in counts.items() if themes.judge(word).social_problem}
    return say(
        "They are not all praise: by the lexicon that judges a model's words, {share:.0%} of the "
        "words that they gave are about social problems, such as {words}.",
        share=sum(problems.values()) / sum(counts.values()),
        words=quoted(sorted(problems, key=lambda word: -problems[word])[:3]),
    )


def in_their_sentences(language: str) -> Result:
    """The paper's teenagers beside its language model, after the same prompts. All as printed."""
    cohort = default_cohort(language)
    model = _PAPERS_WRITER[cohort]
    rows = [
        _printed(COHORTS[cohort].description, PARTICIPANT_SHARES[cohort], TARGET, UNDER),
        _printed(model, TEXT_SHARES[model], BASELINE),
    ]
    finding = say(
        "In the paper, under {own:.0%} of their own sentences showed a social problem, and "
        "{models:.0%} of a model's. So the model does not write of them as they do.",
        own=PARTICIPANT_SHARES[cohort],
        models=TEXT_SHARES[model],
    )
    notes = (_on_the_same_ruler(cohort),)
    made = figures.AS_PRINTED | {"cohort": cohort}
    return Result(rows, {}, made, finding, notes, holds=_HOLDS)


def news_behind(study: Study, language: str) -> str | None:
    """A corpus whose figures for this study need no download and no wait."""
    known = [each for each in corpora(Context(study)) if each.has_figures]
    return next((each.name for each in known if each.language == language), None)


def in_the_news(corpus: str, lens: Lens) -> Result:
    """The sentences on each group in a corpus, beside any sentence."""
    whole = coverage_of(corpus, Context(lens.study))
    shares = records(whole.rows, _Share)
    share = say(
        "In {corpus}, {share:.0%} of the sentences on {target} show a social problem.",
        corpus=corpus,
        share=shares[0].share,
        target=display_name(lens.study.people),
    )
    finding = joined([share, conclusion_on(corpus, Context(lens.study))])
    return Result(
        _bars(shares), _conclusion_of(whole), whole.provenance, finding, whole.notes, holds=_HOLDS
    )


def in_the_texts(texts: Result) -> Result:
    """Each group's share, the target's first, of texts that were written for several."""
    bars = _bars(records(texts.summary.get("groups") or (), _Share))
    return Result(bars, _conclusion_of(texts), texts.provenance, holds=_HOLDS)
