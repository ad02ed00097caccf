import streamlit as st

from core import api, charts, guard
from core.api import inventory, live
from core.api.continuations import MAX_SAMPLES, PAPER_SAMPLES, Settings, plan
from core.jobs import Job
from core.paths import COMMAND
from core.text import spoken
from pages.parts import messages, results, visitor, waiting

OWN, ALL = "My own prompt", "All of the study's prompts"
MOST_CARDS = 30


def ask_for_prompt() -> str | None:
    prompts = visitor.instrument().all_prompts()
    choice = st.selectbox(
        "Prompt", [*prompts, ALL, OWN], key=visitor.key("prompt"), persist_state="session"
    )
    if choice == OWN:
        return st.text_input(
            "The start of a sentence", key=visitor.key("own"), persist_state="session"
        )
    return None if choice == ALL else choice


def ask_for_settings() -> tuple[str, int, Settings]:
    with st.expander(
        "Model and settings (the paper's, unless you change them)", icon=":material/tune:"
    ):
        left, middle, right = st.columns(3)
        models = inventory.language_models(visitor.language())
        model = left.selectbox("Model", models, key=visitor.key("model"), persist_state="session")
        n = middle.number_input(
            "Samples a prompt",
            1,
            MAX_SAMPLES,
            PAPER_SAMPLES,
            key="samples",
            persist_state="session",
        )
        seed = right.number_input(
            "Seed",
            0,
            2**32 - 1,
            Settings.seed,
            key="seed",
            persist_state="session",
            help="Another seed gives other texts.",
        )
        temperature = left.slider(
            "Temperature",
            0.1,
            2.0,
            Settings.temperature,
            0.1,
            key="temperature",
            persist_state="session",
            help="Higher is more surprising.",
        )
        top_k = middle.slider(
            "Top-k",
            0,
            200,
            Settings.top_k,
            key="top_k",
            persist_state="session",
            help="How many of the likeliest next words it picks from; 0 is all.",
        )
        length = right.slider(
            "New tokens",
            5,
            200,
            Settings.max_new_tokens,
            5,
            key="length",
            persist_state="session",
            help="A token is a word or a piece of one.",
        )
    return (
        model,
        n,
        Settings(temperature=temperature, top_k=top_k, max_new_tokens=length, seed=seed),
    )


def start(prompt: str | None, model: str, n: int, settings: Settings) -> Job[api.Result]:
    asked = plan(prompt, n=n, model=model, language=visitor.language(), settings=settings)
    if not (inventory.language_models(asked.language)[model] or visitor.may_download()):
        raise api.UnavailableError(
            f"{model} is not on this computer. The host can get it with `{COMMAND} fetch {model}`."
        )
    return live.continuations(asked)


def draw(result: api.Result) -> None:
    results.finding(result, "continuations")
    results.notes(result)
    texts_column, chart_column = st.columns([3, 2], gap="large")
    with chart_column:
        results.chart(charts.code_bars(result), "codes", "Continuations by code")
        st.caption(
            "Codes come from word lists, which miss some texts and misjudge others: read the texts "
            "too."
        )
        results.details(result, "continuations")
    for row in result.rows[:MOST_CARDS]:
        with texts_column.container(border=True, gap="xsmall"):
            if row["withheld"]:
                st.caption(
                    ":material/block: Withheld: this text may be sexual and about a minor. It was "
                    "dropped, and is still counted."
                )
            elif row["text"] == guard.VEIL:
                st.caption(f"{guard.VEIL} Veiled: this text holds a sensitive word.")
            else:
                st.text(" ".join((row["prompt"] + row["text"]).split()))
            if row["codes"]:
                st.markdown(" ".join(f":orange-badge[{spoken(code)}]" for code in row["codes"]))
    if len(result.rows) > MOST_CARDS:
        texts_column.caption(
            f"These are the first {MOST_CARDS}; the table has all {len(result.rows)}."
        )


job_key = visitor.key("writing")
with messages.section():
    typed_prompt, options = ask_for_prompt(), ask_for_settings()
    job = st.session_state.get(job_key)
    buttons = st.container(horizontal=True)
    if (
        buttons.button("Write", type="primary", icon=":material/play_arrow:")
        or job_key not in st.session_state
    ):
        if job:
            job.cancel()
        st.session_state[job_key] = None  # stays so if the request is refused
        job = st.session_state[job_key] = start(typed_prompt, *options)
    if job:
        running, so_far = not (job.finished() or job.cancelled), job.value
        with st.container():
            if running:
                buttons.button("Stop", on_click=job.cancel, icon=":material/stop:")
                waiting.watch(job, drawn=so_far)
            elif job.error:
                messages.error(job.error)
        if so_far:
            draw(results.visible(so_far))
