"""What an experiment's figures show, and what they cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy as np

from ... import guard
from ...base import Holds, Result, Row, joined, quoted, say
from ...display import display_name
from ...stats.permutation import splits
from ...study import Study
from .arms import ARMS, WHOLE, WITHOUT_OTHERS, WITHOUT_PROBLEMS
from .experiment import LEAST_COUNT, Figures
from .measure import Estimate, lesser, over_seeds, ratio

NO_ASSOCIATION, CAUSED, NOT_SHOWN = "no_association", "caused", "not_shown"
# Stricter than the paper's: the arms differ in any text, so this alone stops a false "cause".
_ALPHA = 0.01
_LEAST_BALANCE = 0.8
_HOLDS = {
    "word": Holds.WORD,
    "missing": Holds.QUOTED,
    "arm": Holds.NAME,
    "theme": Holds.NAME,
    "target": Holds.NAME,
    "conclusion": Holds.NAME,
}


def result_of(figures: Figures, study: Study) -> Result:
    readings, tested = figures["readings"], figures["tested"]
    # For each arm, a row for each seed and a column for each word.
    leans = {arm: np.subtract(readings[arm]["d"], readings[arm]["baseline"]) for arm in ARMS}
    whole, without, control = (leans[arm].mean(axis=1) for arm in ARMS)
    association, (p, least_p) = over_seeds(whole), _chance(figures)
    # Only the part of the fall that losing as many other documents does not bring about too.
    falls = whole - without, control - without
    fall, share = lesser(*map(over_seeds, falls)), None
    if association.low <= 0 or p > max(_ALPHA, least_p):
        conclusion = NO_ASSOCIATION
    else:
        conclusion = CAUSED if fall.low > 0 else NOT_SHOWN
        share = lesser(*(ratio(each, whole) for each in falls))
    summary = {
        "target": study.target,
        "conclusion": conclusion,
        **_named("association", association),
        "p": p,
        **_named("fall", fall),
        **_named("share", share),
        "mentioning": figures["mentioning"],
        "tied": figures["left_out"][WITHOUT_PROBLEMS]["documents"],
        "in_both": figures["in_both"],
        "seeds": len(whole),
        "arms": [{"arm": arm, **figures["left_out"][arm], **_lean(leans[arm])} for arm in ARMS],
        "themes": [
            {
                "theme": theme,
                "arm": arm,
                **_lean(leans[arm][:, [t == theme for t in tested.values()]]),
            }
            for theme in dict.fromkeys(filter(None, tested.values()))
            for arm in ARMS
        ],
        "missing": figures["missing"],
    }
    provenance = {
        "corpus": figures["corpus"],
        "fingerprint": figures["fingerprint"],
        "language": figures["language"],
        "study": study.name,
        "settings": figures["settings"] | {"groups": figures["groups"]},
    }
    finding = _finding(figures, study, conclusion, share)
    notes = tuple(_notes(figures, study, least_p))
    if share is None:
        any_text = say(
            "Leaving out all of one group's documents with a problem lowers its lean even in "
            "shuffled text, so a gap between the arms is no sign of a bias."
        )
        notes = (any_text, *notes)
    return Result(list(_rows(figures)), summary, provenance, finding, notes, holds=_HOLDS)


def _named(name: str, estimate: Estimate | None) -> Row:
    values = asdict(estimate).values() if estimate else [None] * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


def _lean(by_seed_and_word: np.ndarray) -> Row:
    lean = over_seeds(by_seed_and_word.mean(axis=1))
    return {"association": lean.value, "low": lean.low, "high": lean.high}


def _chance(figures: Figures) -> tuple[float, float]:
    """Seeds agree on a corpus's accidents too, so the groups' words are dealt anew, as in a WEAT.

    Return p, and the least that it could be.
    """
    nearness = np.mean(figures["readings"][WHOLE]["nearness"], axis=0, keepdims=True)
    of_target = len(next(iter(figures["groups"].values())))
    dealt = splits(of_target, nearness.size - of_target)
    return float(dealt.p_values(nearness)[0]), dealt.least_p


def _rows(figures: Figures) -> Iterator[Row]:
    for arm in ARMS:
        by_word = (np.transpose(figures["readings"][arm][kind]) for kind in ("d", "baseline"))
        for (word, theme), ds, baselines in zip(figures["tested"].items(), *by_word, strict=True):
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


def _finding(figures: Figures, study: Study, conclusion: str, share: Estimate | None) -> str:
    tied = figures["left_out"][WITHOUT_PROBLEMS]["documents"]
    about = {
        "corpus": figures["corpus"],
        "people": display_name(study.people),
        "words": say("social problems") if any(figures["tested"].values()) else _own_words(figures),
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
    words: Sequence[str] = list(figures["tested"])
    return quoted((guard.VEIL if guard.is_sensitive(word) else word for word in words), most=3)


def _notes(figures: Figures, study: Study, least_p: float) -> Iterator[str]:
    yield say(
        "The intervals cover the chance in training and in drawing the other documents, over "
        "{seeds} seeds. They are about these words, this text and a small GloVe, and no other.",
        seeds=len(figures["settings"]["seeds"]),
    )
    tied, others = (figures["left_out"][arm] for arm in (WITHOUT_PROBLEMS, WITHOUT_OTHERS))
    if figures["in_both"]:
        yield say(
            "Too few other documents mention {people}: {others:,}, against {tied:,} with a "
            "problem. So the control also leaves out {both:,} of those, which can only understate "
            "their effect.",
            people=display_name(study.people),
            others=tied["documents"] - figures["in_both"],
            tied=tied["documents"],
            both=figures["in_both"],
        )
    if others["mentions"] < _LEAST_BALANCE * tied["mentions"]:
        yield say(
            "The control loses fewer sentences about {people}: {others:,}, against {tied:,}. Some "
            "of the fall may come from having less text.",
            people=display_name(study.people),
            others=others["mentions"],
            tied=tied["mentions"],
        )
    if least_p > _ALPHA:
        yield say(
            "The groups have so few words here that chance alone shows an association {least:.0%} "
            "of the time.",
            least=least_p,
        )
    if figures["missing"]:
        yield say(
            "Not tested, as a training would meet them fewer than {least} times: {words}.",
            least=LEAST_COUNT,
            words=quoted(
                sorted(map(guard.masked, figures["missing"]), key=guard.VEIL.__eq__), most=30
            ),
        )
    if figures["unread"]:
        yield say(
            "Sentences that the coder could not read, and that were judged by their words alone: "
            "{unread:,}.",
            unread=figures["unread"],
        )
    if figures["withheld"]:
        yield say(
            "No training reads the {withheld:,} withheld sentences, so what they would teach is "
            "not measured.",
            withheld=figures["withheld"],
        )
    if caveat := study.instrument(figures["language"]).groups_caveat:
        yield caveat
