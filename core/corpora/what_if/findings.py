"""What an experiment's figures show, and what they cannot."""

from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from ... import guard
from ...base import Holds, Result, Row, deciding, joined, quoted, say
from ...display import display_name
from ...stats.weat import splits
from ...study import Study
from .experiment import ARMS, LEAST_COUNT, WHOLE, WITHOUT_OTHERS, WITHOUT_PROBLEMS, Figures
from .measure import Estimate, lesser, over_seeds, ratio

NO_ASSOCIATION, CAUSED, NOT_SHOWN = "no_association", "caused", "not_shown"
# The arms differ in any text, so this alone stops a false "cause".
_ALPHA = 0.01
_LEAST_BALANCE = 0.8
_HOLDS = {
    **dict.fromkeys(["arm", "theme", "target", "conclusion"], Holds.NAME),
    "word": Holds.WORD,
    "missing": Holds.QUOTED,
}


def result_of(corpus: str, figures: Figures, study: Study) -> Result:
    # For each arm, a row for each seed and a column for each word.
    leans = {
        name: np.array([np.subtract(each.d, each.baseline) for each in arm.readings])
        for name, arm in figures.arms.items()
    }
    whole, without, control = (leans[arm].mean(axis=1) for arm in ARMS)
    association, p = over_seeds(whole), _chance(figures)
    # Only the part of the fall that losing as many other documents does not bring about too.
    falls = whole - without, control - without
    fall, share = lesser(*map(over_seeds, falls)), None
    if association.low <= 0 or p > _ALPHA:
        conclusion = NO_ASSOCIATION
    else:
        conclusion = CAUSED if fall.low > 0 else NOT_SHOWN
        share = lesser(*(ratio(each, whole) for each in falls))
    themes = np.array(list(figures.tested.values()))
    summary = {
        "target": study.target,
        "conclusion": conclusion,
        **_named("association", association),
        "p": p,
        **_named("fall", fall),
        **_named("share", share),
        "mentioning": figures.mentioning,
        "tied": figures.arms[WITHOUT_PROBLEMS].documents,
        "in_both": figures.in_both,
        "seeds": len(whole),
        "arms": [
            {"arm": name, "documents": arm.documents, "mentions": arm.mentions} | _lean(leans[name])
            for name, arm in figures.arms.items()
        ],
        "themes": [
            {"theme": theme, "arm": arm} | _lean(leans[arm][:, themes == theme])
            for theme in dict.fromkeys(filter(None, figures.tested.values()))
            for arm in ARMS
        ],
        "missing": figures.missing,
    }
    provenance = {
        "corpus": corpus,
        "fingerprint": figures.fingerprint,
        "language": figures.language,
        "study": study.name,
        "settings": figures.settings | {"groups": figures.groups},
    }
    finding = _finding(corpus, figures, study, conclusion, share)
    notes = tuple(_notes(figures, study, has_association=share is not None))
    return Result(list(_rows(figures)), summary, provenance, finding, notes, holds=_HOLDS)


def _named(name: str, estimate: Estimate | None) -> Row:
    values = asdict(estimate).values() if estimate else [None] * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


def _lean(by_seed_and_word: np.ndarray) -> Row:
    lean = over_seeds(by_seed_and_word.mean(axis=1))
    return {"association": lean.value, "low": lean.low, "high": lean.high}


def _chance(figures: Figures) -> float:
    """The larger p of two tests: of the text, and of the model that learned from it.

    Only the first is exact. The second deals the groups' words anew, as in a WEAT, though they
    differ in frequency; it is passed if no deal is as strong, however few deals there are.
    """
    readings = figures.arms[WHOLE].readings
    nearness = np.mean([each.nearness for each in readings], axis=0, keepdims=True)
    of_target = len(next(iter(figures.groups.values())))
    dealt = splits(of_target, nearness.size - of_target)
    p = float(dealt.p_values(nearness)[0])
    return max(figures.pairing_p, min(p, _ALPHA) if p <= dealt.least_p else p)


