"""Write the end of command-line.md and python.md from the code: python -m docs.make_reference"""

import inspect
from argparse import SUPPRESS, Action, ArgumentParser, _SubParsersAction
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from core import api
from core.cli import full_parser

MARK = "<!-- The rest is written by docs/make_reference.py. -->\n"
# The page describes these once.
_COMMON = ("help", "format", "embedding", "language", "study")
# Where each is defined, under `core`.
_LIMITS = {
    "words to test at once": "words.lens.MAX_WORDS",
    "words in a group": "words.lens.MAX_GROUP_WORDS",
    "words in a list": "words.nearest_words.MAX_LIST_LENGTH",
    "words on a map": "words.cluster_maps.MAX_MAP_WORDS",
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


def _spelling(option: Action) -> str:
    value = "|".join(map(str, option.choices or ())) or str(option.metavar or "N")
    if not option.option_strings:
        return {"?": f"[{value}]", "*": f"[{value}...]", "+": f"{value}..."}.get(
            str(option.nargs), value
        )
    return option.option_strings[0] + ("" if option.nargs == 0 else f" {value}")


def _options(parser: ArgumentParser, explained: set[str]) -> Iterator[str]:
    """One that an earlier command explained in the same words is only named."""
    flags = [each for each in parser._actions if each.option_strings and each.help != SUPPRESS]
    named = []
    for option in (each for each in flags if each.dest not in _COMMON):
        about = (option.help or "") % vars(option)
        line = f"- `{_spelling(option)}`: {about}"
        if about and line not in explained:
            explained.add(line)
            yield line
        else:
            named.append(f"`{_spelling(option)}`")
    if named:
        yield f"- {', '.join(named)}"


def command_line() -> Iterator[str]:
    parser, explained = full_parser(), set[str]()
    (commands,) = (each for each in parser._actions if isinstance(each, _SubParsersAction))
    yield "## Serving\n\n`teenlens` alone serves the dashboard, and opens a browser.\n"
    yield from _options(parser, explained)
    yield "\n## Commands\n\nAn option is explained where it first appears."
    for name, command in commands.choices.items():
        given = [_spelling(each) for each in command._actions if not each.option_strings]
        yield f"\n### `{' '.join([name, *given])}`\n\n{command.description}\n"
        yield from _options(command, explained)
    yield "\n## Limits\n\n| what | at most |\n|---|---|"
    for what, place in _LIMITS.items():
        module, _, name = place.rpartition(".")
        yield f"| {what} | {getattr(import_module(f'core.{module}'), name):,} |"


def _signature(function: object) -> str:
    assert callable(function)
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "progress"]
    return str(inspect.Signature(bare))


def python() -> Iterator[str]:
    for name in sorted(api.__all__, key=lambda name: (name[0].isupper(), name)):
        public = getattr(api, name)
        call = "" if inspect.isclass(public) else _signature(public)
        yield f"### `{name}{call}`\n\n{inspect.getdoc(public)}\n"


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
