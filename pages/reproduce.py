import streamlit as st

from core.api import live
from core.api.coded_results import split_by
from core.api.reproduction.claims import DIFFERS, NOT_RUN, REPRODUCED, in_words
from core.results import Row
from pages.parts import messages, published, results, visitor, waiting

BADGES = {
    REPRODUCED: ":green-badge[:material/check: reproduced]",
    DIFFERS: ":orange-badge[:material/difference: differs]",
    NOT_RUN: ":gray-badge[:material/pause: not run]",
}


def line(row: Row) -> str:
    source = f"`{row['command']}`" if row["command"] else messages.escaped(row["computed_from"])
    bound = row["tolerance"].split()[0] + " " if "paper" in row["tolerance"] else ""
    figures = (bound + in_words(row["paper"], row["unit"]), in_words(row["ours"], row["unit"]))
    cells = [messages.escaped(text) for text in (row["claim"], *figures, row["tolerance"])]
    return f"| {' | '.join(cells)} | {BADGES[row['verdict']]} | :small[{source}] |"


with messages.section():
    if not visitor.has_papers_study():
        st.caption(
            "This page is about the paper, and so about teenagers, whichever study is chosen."
        )
    files = published.released()
    shown = results.visible(waiting.value_of(live.reproduction(files, is_host=visitor.is_host())))
    results.finding(shown, "reproduce")
    st.caption(
        "“Differs” is no accusation: most differences are small, and some are our coder's. Nothing "
        "here is tuned toward the paper."
    )
    wanted = st.pills("Verdicts", list(BADGES), selection_mode="multi", default=list(BADGES))
    for topic, rows in split_by([r for r in shown.rows if r["verdict"] in wanted], "topic").items():
        st.subheader(topic, anchor=False)
        header = (
            "| claim | the paper | ours | tolerance | verdict | computed from, or how to run it |"
        )
        st.markdown("\n".join([header, "|-|-|-|-|-|-|", *map(line, rows)]))
    results.notes(shown)
    results.downloads(shown, "reproduce")