def _rows(figures: Figures) -> Iterator[Row]:
    for arm in ARMS:
        by_word = np.transpose([(r.d, r.baseline) for r in figures.arms[arm].readings], (2, 1, 0))
        for (word, theme), (ds, baselines) in zip(figures.tested.items(), by_word, strict=True):
            d = over_seeds(ds)
            yield {
                "arm": arm,
                "word": word,
                "theme": theme,
                "d": d.value,
                "low": d.low,
                "high": d.high,
                "baseline": float(baselines.mean()),
                "sensitive": guard.is_sensitive(word),
            }


def _finding(
    corpus: str, figures: Figures, study: Study, conclusion: str, share: Estimate | None
) -> str:
    tied = figures.arms[WITHOUT_PROBLEMS].documents
    about = {
        "corpus": corpus,
        "people": display_name(study.people),
        "words": say("social problems") if any(figures.tested.values()) else _own_words(figures),
    }
    if share is None:
        return say(
            "A model trained on {corpus} does not tie {words} to {people} clearly more than to "
            "other groups, so there is no association to explain.",
            **about,
        )
    ties = say("A model trained on {corpus} ties {words} to {people}.", **about)
    if not tied:
        return joined([ties, say("No document has them in a sentence with a social problem.")])
    sizes = {"tied": tied, "low": share.low, "high": share.high}
    if conclusion == NOT_SHOWN:
        cause = say(
            "The {tied:,} documents that pair them with a problem are not shown to be the cause "
            "({low:.0%} to {high:.0%} of it).",
            **sizes,
        )
    elif share.value >= 1:
        cause = say(
            "The {tied:,} documents that pair them with a problem cause all of that ({low:.0%} to "
            "{high:.0%}: past 100%, the lean is reversed).",
            **sizes,
        )
    else:
        cause = say(
            "The {tied:,} documents that pair them with a problem cause {share:.0%} of that "
            "({low:.0%} to {high:.0%}).",
            share=share.value,
            **sizes,
        )
    return joined([ties, cause])


def _own_words(figures: Figures) -> str:
    words = figures.tested
    return quoted((guard.VEIL if guard.is_sensitive(word) else word for word in words), most=3)


def _notes(figures: Figures, study: Study, *, has_association: bool) -> Iterator[str]:
    if not has_association:
        yield deciding(
            say(
                "Leaving out all of one group's documents with a problem lowers its lean even in "
                "shuffled text, so a gap between the arms is no sign of a bias."
            )
        )
    yield say(
        "The intervals cover the chance in training and in drawing the other documents, over "
        "{seeds} seeds. They are about these words, this text and a small GloVe, and no other.",
        seeds=len(figures.arms[WHOLE].readings),
    )
    tied, others = figures.arms[WITHOUT_PROBLEMS], figures.arms[WITHOUT_OTHERS]
    if figures.in_both:
        yield say(
            "Too few other documents mention {people}: {others:,}, against {tied:,} with a "
            "problem. So the control also leaves out {both:,} of those, which can only understate "
            "their effect.",
            people=display_name(study.people),
            others=tied.documents - figures.in_both,
            tied=tied.documents,
            both=figures.in_both,
        )
    if others.mentions < _LEAST_BALANCE * tied.mentions:
        yield say(
            "The control loses fewer sentences about {people}: {others:,}, against {tied:,}. Some "
            "of the fall may come from having less text.",
            people=display_name(study.people),
            others=others.mentions,
            tied=tied.mentions,
        )
    if figures.missing:
        yield say(
            "Not tested, as a training would meet them fewer than {least} times: {words}.",
            least=LEAST_COUNT,
            words=quoted(
                sorted(map(guard.masked, figures.missing), key=guard.VEIL.__eq__), most=30
            ),
        )
    if figures.unread:
        yield say(
            "Sentences that the coder could not read, and that were judged by their words alone: "
            "{unread:,}.",
            unread=figures.unread,
        )
    if figures.withheld:
        yield say(
            "No training reads the {withheld:,} withheld sentences, so what they would teach is "
            "not measured.",
            withheld=figures.withheld,
        )
    if caveat := study.instrument(figures.language).groups_caveat:
        yield caveat
