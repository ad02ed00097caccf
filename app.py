"""The dashboard's navigation and start-up."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from core.api import live
from core.paths import ASSETS
from pages.parts import sidebar
from pages.parts.site import PAGES, page_path


def main() -> None:
    # An emoji, because a Material icon would be fetched from Google.
    st.set_page_config(page_title="teenlens", page_icon="🔎", layout="wide")
    page = st.navigation(
        [st.Page(page_path(name), title=title, icon=icon) for name, (title, icon) in PAGES.items()]
    )
    sidebar.draw()
    page.run()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    live.warm_up()
    yield
    live.shut_down()


app = st.App(
    main, routes=[Mount("/fonts", StaticFiles(directory=ASSETS / "fonts"))], lifespan=lifespan
)
