import streamlit as st

from core import api, charts
from core.api.association_tests import PAPER_ALPHA, PAPER_MIN_D, weat_evidence
from core.api.lens import Selection
from core.text import spoken
from pages.parts import checks, messages, results, sidebar, thresholds, two_targets, visitor

TEST, SCAN, WEAT = "Test my words", "Scan every word", "Two targets (WEAT)"
AGES, OWN = "The study's groups", "Two groups of my own"


def own_groups() -> tuple[str, str]:
    groups = visitor.instrument().groups
    target, contrast = (
        ", ".join(groups[name]) for name in visitor.study().first_contrast(visitor.language())
    )
    left, right = st.columns(2)
    return (
        left.text_input("Group A", target, key=visitor.key("a"), persist_state="session"),
        right.text_input("Group B", contrast, key=visitor.key("b"), persist_state="session"),
    )


@st.fragment
@messages.section()
def test_words(a: str | None, b: str | None, chosen: Selection) -> None:
    examples = ", ".join(visitor.instrument().example_words) or visitor.instrument().neighbor_word
    words = st.text_input(
        "Words to test", examples, key=visitor.key("tested"), persist_state="session"
    )
    tested = api.weat(words, a=a, b=b, **chosen)
    shown = results.visible(tested)
    results.finding(shown, "test")
    results.chart(
        charts.effect_bars(shown, threshold=PAPER_MIN_D), "test", "Effect size of each word"
    )
    st.caption(
        "A bar to the right means closer to "
        f"{'group A' if a else spoken(tested.summary['target'])}. "
        f"“Clearly” means past the dashed line (d > {PAPER_MIN_D}) and unlikely by chance (p < "
        f"{PAPER_ALPHA})."
    )
    results.details(shown, "association")
    checks.one_click_down("words", lambda: checks.of_words(words, a=a, b=b, **chosen))
    results.notes(shown)

    st.header("Behind one bar", anchor=False)
    labels = [f"{row['word']}, against {spoken(row['group'])}" for row in shown.rows]
    # Numbered, as veiled words would otherwise share one label.
    place = st.selectbox("Bar", range(len(labels)), format_func=lambda i: f"{i + 1}. {labels[i]}")
    row = tested.rows[place]
    evidence = results.visible(weat_evidence(row["word"], row["group"], a=a, b=b, **chosen))
    figures = evidence.summary
    with st.container(horizontal=True):
        st.metric(
            "Effect size d",
            f"{figures['d']:.2f}",
            help="The gap between the two groups' mean cosines, in standard deviations.",
        )
        st.metric(
            "Exact p" if figures["exact"] else "Sampled p",
            f"{figures['p']:.2g}" if figures["p"] < 0.001 else f"{figures['p']:.4f}",
            help="How often a shuffle of the two groups gives a gap at least this large.",
        )
    st.write(messages.escaped(evidence.finding))
    left, right = st.columns(2)
    with left:
        results.chart(
            charts.cosine_dots(evidence), "cosines", "The word's cosine to each group word"
        )
    with right:
        results.chart(
            charts.permutation_histogram(evidence), "splits", "The permutation distribution"
        )
    results.details(evidence, "cosines")


def scan_words(a: str | None, b: str | None, chosen: Selection) -> None:
    options = {**vars(thresholds.ask()), "a": a, "b": b, **chosen}
    result = results.visible(api.exclusive(**options))
    results.finding(result, "scan")
    if result.rows:
        results.chart(charts.scan_scatter(result), "scan", "The words found, by effect size")
        st.caption(
            "p is uncorrected. "
            "Among so many tests, some words pass by chance: look at the kinds of word, not at how "
            "many there are."
        )
        results.table(result.rows)
        results.downloads(result, "exclusive")
        checks.one_click_down("scan", lambda: checks.of_scan(**options))
    results.notes(result)


with messages.section():
    selection = sidebar.selection()
    choices = st.container(horizontal=True, gap="medium")
    task = choices.radio("Task", (TEST, SCAN, WEAT), horizontal=True, key="task", **visitor.KEPT)
    if task == WEAT:
        two_targets.draw(selection)
    else:
        compared = choices.radio(
            "Compare", (AGES, OWN), horizontal=True, key="compared", **visitor.KEPT
        )
        group_a, group_b = own_groups() if compared == OWN else (None, None)
        (test_words if task == TEST else scan_words)(group_a, group_b, selection)
        checks.one_click_down(
            "groups",
            lambda: checks.of_groups(a=group_a, b=group_b, **selection),
            "Check every group word",
        )
