from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import _, say, split_words
from core.display import Recipe
from core.words import PAPER_ALPHA, PAPER_MIN_D, Selection
from core.words.charts import effect_bars, scan_scatter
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
from pages.words import behind_a_bar, options, two_targets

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
    behind_a_bar.draw(after, tested, **groups, sentences=sentences, **chosen)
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
