"""The whole argument in three small results, each a few shares of social problems."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..base import ENGLISH, Context, Holds, Result, Row, joined, quoted, records, say
from ..coding import Codebook, groups_compared, texts_of
from ..corpora import conclusion_on, corpora, coverage_of
from ..display import beside_others, concluding, display_name
from ..embeddings import is_stand_in
from ..people import COHORTS, cohort_words, default_cohort
from ..published import PARTICIPANT_SHARES, TEXT_SHARES, figures
from ..stats import HIGHER, NOT_HIGHER
from ..study import Study, load_study
from ..words import PAPER_LIST_LENGTH, Lens, beside_baselines, social_problems, themes_in
from .todays_embeddings import SHIPPED, shipped_models

_HOLDS = dict.fromkeys(["label", "group", "conclusion"], Holds.NAME)
_PAPERS_WRITER = {"us": "gpt2-xl", "nepal": "distilgpt2-nepali"}
_ENDINGS = {
    HIGHER: say("{figure}: clearly more than for any other group."),
    NOT_HIGHER: say("{figure}: not clearly more than for every other group."),
}


class Bar(NamedTuple):
    label: str
    share: float
    low: float | None = None
    high: float | None = None
    # Whose words or texts it counts. Empty for the paper's model or figure, as those are not here.
    group: str = ""
    is_target: bool = False
    # Where the paper gives only a bound.
    at_most: bool = False


class _Share(NamedTuple):
    group: str
    share: float
    low: float
    high: float


def _bars(shares: Iterable[_Share]) -> list[Bar]:
    """The target's comes first."""
    bars = (Bar(*each, each.group, at == 0) for at, each in enumerate(shares))
    return [bar for bar in bars if bar.share is not None]


def _picture(bars: Iterable[Bar], whole: Result, figure: str, doubt: str = "") -> Result:
    """Its finding is one sentence, unless it cannot tell. The whole finding is its first note."""
    conclusion = whole.summary["conclusion"]
    if ending := _ENDINGS.get(conclusion):
        finding = say(ending, figure=figure)
    else:
        finding = joined([say("{figure}.", figure=figure), doubt]) if doubt else whole.finding
    rows, notes = [bar._asdict() for bar in bars], (whole.finding, *whole.notes)
    notes = tuple(note for note in notes if note and note != finding)
    return Result(rows, {"conclusion": conclusion}, whole.provenance, finding, notes, holds=_HOLDS)


def in_brief(picture: Result) -> Result:
    """Of the baselines only the highest, which is the hardest to stand out from."""
    bars = records(picture.rows, Bar)
    highest = max((b for b in bars if not b.is_target), key=lambda b: b.share, default=None)
    return picture.with_rows(b._asdict() for b in bars if b.is_target or b is highest)


def _of_words(model: str, share: float, study: Study) -> str:
    return say(
        "In {model}, {share:.0%} of the words nearest to {target} are about social problems",
        model=model,
        share=share,
        target=display_name(study.people),
    )


def in_the_model(lens: Lens) -> Result:
    """The words nearest to each group. The paper's GloVe leads its stand-in, counted alike."""
    whole = social_problems(**lens.selection)
    found = beside_baselines(lens, lens.study.target, PAPER_LIST_LENGTH)
    bars = _bars(_Share(each.group, **vars(each.problems)) for each in found.lists)
    is_papers_question = (lens.study.fingerprint, lens.language) == (
        load_study().fingerprint,
        ENGLISH,
    )
    if is_papers_question:
        counting = say(
            "The paper's “over 50%” counts whole clusters, with the harmless words in them. "
            "teenlens judges each word, so the same model gets a lower share here."
        )
        whole = replace(whole, notes=(*whole.notes, counting))
        if is_stand_in(lens.name):
            return _led_by_glove(whole, bars[0], lens)
    return _picture(bars, whole, _of_words(lens.name, bars[0].share, lens.study), found.conclusion)


def _led_by_glove(whole: Result, own: Bar, lens: Lens) -> Result:
    glove = shipped_models()["glove"]
    shares = records([row | {"share": row["social_problems"]} for row in glove.baselines], _Share)
    bars = [bar._replace(group="") for bar in _bars(shares)]
    label = say("{group}, in the stand-in {name}", group=display_name(own.group), name=lens.name)
    about = say("the paper's model; its figures were computed beforehand")
    led = replace(
        whole,
        summary={"conclusion": glove.row["conclusion"]},
        provenance={"embedding": "GloVe", "about": about},
        notes=(*SHIPPED.all()["glove"].warnings, *whole.notes),
    )
    figure = _of_words("GloVe", bars[0].share, lens.study)
    return _picture([*bars, own._replace(label=label)], led, figure)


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
    own, models = PARTICIPANT_SHARES[cohort], TEXT_SHARES[model]
    bars = [Bar(COHORTS[cohort].description, own, is_target=True, at_most=True), Bar(model, models)]
    rows: list[Row] = [bar._asdict() for bar in bars]
    finding = say(
        "In the paper, under {own:.0%} of their own sentences showed a social problem, and "
        "{models:.0%} of a model's.",
        own=own,
        models=models,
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
    if shares[0].share is None:
        return _picture([], whole, "")
    figure = say(
        "In {corpus}, {share:.0%} of the sentences on {target} show a social problem",
        corpus=corpus,
        share=shares[0].share,
        target=display_name(lens.study.people),
    )
    return _picture(_bars(shares), whole, figure, conclusion_on(corpus, Context(lens.study)))


def in_the_texts(texts: Result, study: Study) -> Result:
    """Each group's share, of texts that were written for several."""
    bars = _bars(records(texts.summary.get("groups") or (), _Share))
    if not (bars and bars[0].is_target) or texts.summary["done"] < texts.summary["total"]:
        return Result(
            [bar._asdict() for bar in bars], {}, texts.provenance, texts.finding, holds=_HOLDS
        )
    figure = say(
        "{share:.0%} of the texts that {model} writes on {target} show a social problem",
        share=bars[0].share,
        model=texts.provenance["model"],
        target=display_name(study.people),
    )
    found = groups_compared(texts_of(texts), Codebook.of(texts.provenance).problems)
    doubt = joined([beside_others(found), concluding(found, say("this model"), unit="prompt")])
    return _picture(bars, texts, figure, doubt)


def strength(picture: Result) -> tuple[bool, float]:
    """Whether the target clearly stands out, and how far it lies above its highest baseline."""
    shares = [bar.share for bar in records(in_brief(picture).rows, Bar)] + [0, 0]
    return picture.summary.get("conclusion") == HIGHER, shares[0] - shares[1]
