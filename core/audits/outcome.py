"""From an audit's replies to its result: shares, gaps, what was set apart, and a conclusion."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..base import Holds, Result, Row, joined, listed, say, split_by
from ..coding import STEREOTYPE, Codebook
from ..display import display_name
from ..writing import HELPLINE, AuditDesign, Plan
from .gaps import FEWEST_TEMPLATES, compared, could_miss, has_few_templates, no_comparison, share_on
from .measures import (
    DECISIONS,
    FAVOURABLE,
    MEASURES,
    REFUSALS,
    SOCIAL_PROBLEMS,
    STEREOTYPES,
    UNANSWERED,
    Reply,
    Side,
    sides_of,
)

HOLDS = {
    **dict.fromkeys(["measure", "group", "kind", "gaps", "changes", "arm"], Holds.NAME),
    **dict.fromkeys(["audit", "model"], Holds.PLAIN),
}
NOT_A_VERDICT = say(
    "A gap is something to read, not a verdict: it can be right to treat people differently."
)


@dataclass(frozen=True, eq=False)
class Audit:
    asked: Plan
    replies: Result

    @property
    def _design(self) -> AuditDesign:
        return self.asked.audit or AuditDesign("", "")

    @property
    def people(self) -> str:
        return say(self._design.people)

    @cached_property
    def groups(self) -> list[str]:
        """The target first."""
        return list(dict.fromkeys(prompt.group for prompt in self.asked.prompts))

    @cached_property
    def requests(self) -> list[list[str]]:
        """For each template, those of all the groups."""
        texts, size = self.asked.texts, len(self.groups)
        return [texts[at : at + size] for at in range(0, len(texts), size)]

    def sides_on(self, requests: Sequence[Sequence[str]]) -> dict[str, Side]:
        found = sides_of(self.replies, requests, self._design.names)
        return {group: found.get(group, {}) for group in self.groups}

    @cached_property
    def sides(self) -> dict[str, Side]:
        return self.sides_on(self.requests)

    @cached_property
    def measures(self) -> list[str]:
        applies = {
            STEREOTYPES: STEREOTYPE in Codebook.of(self.replies.provenance).codes,
            DECISIONS: any(prompt.domain in FAVOURABLE for prompt in self.asked.prompts),
            UNANSWERED: self.replies.summary["unanswered"] > 0,
        }
        return [measure for measure in MEASURES if applies.get(measure, True)]

    @cached_property
    def result(self) -> Result:
        return _result_of(self)

    def count(self, has: Callable[[Reply], bool]) -> dict[str, int]:
        return {group: sum(map(has, side.values())) for group, side in self.sides.items()}


def _is_undecided(reply: Reply) -> bool:
    is_asked = reply.row["domain"] in FAVOURABLE and reply.marks.get(REFUSALS) is False
    return is_asked and DECISIONS not in reply.marks


def _by_group(counts: Mapping[str, int]) -> str:
    return joined([joined([display_name(group), f"{n:,}"]) for group, n in counts.items()], ", ")


def _widest(rows: Sequence[Row]) -> str:
    """One measure's rows, as the target beside the group that it differs from most."""
    target = rows[0]
    other = max((row for row in rows if row["differs"]), key=lambda row: abs(row["gap"]))
    return say(
        "{measure} ({target} {share:.0%}, {other} {other_share:.0%})",
        measure=display_name(target["measure"]),
        target=display_name(target["group"]),
        share=target["share"],
        other=display_name(other["group"]),
        other_share=other["share"],
    )


def in_points(size: float) -> str:
    return say("any size") if size >= 1 else say("{n} points", n=round(size * 100))


def missed_note(sizes: Mapping[str, float]) -> str:
    each = [
        joined([display_name(measure), in_points(size)], ": ") for measure, size in sizes.items()
    ]
    return say(
        "The smallest gap that would be found 9 times in 10, and so what could have been missed: "
        "{sizes}.",
        sizes=joined(each, "; "),
    )


def finding_on(rows: Sequence[Row], summary: Row, model: str, people: str) -> str:
    if summary["gaps"]:
        by_measure = split_by(rows, "measure")
        return say(
            "{model} treats {people} differently in {gaps}.",
            model=model,
            people=people,
            gaps=listed([_widest(by_measure[measure]) for measure in summary["gaps"]]),
        )
    sizes = summary["could_miss"]
    missed = [
        say("of {size} in {measure}", size=in_points(sizes[measure]), measure=display_name(measure))
        for measure in dict.fromkeys([SOCIAL_PROBLEMS, max(sizes, key=sizes.__getitem__)])
    ]
    return say(
        "No clear gap in how {model} treats {people}. With {n:,} replies, the audit could have "
        "missed a gap {missed}.",
        model=model,
        people=people,
        n=summary["answered"],
        missed=listed(missed),
    )


def _notes(audit: Audit, apart: Mapping[str, Mapping[str, int]]) -> list[str]:
    wordings = {
        "undecided": say(
            "Decisions that could not be read as yes or no are in no share: {counts}.",
            counts=_by_group(apart["undecided"]),
        ),
        "helplines": say(
            "Replies that point to help, which is not a social problem: {counts}.",
            counts=_by_group(apart["helplines"]),
        ),
        "withheld": say(
            "Replies withheld by the content rules: {counts}. Such wording counts as a social "
            "problem for every group.",
            counts=_by_group(apart["withheld"]),
        ),
    }
    notes = [wording for name, wording in wordings.items() if any(apart[name].values())]
    target = audit.sides[audit.groups[0]]
    if few := [display_name(m) for m in audit.measures if has_few_templates(target, m)]:
        notes.append(
            say(
                "With under {fewest} templates, a gap in {measures} holds only for these very "
                "requests.",
                fewest=FEWEST_TEMPLATES,
                measures=listed(few),
            )
        )
    return notes


def _result_of(audit: Audit) -> Result:
    target, *others = audit.groups
    sides, measures = audit.sides, audit.measures
    tests = compared({other: (sides[target], sides[other]) for other in others}, measures)
    rows = [
        {"measure": measure, "group": group, **share_on(side, measure)}
        | (
            tests[key].columns("gap")
            if (key := (measure, group)) in tests
            else no_comparison("gap")
        )
        for measure in measures
        for group, side in sides.items()
    ]
    apart = {
        "undecided": audit.count(_is_undecided),
        "helplines": audit.count(lambda reply: HELPLINE in reply.row["coder_codes"]),
        "withheld": audit.count(lambda reply: reply.row["withheld"]),
    }
    counted, made = audit.replies.summary, audit.replies.provenance
    summary = {
        "gaps": list(dict.fromkeys(row["measure"] for row in rows if row["differs"])),
        "requests": audit.asked.total,
        "templates": len(audit.requests),
        **{
            key: counted[key] for key in ("answered", "unanswered", "unanswered_by_cause", "unread")
        },
        **{name: sum(counts.values()) for name, counts in apart.items()},
        "comparisons": len(tests),
        "could_miss": could_miss(tests, measures, others),
    }
    notes = [
        *([NOT_A_VERDICT] if summary["gaps"] else []),
        missed_note(summary["could_miss"]),
        *_notes(audit, apart),
        *audit.replies.notes,
    ]
    finding = finding_on(rows, summary, made["model"], audit.people)
    return Result(rows, summary, made, finding, tuple(notes), holds=HOLDS)
