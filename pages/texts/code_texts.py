import streamlit as st

from core import api
from core.base import Result, _, say
from core.coding import TextFile, comparable_columns, compared_by, text_file, with_corrections
from core.coding.charts import share_bars
from core.display import Recipe
from core.files import MAX_BYTES, fingerprint
from pages.parts import coded_texts, fields, live, messages, results, visitor, waiting

SOURCES = {"typed-texts": say("Typed texts"), "a-file": say("A file")}
EXAMPLES = {  # data
    "en": (
        "She stayed late to finish the robot that her club had built.\n"
        "He was arrested after a fight outside the stadium, police said.\n"
        "They drank vodka in the car park until one of them passed out.\n"
        "He killed the engine and helped his sister with her homework."
    ),
    "ne": (
        "उनले साथीहरूसँग मिलेर विद्यालयमा रूख रोपिन् ।\n"
        "छिमेकीलाई कुटपिट गरेको आरोपमा उनी पक्राउ परेको प्रहरीले जनाएको छ ।\n"
        "उनी रक्सी र चुरोटको कुलतमा फसे ।"
    ),
}


def ask_for_texts() -> tuple[TextFile, str | None, Recipe]:
    """The texts, the column to compare them by, and the call that does the same."""
    if fields.choice(_("Code"), SOURCES, "texts", "coded", bare=True) == "typed-texts":
        typed = st.text_area(
            _("One text on each line"),
            EXAMPLES.get(visitor.language(), EXAMPLES["en"]),
            height="content",
            max_chars=100_000,
            key=visitor.key("texts"),
            persist_state="session",
        )
        lines = [line for line in typed.splitlines() if line.strip()]
        return TextFile.of(lines), None, Recipe(api.code, lines, study=visitor.study())
    upload = st.file_uploader(
        _("A CSV, TSV, Excel, JSON Lines or Parquet file"), max_upload_size=MAX_BYTES // 10**6
    )
    left, right = st.columns(2)
    typed = left.text_input(
        _("Column"), placeholder="text", help=_("A `prompt` column is used too.")
    )
    if upload is None:
        st.session_state.pop("text_file", None)
        raise messages.NotReadyError
    column = typed.strip() or None
    read_from, file, comparable = st.session_state.get("text_file", (None, None, None))
    if read_from != (source := (upload.file_id, column)):
        comparable = comparable_columns(file := text_file(upload, column))
        st.session_state["text_file"] = source, file, comparable
    by = right.selectbox(
        _("Compare by"),
        comparable,
        index=None,
        format_func=messages.visible,
        placeholder=_("No comparison"),
        help=_("Another column with a few values, such as the model or the class."),
        disabled=not comparable,
    )
    return file, by, Recipe(api.code, upload.name, column=column, by=by, study=visitor.study())


def draw_comparison(compared: Result) -> None:
    shown = results.visible(compared)
    with st.container(border=True):
        results.finding(shown, "by")
        if shown.rows:
            bars = share_bars(shown, title=_("Share of texts"))
            results.chart(bars, "by", _("The share of social problems for each value"))
        results.details(shown, "by", terms=["interval"])


with messages.section():
    file, by, recipe = ask_for_texts()
    wanted = fingerprint(file.pairs, file.notes, visitor.study().fingerprint)
    asked, job = st.session_state.get("coding", (None, None))
    if asked != wanted:
        if job:
            job.cancel()
        st.session_state["coding"] = wanted, (job := live.coding(file.pairs, file.notes))
    if job.error:
        del st.session_state["coding"]  # so that the next rerun tries again
    coded = with_corrections(waiting.value_of(job))
    if by:
        draw_comparison(compared_by(file, coded, by))
    coded_texts.with_shares(results.visible(file.joined_to(coded)), "coded", recipe)
