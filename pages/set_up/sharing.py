from textwrap import shorten

import streamlit as st

from core.base import _
from core.belongings import belongings
from core.display import named
from core.files import Item
from pages.parts import host, messages, visitor

LONGEST_LINE = 160


def change(item: Item) -> None:
    if visitor.is_host():
        item.unshare() if item.is_shared else item.share()


host.require_host(_("Only the host can share."))
if not visitor.needs_host_key():
    st.info(_("Nobody else can open this dashboard now. Your choices hold once others can."))
kinds: dict[str, dict[Item, str]] = {}
for item, line in belongings():
    kinds.setdefault(item.kind, {})[item] = line
if not kinds:
    st.caption(_("You have not brought or made anything yet."))
for kind, lines in kinds.items():
    st.subheader(named(kind).capitalize(), anchor=False)
    for item, line in lines.items():
        # With the stored state in its key, a change in another tab shows here.
        key = f"share_{item.kind}_{item.name}_{item.identity}_{item.is_shared}"
        label = messages.escaped(shorten(messages.visible(line), LONGEST_LINE, placeholder="…"))
        st.toggle(label, item.is_shared, key=key, on_change=change, args=(item,))
st.caption(
    _(
        "A shared audit shows its replies, which may quote its system prompt. Guests see a run "
        "only if they can see its study. Servers' addresses and keys are never shared."
    )
)
