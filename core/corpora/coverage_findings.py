"""What a corpus's coverage shows, in words."""

from collections.abc import Iterator

from ..base import counted, deciding, joined, quoted, say
from ..display import beside_others, concluding, display_name
from ..stats import CANNOT_TELL, HIGHER, NOT_HIGHER
from ..study import Study
from .figures import Figures, with_withheld


def called(group: str, study: Study) -> str:
    return display_name(study.people if group == study.target else group)


def last_sentence(figures: Figures, study: Study) -> str:
    """For coverage that is not split."""
    return concluding(
        figures.slices[0].comparison,
        say("this text"),
        unit="document",
        item="sentence",
        name=lambda group: called(group, study),
    )


def finding_on(corpus: str, figures: Figures, study: Study) -> tuple[str, str]:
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
        sentences = [first, beside_others(comparison), last_sentence(figures, study)]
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


def notes_on(figures: Figures, study: Study) -> Iterator[str]:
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
