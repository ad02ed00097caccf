"""A visitor with no browser: it speaks Streamlit's protocol, so that many fit on two cores."""

from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect
from websockets.typing import Subprotocol

_PATIENCE_SECONDS = 120


class Visitor:
    def __init__(self, address: str) -> None:
        url = f"ws{address.removeprefix('http')}/_stcore/stream"
        self._socket = connect(
            url, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None
        )
        self._page = ""
        self._values: dict[str, WidgetState] = {}
        # What the last run drew: each element's kind and message.
        self.elements: list[tuple[str, Any]] = []

    def close(self) -> None:
        self._socket.close()

    def open(self, page: str) -> None:
        self._page, self._values = page, {}
        self.rerun()

    def set(self, label: str, **value: Any) -> None:
        """Such as `string_value="cat"`. A `trigger_value` is a click, and is sent once."""
        widget = next(e.id for _, e in self.elements if getattr(e, "label", None) == label)
        self._values[widget] = WidgetState(id=widget, **value)
        self.rerun()
        if "trigger_value" in value:
            del self._values[widget]

    def shows(self, kind: str) -> bool:
        return any(drawn == kind for drawn, _ in self.elements)

    def rerun(self) -> None:
        """Returns when the whole page has been received."""
        asked = BackMsg()
        asked.rerun_script.page_name = self._page
        asked.rerun_script.widget_states.widgets.extend(self._values.values())
        self._socket.send(asked.SerializeToString())
        self.elements = []
        while True:
            got = ForwardMsg.FromString(self._socket.recv(_PATIENCE_SECONDS, decode=False))
            if kind := got.delta.new_element.WhichOneof("type"):
                self.elements.append((kind, getattr(got.delta.new_element, kind)))
            if got.WhichOneof("type") == "script_finished":
                if got.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    break
                self.elements = []
        if self.shows("exception"):
            raise RuntimeError(f"The page {self._page} failed.")
