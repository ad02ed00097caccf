"""How often a corpus mentions each group, how often with a social problem, and in which words."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from ..base import (
    Context,
    Holds,
    Progress,
    Result,
    TeenlensError,
    counted,
    deciding,
    joined,
    quoted,
    require_between,
    require_seed,
    say,
    silent,
)
from ..display import beside_others, concluding, display_name
from ..files import Shipped, ShippedFigures, cached_json, fingerprint, plain_heading
from ..guard import is_unfit_word, lists_fingerprint
from ..stats import CANNOT_TELL, HIGHER, NOT_HIGHER
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from .built_in import BUILT_IN, PREFIX, has_shipped_text, is_built_in, open_or_explain
from .coding import coder_provenance
from .figures import SAMPLE_SIZE, Figures, figures_of, groups_of, with_withheld
from .mentions import rules_fingerprint
from .splits import split_called, useful_splits
from .store import corpus_names, open_corpus
from .stored import as_json, from_json

MAX_SAMPLE_SIZE = 20_000
# Raise it when the same request would give other figures.
_METHOD = 2
SHIPPED = Shipped("coverage", ("coder/*", "guard.toml", "corpora/*.toml"), _METHOD)
_HOLDS = {
    **dict.fromkeys(["group", "target", "conclusion"], Holds.NAME),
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

    A share comes from a random sample of `n` of the group's sentences, in which a repeated one
    counts once and a withheld one is counted apart. The last row, `any_sentence`, is the baseline.
    `by` names a column, `year`, `outlet` or `file`. The summary has the `conclusion`, the `words`
    that go with each group, and what the groups' own words `matched`. A row has a `group`, its
    `sentences` and `documents`, its `share` from `low` to `high`, and the target's `gap` to it.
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
    name, study = name.removeprefix(PREFIX), load_study(context.study)
    figures, shipped = _figures(name, context, by, n, seed, scheduler)
    rows = [
        {"value": each.value} | row if figures.by else row
        for each in figures.slices
        for row in each.rows()
    ]
    conclusion, finding = _finding(name, figures, study)
    baselines = [each.counts[-1] for each in figures.slices]
    summary = {
        "target": study.target,
        "conclusion": conclusion,
        "by": figures.by,
        "documents": sum(count.documents for count in baselines),
        "sentences": sum(count.sentences for count in baselines),
        "withheld": sum(count.withheld for count in baselines),
        "unread": sum(count.unread for each in figures.slices for count in each.counts),
        "words": [vars(w) | {"sensitive": is_unfit_word(w.word)} for w in figures.words],
        "matched": [vars(m) | {"sensitive": is_unfit_word(m.word)} for m in figures.matched],
    }
    about = {"corpus": name, "study": study.name, "language": figures.language}
    notes: list[str] = [deciding(BUILT_IN[name].caveat)] if is_built_in(name) else []
    notes += _notes(figures, study)
    if shipped:
        notes += shipped.warnings
        notes.append(say("These figures were computed beforehand, and come with teenlens."))
    provenance = about | {"shipped": bool(shipped)} | figures.provenance
    return Result(rows, summary, provenance, finding, tuple(notes), holds=_HOLDS)


def conclusion_on(name: str, context: Context) -> str:
    """The sentence that ends the finding."""
    figures, _ = _figures(name, context, None, SAMPLE_SIZE, 0, None)
    return _last_sentence(figures, load_study(context.study))


def _figures(
    name: str, context: Context, by: str | None, n: int, seed: int, scheduler: str | None
) -> tuple[Figures, ShippedFigures | None]:
    study, heading = load_study(context.study), plain_heading(by or "")
    shipped, key = _shipped(name, study), "outlet" if heading == "source" else heading
    if shipped and key in shipped.value and (n, seed) == (SAMPLE_SIZE, 0):
        return from_json(Figures, shipped.value[key]), shipped
    corpus = open_or_explain(name)
    split = None if by is None else split_called(by, corpus)
    key = fingerprint(
        [_METHOD, corpus.content, split and asdict(split)],
        [n, seed, question(corpus.language, study), rules_fingerprint(), lists_fingerprint()],
        coder_provenance(corpus.language, context),
    )
    stored = cached_json(
        "coverage", key, lambda: as_json(figures_of(corpus, split, n, seed, scheduler, context))
    )
    return from_json(Figures, stored), None


def question(language: str, study: Study) -> str:
    """A fingerprint of all in a study that shapes the figures."""
    codes = list(map(asdict, study.codes_in(language)))
    return fingerprint(list(groups_of(language, study).items()), codes)


def _shipped(name: str, study: Study) -> ShippedFigures | None:
    """Its value has the figures of each split."""
    if has_shipped_text(name) and BUILT_IN[name].language in study.languages:
        return SHIPPED.find(name, question(BUILT_IN[name].language, study))
    return None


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
            shipped = _shipped(name, load_study(context.study if context else None))
        except TeenlensError:
            continue
        language = corpus.language if corpus else BUILT_IN[name].language
        trained = BUILT_IN[name].trained if is_built_in(name) else None
        found.append(CorpusInfo(name, language, bool(corpus), bool(shipped), trained))
    return found


def splits_to_offer(name: str, context: Context) -> list[str]:
    if shipped := _shipped(name, load_study(context.study)):
        return list(filter(None, shipped.value))
    return useful_splits(open_corpus(name)) if name in corpus_names() else []


def called(group: str, study: Study) -> str:
    return display_name(study.people if group == study.target else group)


def _last_sentence(figures: Figures, study: Study) -> str:
    """For coverage that is not split."""
    return concluding(
        figures.slices[0].comparison,
        say("this text"),
        unit="document",
        item="sentence",
        name=lambda group: called(group, study),
    )


def _finding(corpus: str, figures: Figures, study: Study) -> tuple[str, str]:
    """The conclusion, and the finding."""
    group, comparison = called(study.target, study), figures.slices[0].comparison
    if figures.by is not None:
        return _by_value(corpus, group, figures)
    if found := comparison.target.found:
        first = say(
            "In {corpus}, {share:.0%} of the sentences on {group} show a social problem.",
            corpus=corpus,
            share=found.share,
            group=group,
        )
        sentences = [first, beside_others(comparison), _last_sentence(figures, study)]
        return comparison.conclusion, joined(filter(None, sentences))
    return CANNOT_TELL, say(
        "{corpus} has no sentence on {group} that could be read, so there is no share.",
        corpus=corpus,
        group=group,
    )


def _by_value(corpus: str, group: str, figures: Figures) -> tuple[str, str]:
    """Each value is set against its own baseline: some outlets write more of crime than others."""
    answers = [each.comparison.gaps[-1].is_higher for each in figures.slices]
    higher, judged = answers.count(True), len(answers) - answers.count(None)
    said = {"corpus": corpus, "group": group, "by": figures.by}
    if not judged:
        return CANNOT_TELL, say(
            "Split by “{by}”, no part of {corpus} has enough sentences on {group} to judge.", **said
        )
    first = say(
        "Split by “{by}”, sentences on {group} show a social problem clearly more often than any "
        "sentence does in {higher} of the {judged} parts of {corpus} that have enough to judge.",
        higher=higher,
        judged=judged,
        **said,
    )
    if higher > max(len(answers) / 2, 1):
        return HIGHER, joined(
            [first, say("So the tie is widespread, and not the work of one part.")]
        )
    if higher:
        return NOT_HIGHER, joined([first, say("So the tie is clear in only some parts.")])
    return NOT_HIGHER, joined([first, say("So no part clearly singles this group out.")])


def _notes(figures: Figures, study: Study) -> Iterator[str]:
    count, target = figures.slices[0].counts[0], figures.slices[0].comparison.target
    if figures.by is None and count.withheld and target.found:
        yield deciding(
            say(
                "Withheld sentences are in no group's share. Counting the {withheld:,} on {group} "
                "as problems makes its share {share:.0%}.",
                withheld=count.withheld,
                group=called(study.target, study),
                share=with_withheld(target.found.share, count),
            )
        )
    if unread := sum(count.unread for each in figures.slices for count in each.counts):
        yield say("Left out as unread: {texts}.", texts=counted(unread, "sentence"))
    if left_out := figures.documents - sum(each.counts[-1].documents for each in figures.slices):
        n = counted(left_out, "document")
        yield say("Left out, as their value is rare or missing: {n}.", n=n)
    if figures.unmarked:
        yield say(
            "The corpus was indexed without this study, so withheld sentences with {words} are "
            "not counted. Index it again with the study.",
            words=quoted(figures.unmarked, most=5),
        )
