"""All that teenlens takes from the environment. Workers inherit it, and so agree with us."""

import os
from dataclasses import dataclass
from functools import cache

CLASSROOM_VARIABLE = "TEENLENS_CLASSROOM"
PROXY_VARIABLE = "TEENLENS_BEHIND_PROXY"
SERVER_VARIABLE = "TEENLENS_SERVER"
PUBLISHED_VARIABLE = "TEENLENS_PUBLISHED"
HOST_KEY_VARIABLE = "TEENLENS_HOST_KEY"
API_KEY_VARIABLE = "TEENLENS_API_KEY"
# Streamlit Community Cloud sets no variable of its own, but keeps every app here.
_COMMUNITY_CLOUD_FOLDER = "/mount/src/"


@dataclass(frozen=True, repr=False)
class Environment:
    """What is not set is empty."""

    home: str
    mirror: str
    hub: str
    classroom: bool
    behind_proxy: bool
    # On a hosting platform, where anyone may visit, under a name that we cannot know.
    is_public: bool
    # The address of the server that writes for every visitor.
    server: str
    published: str
    host_key: str
    # For the server that a command names.
    api_key: str
    # By variable, such as TEENLENS_API_KEY_JUDGE: an address, and its key or header.
    other_keys: dict[str, str]


@cache
def started_with() -> Environment:
    given = os.environ.get
    on_platform = given("SPACE_HOST") or __file__.startswith(_COMMUNITY_CLOUD_FOLDER)
    is_public = given("TEENLENS_PUBLIC", "1" if on_platform else "") not in ("", "0")
    return Environment(
        home=given("TEENLENS_HOME", ""),
        mirror=given("TEENLENS_MIRROR", "").rstrip("/"),
        hub=given("HF_ENDPOINT", "https://huggingface.co").rstrip("/"),
        classroom=given(CLASSROOM_VARIABLE, "") not in ("", "0"),
        behind_proxy=is_public or bool(given(PROXY_VARIABLE)),
        is_public=is_public,
        server=given(SERVER_VARIABLE, ""),
        published=given(PUBLISHED_VARIABLE, ""),
        host_key=given(HOST_KEY_VARIABLE, ""),
        api_key=given(API_KEY_VARIABLE, "").strip(),
        other_keys={
            name: value
            for name, value in sorted(os.environ.items())
            if name.startswith(f"{API_KEY_VARIABLE}_") and value.strip()
        },
    )


def start_afresh() -> None:
    """Each public call is a start: a program may set a variable after it has imported teenlens."""
    started_with.cache_clear()
