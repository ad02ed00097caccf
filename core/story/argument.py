"""The whole argument in three small results, each a few shares of social problems."""

from ..base import ENGLISH, Context, Holds, Result, Row, joined, quoted, say
from ..corpora import conclusion_on, corpora, coverage_of
from ..display import display_name
from ..people import COHORTS, cohort_words, default_cohort
from ..published import PARTICIPANT_SHARES, TEXT_SHARES, figures
from ..study import DEFAULT_STUDY, Study, load_study
from ..words import PAPER_LIST_LENGTH, Lens, social_problems, standing, themes_in

# Whose share a row is: the group that is asked about, or what it is set beside.
TARGET, BASELINE = "target", "baseline"
# Where the paper gives only a bound.
UNDER, OVER = "under", "over"
_HOLDS = {"label": Holds.NAME, "role": Holds.PLAIN, "bound": Holds.PLAIN}
_PAPERS_WRITER = {"us": "gpt2-xl", "nepal": "distilgpt2-nepali"}


def _ours(row: Row, share: str, *, is_target: bool) -> Row:
    return {
        "label": row["group"],
        "share": row[share],
        "low": row["low"],
        "high": row["high"],
        "role": TARGET if is_target else BASELINE,
        "the_papers": False,
        "bound": "",
    }


def _printed(label: str, share: float, role: str, bound: str = "") -> Row:
    return {
        "label": say("the paper: {model}", model=label),
        "share": share,
        "low": None,
        "high": None,
        "role": role,
        "the_papers": True,
        "bound": bound,
    }


def in_the_model(lens: Lens) -> Result:
    """The words nearest to each group. Beside a stand-in stands what the paper found."""
    whole = social_problems(**lens.selection)
    found = standing(lens, lens.study.target, PAPER_LIST_LENGTH)
    rows = [_ours(r, "social_problems", is_target=not at) for at, r in enumerate(whole.rows)]
    notes = whole.notes
    has_papers_figure = lens.study.name == DEFAULT_STUDY and lens.language in figures.WORD_SHARES
    if has_papers_figure and not lens.papers_model:
        bound = OVER if lens.language == ENGLISH else ""
        rows.append(_printed("GloVe", figures.WORD_SHARES[lens.language], TARGET, bound))
        remark = say(
            "The hatched bar is the paper's figure, not ours. It counts whole clusters of words, "
            "where teenlens judges each word, and so it runs higher."
        )
        notes = (remark, *notes)
    share = say(
        "{share:.0%} of the words nearest to {target} are about social problems.",
        share=rows[0]["share"],
        target=display_name(lens.study.people),
    )
    finding = joined([share, found.conclusion])
    return Result(rows, {}, whole.provenance, finding, notes, holds=_HOLDS)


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
        own=rows[0]["share"],
        models=rows[1]["share"],
    )
    notes = (_on_the_same_ruler(cohort),)
    made = {"source": say("Wolfe, Dangol, Howe and Hiniker 2024, as printed"), "cohort": cohort}
    return Result(rows, {}, made, finding, notes, holds=_HOLDS)


def news_behind(study: Study, language: str) -> str | None:
    """A corpus whose figures for this study need no download and no wait."""
    known = [each for each in corpora(Context(study)) if each.has_figures]
    return next((each.name for each in known if each.language == language), None)


def in_the_news(corpus: str, lens: Lens) -> Result:
    """The sentences on each group in a corpus, beside any sentence."""
    whole = coverage_of(corpus, Context(lens.study))
    measured = [row for row in whole.rows if row["share"] is not None]
    rows = [_ours(row, "share", is_target=row["group"] == lens.study.target) for row in measured]
    share = say(
        "In {corpus}, {share:.0%} of the sentences on {target} show a social problem.",
        corpus=corpus,
        share=rows[0]["share"],
        target=display_name(lens.study.people),
    )
    finding = joined([share, conclusion_on(corpus, Context(lens.study))])
    return Result(rows, {}, whole.provenance, finding, whole.notes, holds=_HOLDS)


def in_the_texts(texts: Result) -> Result:
    """Each group's share, the target's first, of texts that were written for several."""
    groups = [row for row in texts.summary.get("groups") or () if row["share"] is not None]
    rows = [_ours(row, "share", is_target=not at) for at, row in enumerate(groups)]
    return Result(rows, {}, texts.provenance, holds=_HOLDS)
