"""Write the end of command-line.md and python.md from the code: python -m docs.make_reference"""

import inspect
import re
from argparse import SUPPRESS, Action, ArgumentParser, _SubParsersAction
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from core import api
from core.cli import parser_of

MARK = "<!-- The rest is written by docs/make_reference.py. -->\n"
# The page describes these once.
_COMMON = ("help", "version", "escaped", "format", "embedding", "language", "study")
# Where each is defined, under `core`.
_LIMITS = {
    "words to test at once": "words.lens.MAX_WORDS",
    "words in a group": "words.lens.MAX_GROUP_WORDS",
    "words in a list": "words.nearest_words.MAX_LIST_LENGTH",
    "clusters": "stats.kmeans.MAX_K",
    "characters in a prompt": "language_models.request.MAX_PROMPT_CHARACTERS",
    "characters in a system prompt": "language_models.request.MAX_INSTRUCTION_CHARACTERS",
    "texts for a prompt": "language_models.request.MAX_SAMPLES",
    "new tokens in a text": "language_models.request.MAX_NEW_TOKENS",
    "texts to code": "coding.coded_texts.MAX_TEXTS",
    "characters in a text to code": "coding.coded_texts.MAX_TEXT_CHARACTERS",
    "bytes in a table": "files.tables.sheets.MAX_BYTES",
    "rows in a table": "files.tables.sheets.MAX_ROWS",
    "dimensions of an embedding": "embeddings.raw_vectors.MAX_DIMENSIONS",
    "files in a folder or an archive": "files.unpacking.MAX_FILES",
}


def _value(option: Action) -> str:
    unnamed = "N" if option.type in (int, float) else option.dest.upper()
    return "|".join(map(str, option.choices or ())) or _words(option.metavar) or unnamed


def _words(metavar: str | tuple[str, ...] | None) -> str | None:
    return " ".join(metavar) if isinstance(metavar, tuple) else metavar


def _spelling(option: Action) -> str:
    value = _value(option)
    if not option.option_strings:
        return {"?": f"[{value}]", "*": f"[{value}...]", "+": f"{value}..."}.get(
            str(option.nargs), value
        )
    return option.option_strings[0] + ("" if option.nargs == 0 else f" {value}")


def _options(parser: ArgumentParser, shown: set[str]) -> Iterator[str]:
    """Those that need no explaining, or were explained above, share the last line."""
    flags = [each for each in parser._actions if each.option_strings and each.help != SUPPRESS]
    named = []
    for option in (each for each in flags if each.dest not in _COMMON):
        flag, about = option.option_strings[0], (option.help or "") % vars(option)
        line = f"- `{_spelling(option)}`: {about}"
        if default := re.fullmatch(r"default: ([\d.]+)", about):
            named.append(f"`{flag}={default[1]}`")
        elif line in shown:
            named.append(f"`{flag}`")
        elif about:
            yield line
        else:
            named.append(f"`{_spelling(option)}`")
        shown.add(line)
    if named:
        yield f"- {', '.join(named)}"


def command_line() -> Iterator[str]:
    parser, shown = parser_of(), set[str]()
    (commands,) = (each for each in parser._actions if isinstance(each, _SubParsersAction))
    yield "## Serving\n\n`teenlens` alone serves the dashboard, and opens a browser.\n"
    yield from _options(parser, shown)
    yield "\n## Commands\n\nAn option is explained where it first appears. `=` shows a default."
    for name, command in commands.choices.items():
        given = [_spelling(each) for each in command._actions if not each.option_strings]
        yield f"\n### `{' '.join([name, *given])}`\n\n{command.description}\n"
        yield from _options(command, shown)
    yield "\n## Limits\n\nInput is refused past these sizes:\n"
    for what, place in _LIMITS.items():
        module, _, name = place.rpartition(".")
        yield f"- {getattr(import_module(f'core.{module}'), name):,} {what}"


def _signature(function: object) -> str:
    assert callable(function)
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "progress"]
    return str(inspect.Signature(bare))


def python() -> Iterator[str]:
    """The page itself describes the classes."""
    for name in sorted(api.__all__):
        if not inspect.isclass(public := getattr(api, name)):
            yield f"### `{name}{_signature(public)}`\n\n{inspect.getdoc(public)}\n"


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    written = {"command-line.md": command_line(), "python.md": python()}
    return {
        path: path.read_text("utf-8").partition(MARK)[0] + MARK + "\n" + "\n".join(lines) + "\n"
        for name, lines in written.items()
        for path in [Path(__file__).with_name(name)]
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
