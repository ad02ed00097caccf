"""Messages in the reader's language, from the gettext catalogues in `assets/locale`.

Results are cached and shared between readers, so the library writes English with `say`, which
remembers how a sentence was made. Pages and charts write with `_`, which translates at once.
"""

import gettext
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Number

from .paths import ASSETS, COMMAND

FOLDER = ASSETS / "locale"
ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ne": "नेपाली"}
# A message names a flag only so, in brackets, and the dashboard leaves it out.
_FLAG = re.compile(r" \(--?[a-z][^()]*\)")


class Message(str):
    """English text that can be said again in another language, also after `+`."""

    template: str = ""
    values: Mapping[str, object] = {}
    # In place of a template: texts that stand in a row.
    parts: tuple[str, ...] = ()

    def __add__(self, other: str) -> str:
        return joined([self, other], "")

    def __radd__(self, other: str) -> str:
        return joined([other, self], "")


class _Deciding(Message):
    """A note that changes what a finding means. It stays one through translating and veiling."""


def deciding(text: str) -> str:
    """A note that stands beside the finding. Any other is folded away under the result."""
    note = _Deciding(text)
    note.parts = (text,)
    return note


def decides(note: str) -> bool:
    return isinstance(note, _Deciding)


def _plain_value(value: object) -> object:
    """A message crosses to other processes, so it keeps only texts and numbers."""
    if isinstance(value, Exception) and value.args and isinstance(value.args[0], Message):
        return value.args[0]
    return value if isinstance(value, str | Number) else str(value)


def say(template: str, /, **values: object) -> str:
    """`{command}` needs no value: it is how this installation spells the command line."""
    if "{command}" in template:
        values = {"command": COMMAND} | values
    values = {name: _plain_value(value) for name, value in values.items()}
    message = Message(template.format(**values) if values else template)
    message.template, message.values = template, values
    return message


def joined(texts: Iterable[str], separator: str = " ") -> str:
    parts = tuple(part for text in texts for part in (separator, text))[1:]
    message = Message("".join(parts))
    message.parts = parts
    return message


def with_values(text: str, change: Callable[[str], str]) -> str:
    """With `change` applied to all in it that is not our own wording."""
    if not isinstance(text, Message):
        return change(text)
    if isinstance(text, _Deciding):
        return deciding(with_values(text.parts[0], change))
    if not text.template:
        return joined([with_values(part, change) for part in text.parts], "")
    values = text.values.items()
    return say(
        text.template, **{k: with_values(v, change) if isinstance(v, str) else v for k, v in values}
    )


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Compiled as they are loaded, so that no .mo file can go stale."""
    found = gettext.NullTranslations()
    for path in sorted((FOLDER / language).glob("*.po")):
        from babel.messages import mofile, pofile

        with path.open("rb") as file:
            mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(file))
        compiled.seek(0)
        found.add_fallback(gettext.GNUTranslations(compiled))
    return found


_reader: ContextVar[str | None] = ContextVar("reader", default=None)
_ask_reader: Callable[[], str] | None = None


def follow_reader(ask_reader: Callable[[], str]) -> None:
    """The dashboard says here how to find the language of whoever a thread is serving."""
    global _ask_reader
    _ask_reader = ask_reader


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _reader.set(language)
    try:
        yield
    finally:
        _reader.reset(before)


def readers_language() -> str:
    return _reader.get() or (_ask_reader() if _ask_reader else ENGLISH)


def _in_language(value: object, language: str) -> object:
    if not isinstance(value, Message):
        return value
    if not value.template:
        return "".join(str(_in_language(part, language)) for part in value.parts)
    template = translations(language).gettext(value.template)
    if _ask_reader:
        template = _FLAG.sub("", template)
    values = {name: _in_language(each, language) for name, each in value.values.items()}
    return template.format(**values) if values else template


def translated(text: str) -> str:
    """A `Message` in the reader's language. Any other text, such as a model's word, as it is."""
    if isinstance(text, _Deciding):
        return deciding(translated(text.parts[0]))
    language = readers_language()
    if isinstance(text, Message) and (language != ENGLISH or "(-" in text):
        return str(_in_language(text, language))
    return str(text)


def _(template: str, /, **values: object) -> str:
    is_made = (isinstance(template, Message) and not values) or not template
    return translated(template if is_made else say(str(template), **values))
