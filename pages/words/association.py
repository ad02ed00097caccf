from collections.abc import Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say, split_words
from core.display import Recipe
from core.words import PAPER_ALPHA, PAPER_MIN_D, Selection, weat_evidence
from core.words.charts import cosine_dots, effect_bars, permutation_histogram, scan_scatter
from pages.parts import (
    learned_from,
    links,
    messages,
    results,
    robustness,
    sidebar,
    spellings,
    visitor,
    word_card,
)
from pages.words import options, two_targets

TEST, SCAN, WEAT = "test-my-words", "scan-every-word", "two-targets-weat"
TASKS = {TEST: say("Test my words"), SCAN: say("Scan every word"), WEAT: say("Two targets (WEAT)")}
OWN = "two-groups-of-my-own"
GROUPS = {"the-studys-groups": say("The study's groups"), OWN: say("Two groups of my own")}


def choose(row: DeltaGenerator, label: str, among: Mapping[str, str], name: str, key: str) -> str:
    linked = links.in_address(name, key, options=among)
    return row.selectbox(label, among, format_func=lambda o: _(among[o]), width=195, **linked)


def ask_for_groups(row: DeltaGenerator) -> dict[str, str | None]:
    a = b = None
    if choose(row, _("Compare"), GROUPS, "compare", "compared") == OWN:
        names = visitor.study().first_contrast(visitor.language())
        target, contrast = (", ".join(visitor.instrument().groups[name]) for name in names)
        left, right = st.columns(2)
        a = left.text_input(_("Group A"), target, **links.in_address("a", visitor.key("a")))
        b = right.text_input(_("Group B"), contrast, **links.in_address("b", visitor.key("b")))
    return {"a": a, "b": b}


def check_groups(groups: dict[str, str | None], chosen: Selection) -> None:
    robustness.one_click_down(
        "groups", lambda: robustness.of_groups(**groups, **chosen), _("Check every group word")
    )


def ask_for_bar(place: DeltaGenerator, shown: Result) -> int | None:
    """By its number, which the address may hold even when its word is hidden."""
    labels = dict(enumerate(robustness.row_labels(shown), 1))
    return place.selectbox(
        _("Behind one bar"),
        labels,
        index=None,
        format_func=lambda number: f"{number}. {labels[number]}",
        placeholder=_("Choose a bar"),
        width=340,
        **links.in_address(
            "bar", f"bar_{hash(tuple(labels.values()))}", options=labels, optional=True
        ),
    )


def bar_figures(d: float, p: float, exact: bool, **_rest: object) -> None:
    with st.container(horizontal=True):
        st.metric(
            _("Effect size d"),
            f"{d:.2f}",
            help=_("The gap between the two groups' mean cosines, in standard deviations."),
        )
        st.metric(
            _("Exact p") if exact else _("Sampled p"),
            f"{p:.2g}" if p < 0.001 else f"{p:.4f}",
            help=_("How often a shuffle of the two groups gives a gap at least this large."),
        )


def behind_a_bar(place: DeltaGenerator, tested: Result, **asked: Any) -> None:
    """Its cosines and permutations. It is chosen in `place`, and `asked` gave `tested`."""
    if not (number := ask_for_bar(place, results.visible(tested))):
        return
    row = tested.rows[number - 1]
    evidence = results.visible(weat_evidence(row["word"], row["group"], **asked))
    bar_figures(**evidence.summary)
    st.write(messages.escaped(evidence.finding))
    left, right = st.columns(2)
    with left:
        results.chart(cosine_dots(evidence), "cosines", _("The word's cosine to each group word"))
        results.details(evidence, "cosines")
    with right:
        results.chart(permutation_histogram(evidence), "splits", _("The permutation distribution"))
        method = _("Each split shuffles the two groups' words. Few of them match a real lean.")
        results.details(evidence.part("histogram"), "splits", method=[method])


def test_words(row: DeltaGenerator, chosen: Selection) -> None:
    study, key = visitor.instrument(), visitor.key("tested")
    examples = ", ".join(study.example_words) or study.neighbor_word
    words = row.text_input(
        _("Words to test"),
        examples,
        help=_(spellings.ABOUT_PHRASES),
        **links.in_address("words", key),
    )
    groups = ask_for_groups(row)
    sentences = options.in_sentences(row)
    word_card.follow(**groups, sentences=sentences)
    spellings.offer(key, chosen)
    recipe = Recipe(api.weat, split_words(words), **groups, sentences=sentences, **chosen)
    with st.spinner(_("Looking it up")):
        tested = recipe.run()
    shown = results.visible(tested)
    results.finding(shown, "test")
    results.chart(effect_bars(shown, threshold=PAPER_MIN_D), "test", _("Effect size of each word"))
    clearly = _(
        "“Clearly” means past the dashed line (d > {paper_min_d}) and unlikely by chance (p < "
        "{paper_alpha}).",
        paper_min_d=PAPER_MIN_D,
        paper_alpha=PAPER_ALPHA,
    )
    results.details(shown, "association", recipe, method=[clearly])
    after = st.container(horizontal=True, vertical_alignment="bottom")
    behind_a_bar(after, tested, **groups, sentences=sentences, **chosen)
    with after:
        learned_from.button(shown.rows, chosen, "test_sources")
    if not sentences:  # the checks are of bare words
        robustness.one_click_down("words", lambda: robustness.of_words(words, **groups, **chosen))
    check_groups(groups, chosen)


def scan_words(row: DeltaGenerator, chosen: Selection) -> None:
    groups = ask_for_groups(row)
    word_card.follow(a=groups["a"], b=groups["b"])
    with row.popover(_("Thresholds"), icon=":material/tune:"):
        asked = {**vars(options.thresholds()), **groups, **chosen}
    recipe = Recipe(api.exclusive, **asked)
    results.finding(shown := results.visible(recipe.run()), "scan")
    if shown.rows:
        results.chart(scan_scatter(shown), "scan", _("The words found, by effect size"))
        st.caption(_("Some words pass by chance: look at their kinds, not at their number."))
        results.details(shown, "exclusive", recipe, method=[_("p is uncorrected.")])
        robustness.one_click_down("scan", lambda: robustness.of_scan(**asked))
    results.notes(shown)
    check_groups(groups, chosen)


@links.fragment
def explore(chosen: Selection) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    task = choose(row, _("Task"), TASKS, "task", "task")
    {TEST: test_words, SCAN: scan_words, WEAT: two_targets.draw}[task](row, chosen)


with messages.section():
    explore(sidebar.selection())
