"""Keys of ours and of a study, as a reader would say them."""

from ..base import Message, _, say, translated
from ..guard import classroom_wording


def wording(text: str) -> str:
    """A message in the reader's language, with a classroom's milder names for our own labels."""
    return classroom_wording(translated(text))


def display_name(key: str) -> str:
    """A key of the study file as a reader would say it: `older_adult` is "older adult"."""
    return key if isinstance(key, Message) else say(classroom_wording(key.replace("_", " ")))


def named(key: str) -> str:
    """A key, such as `older_adult`, in the reader's language."""
    return _(display_name(key))


def heading(column: str) -> str:
    statistic, _dash, group = column.partition("_")
    return f"{statistic} {named(group)}" if group and len(statistic) == 1 else named(column)
