"""The dashboard's navigation and start-up.

The library is imported only once the top of the first page is on its way to the browser.
"""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from core.paths import ASSETS
from pages.parts.site import PAGES, page_path

# Late enough not to slow the first page.
WARM_UP_AFTER_SECONDS = 8


def main() -> None:
    # An emoji, because a Material icon would be fetched from Google.
    st.set_page_config(page_title="teenlens", page_icon="🔎", layout="wide")
    chosen = st.navigation(
        [st.Page(page_path(name), title=page.title, icon=page.icon) for name, page in PAGES.items()]
    )
    page = PAGES[chosen.url_path or "start"]
    st.title(page.heading or page.title, anchor=False)
    st.write(page.introduction)

    from pages.parts import sidebar

    sidebar.draw()
    chosen.run()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # The page's icon needs this slow import; done now, it overlaps with the browser's loading.
    threading.Thread(target=import_module, args=("streamlit.emojis",)).start()
    warming = threading.Timer(
        WARM_UP_AFTER_SECONDS, lambda: import_module("core.api.live").warm_up()
    )
    warming.daemon = True
    warming.start()
    yield
    warming.cancel()
    import_module("core.api.live").shut_down()


app = st.App(
    main, routes=[Mount("/fonts", StaticFiles(directory=ASSETS / "fonts"))], lifespan=lifespan
)
