"""The words behind a bar or a cluster."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ..base import Result, Row, counted, say, split_by
from ..display import display_name
from .cluster_maps import clusters_of
from .group_comparison import SOCIAL_PROBLEMS, label_of, two_groups
from .judged_lists import JudgedList, judged_nearest, nearest_list, random_list
from .lens import Lens, Words
from .nearest_words import PAPER_LIST_LENGTH, RANDOM_WORDS
from .word_tables import word_result, word_rows


def _part(whole: Result, rows: Iterable[Row], title: str, themes: Collection[str] | None) -> Result:
    """The largest part comes first, which is often the words that have no theme."""
    parts = sorted(split_by(rows, "theme").items(), key=lambda part: -len(part[1]))
    kept = [row for theme, own in parts if themes is None or theme in themes for row in own]
    finding = say("{title}: {words}.", title=title, words=counted(len(kept), "word"))
    return replace(whole, rows=kept, summary={}, finding=finding, notes=())


def _of_list(lens: Lens, judged: JudgedList, theme: str) -> Result:
    whole = word_result(lens, word_rows(lens, judged.rows, theme=judged.themes), {})
    title = say("{group}, {theme}", group=display_name(judged.group), theme=display_name(theme))
    return _part(
        whole, whole.rows, title, lens.themes.problems if theme == SOCIAL_PROBLEMS else [theme]
    )


def words_in_bar(lens: Lens, group: str, theme: str = SOCIAL_PROBLEMS) -> Result:
    """Of the nearest words of one of the study's groups, or of the random ones."""
    n, is_random = PAPER_LIST_LENGTH, group == RANDOM_WORDS
    return _of_list(
        lens, random_list(lens, n, 0) if is_random else nearest_list(lens, group, n), theme
    )


def words_in_dot(lens: Lens, a: Words, b: Words, letter: str, theme: str) -> Result:
    """Of one of the two groups of `compare_groups`."""
    group = two_groups(lens, a, b)[letter == "b"]
    return _of_list(
        lens, judged_nearest(lens, group, PAPER_LIST_LENGTH, label_of(lens, group)), theme
    )


def words_in_cluster(mapped: Result, number: int) -> Result:
    labels = {each.cluster: each.label for each in clusters_of(mapped)}
    rows = split_by(mapped.rows, "cluster").get(number, [])
    return _part(mapped, rows, display_name(labels.get(number, "")), None)
