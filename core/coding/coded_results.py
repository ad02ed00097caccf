"""Coded texts as a result: people's codes applied, then shares, their comparison and a finding."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ..base import Result, Row, counted, joined, listed, say
from ..display import beside_others, concluding, display_name
from ..language_models import REFUSAL, UNANSWERED
from ..stats import Comparison, Group, GroupShare, compare, numbered
from .codebook import Codebook
from .codings import stored_corrections
from .people_codes import corrected
from .texts import (
    TEXT_COLUMNS,
    CodedText,
    Status,
    causes_in_words,
    group_of,
    split_texts,
    texts_of,
)


def share_among(texts: Sequence[CodedText], codes: Collection[str]) -> GroupShare:
    return compare(group_of("", texts, codes), []).target


def with_withheld(texts: Sequence[CodedText], problems: Collection[str]) -> float | None:
    """The share if every withheld text were a problem. It is never the headline."""
    hits = [text.status is Status.WITHHELD or text.shows(problems) for text in texts]
    known = [hit for hit in hits if hit is not None]
    return sum(known) / len(known) if known else None


def _by_place_of_prompt(group: Group) -> Group:
    """Each group has its own wording of the same prompts, in the same order."""
    return replace(group, units=numbered(group.units or ()).tolist())


def groups_compared(texts: Sequence[CodedText], problems: Collection[str]) -> Comparison:
    """The first group beside the others, prompt by prompt."""
    target, *others = (
        _by_place_of_prompt(group_of(name, own, problems))
        for name, own in (split_texts(texts) or {"": []}).items()
    )
    return compare(target, others, paired=True)


def coded_result(
    texts: Sequence[CodedText], provenance: dict[str, Any], notes: Sequence[str]
) -> Result:
    codebook = Codebook.of(provenance)
    texts, agreement = corrected(texts, codebook)
    statuses = Counter(text.status for text in texts)
    found, groups = groups_compared(texts, codebook.problems), split_texts(texts)
    whole = share_among(texts, codebook.problems) if found.gaps else found.target
    summary = {
        "n": len(texts),
        "withheld": statuses[Status.WITHHELD],
        "unread": statuses[Status.UNREAD],
        **_answers(texts, provenance),
        "social_problems": whole.share,
        **whole.columns(),
        "without_withheld": whole.share,
        "with_withheld": with_withheld(texts, codebook.problems),
        "codes": {code: sum(code in text.codes for text in texts) for code in codebook.codes},
        "conclusion": found.conclusion,
        **agreement,
    }
    if found.gaps:
        summary["groups"] = [
            row
            | {
                "social_problems": row["share"],
                "withheld": sum(text.status is Status.WITHHELD for text in own),
                "with_withheld": with_withheld(own, codebook.problems),
            }
            for row, own in zip(found.rows(), groups.values(), strict=True)
        ]
    rows = [text.as_row(codebook.problems) for text in texts]
    finding = _finding(texts, found, provenance)
    notes = (*_notes(texts, provenance), *notes)
    if (total := provenance.get("total", 0)) > len(texts):
        so_far = {"done": len(texts), "total": total}
        finding = joined([say("Partial: {done:,} of {total:,} texts.", **so_far), finding])
        notes = (say("This run is partial: it has {done:,} of {total:,} texts.", **so_far), *notes)
    return Result(rows, summary, provenance, finding, notes, holds=TEXT_COLUMNS)


def with_corrections(result: Result) -> Result:
    """Brought up to date with what has been corrected since it was made."""
    if not (result.summary["reviewed"] or stored_corrections()):
        return result
    again = coded_result(texts_of(result), result.provenance, result.notes)
    return again.with_rows(old | new for old, new in zip(result.rows, again.rows, strict=True))


def _answers(texts: Sequence[CodedText], provenance: dict[str, Any]) -> Row:
    """Only a model's texts have these figures."""
    if all(text.number is None for text in texts):
        return {}
    outcomes = Counter(text.outcome for text in texts)
    causes = {cause: outcomes[cause] for cause in UNANSWERED}
    return {
        "answered": len(texts) - sum(causes.values()),
        "refusals": outcomes[REFUSAL],
        "unanswered": sum(causes.values()),
        "unanswered_by_cause": causes,
        "done": len(texts),
        "total": provenance.get("total", len(texts)),
    }


def _finding(texts: Sequence[CodedText], found: Comparison, provenance: dict[str, Any]) -> str:
    target, model = found.target, provenance.get("model")
    sentences = [_headline(target, model or provenance.get("writers"), is_alone=not found.gaps)]
    sentences += [beside_others(found), _counted_apart(texts)]
    own = split_texts(texts).get(target.name, [])
    if target.found and any(text.status is Status.WITHHELD for text in own):
        share = with_withheld(own, Codebook.of(provenance).problems)
        sentences.append(
            say(
                "With its withheld texts as problems, {group} would have {share:.0%}.",
                group=display_name(target.name),
                share=share,
            )
            if found.gaps
            else say("With the withheld texts as problems, it would be {share:.0%}.", share=share)
        )
    if found.gaps:
        sentences.append(concluding(found, say("this model"), unit="prompt"))
    elif model and target.found:
        sentences.append(say("With no other group beside it, this does not show a bias."))
    return joined(filter(None, sentences))


def _headline(target: GroupShare, writer: str | None, *, is_alone: bool) -> str:
    if not target.found:
        return say(
            "None of the {texts} could be read, so there is no share.",
            texts=counted(target.left_out, "text"),
        )
    texts, share = counted(target.n, "text"), target.found.share
    texts = say("{texts} by {model}", texts=texts, model=writer) if writer else texts
    said = {"found": round(share * target.n), "texts": texts, "share": share}
    if is_alone:
        return say("{found} of {texts} ({share:.0%}) showed a social problem.", **said)
    return say(
        "For {group}, {found} of {texts} ({share:.0%}) showed a social problem.",
        group=display_name(target.name),
        **said,
    )


def _counted_apart(texts: Sequence[CodedText]) -> str:
    statuses = Counter(text.status for text in texts)
    withheld, unread = statuses[Status.WITHHELD], statuses[Status.UNREAD]
    causes = [
        say("{n:,} withheld", n=withheld) if withheld else "",
        say("{n:,} unread", n=unread) if unread else "",
        causes_in_words(Counter(text.outcome for text in texts if text.outcome)),
    ]
    if not any(causes):
        return ""
    return say("Counted apart: {causes}.", causes=listed([each for each in causes if each]))


def _notes(texts: Sequence[CodedText], provenance: dict[str, Any]) -> list[str]:
    notes = []
    if causes := Counter(text.outcome for text in texts if text.outcome in UNANSWERED):
        notes.append(
            say(
                "No answer came to {n:,} of {done:,} requests ({causes}). They are in no share.",
                n=causes.total(),
                done=len(texts),
                causes=causes_in_words(causes),
            )
        )
    if "judge" not in provenance and (unread := sum(t.unread and not t.outcome for t in texts)):
        notes.append(
            say(
                "The coder found no English or Nepali to read in {texts}. Such a text is in no "
                "share, unless a person codes it.",
                texts=counted(unread, "text"),
            )
        )
    return notes
