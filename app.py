"""The dashboard's navigation and start-up.

The top of the first page does not wait for the library, which is imported meanwhile.
"""

import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from fnmatch import fnmatch
from importlib import import_module
from types import ModuleType

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from streamlit import config
from streamlit.delta_generator import DeltaGenerator

from core.base import ASSETS, _, speaking, start_afresh, started_with
from core.runtime import host_key, page_address
from pages.parts import interface
from pages.parts.site import PAGES, page_path, views_beside

# Late enough not to slow the first page.
WARM_UP_AFTER_SECONDS = 8
# Whom the default study is about, for the moment before the library has loaded it.
FIRST_PEOPLE = "teenagers"
# Two threads that import the library from different ends would meet halfway, and fail.
_importing = threading.Lock()


def introduce(place: DeltaGenerator, name: str, people: str) -> None:
    page = PAGES[name]
    with place.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
            st.title(_(page.heading or page.title, people=people), anchor=False)
            if views := views_beside(name):
                strip = st.container(horizontal=True, gap="xxsmall", width="content")
                for view in views:
                    strip.page_link(page_path(view), label=_(PAGES[view].tab))
        if page.introduction:
            st.write(_(page.introduction, people=people))


def navigation() -> st.Page:
    sections: dict[str, list] = {}
    for name, page in PAGES.items():
        link = st.Page(
            page_path(name),
            title=_(page.title),
            icon=page.icon,
            visibility="hidden" if page.view_of else "visible",
        )
        sections.setdefault(_(page.section), []).append(link)
    return st.navigation(sections, position="top")


def main() -> None:
    # An emoji, because a Material icon would be fetched from Google.
    st.set_page_config(page_title="teenlens", page_icon="🔎", layout="wide")
    with speaking(interface.language()):
        draw(navigation())


def draw(chosen: st.Page) -> None:
    name, top = chosen.url_path or "start", st.empty()
    if "chosen_study" not in st.session_state:
        introduce(top, name, _(FIRST_PEOPLE))

    with _importing:
        from pages.parts import host, links, messages, results, sidebar, visitor, word_card

    messages.require_class_rules()
    host.forget_former_host()
    links.begin(name)
    results.begin()
    sidebar.draw()
    introduce(top, name, messages.escaped(_(visitor.study().people)))
    # Before the page, where it keeps its place however the page changes.
    refusals = st.container(gap=None, key="notices")
    with refusals:
        word_card.draw()
    with messages.section():
        chosen.run()
    with refusals:
        links.report_refused()
    links.end()


def imported(name: str) -> ModuleType:
    with _importing:
        return import_module(name)


def load_ahead() -> None:
    """While the browser is still loading Streamlit. The page's icon needs the first."""
    import_module("streamlit.emojis")
    story = imported("core.story")
    imported("core.display.charts")
    story.load_opening_pair()


def after(seconds: float, action: Callable[[], object]) -> None:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()


def open_to_guests() -> None:
    """Any name will do, as nobody is the host without the key. Others may read a platform's log."""
    config.set_option("server.allowedHosts", ["*"])  # st.set_option refuses the server's options
    after(0, lambda: imported("core.cli.serve").prepare_for_visitors())


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    gc.set_threshold(20_000)  # at the usual 700, collecting slows imports and every page
    start_afresh()  # Streamlit has just put its secrets into the environment
    if started_with().is_public:
        open_to_guests()
    else:
        key = f"Host key: {host_key()} (for a class, a network or a proxy)"
        print(key, file=sys.stderr, flush=True)
    after(0, load_ahead)
    # Streamlit opens a browser for a plain script, but not for an `st.App`.
    if not st.get_option("server.headless"):
        address = page_address(st.get_option("server.address"), st.get_option("server.port"))
        after(0.3, lambda: webbrowser.open(address))
    after(WARM_UP_AFTER_SECONDS, lambda: imported("pages.parts.live").warm_up())
    yield
    imported("pages.parts.live").shut_down()


async def join(request: Request) -> Response:
    allowed = st.get_option("server.allowedHosts")
    name = request.url.hostname or ""
    if allowed and not any(fnmatch(name, pattern.strip("[]")) for pattern in allowed):
        return Response("This server does not answer to that name.", 403)
    return await imported("pages.pupil.routes").join(request)


app = st.App(
    main,
    routes=[
        Mount("/fonts", StaticFiles(directory=ASSETS / "fonts")),
        Route("/join", join, methods=["GET", "POST"]),
    ],
    lifespan=lifespan,
)
