"""Running text, freed of the form that it came in: HTML, wrapped lines, subtitles or Word."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import IO
from xml.etree.ElementTree import iterparse

HTML_START = re.compile(r"(?is)\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html)")
SUBTITLE_TIME = re.compile(r"(?m)^(?:\d+:)?\d\d:\d\d[,.]\d{3} --> .*")
WORD_PART = "word/document.xml"
_WORD_SPACES = {"tab": " ", "br": "\n", "noBreakHyphen": "-"}
_BLOCKS = "p|div|br|li|t[rdh]|d[dt]|h[1-6r]|pre|article|section|header|blockquote|figcaption"
_SIGN_OF_HTML = re.compile(
    rf"(?i)<(?:/(?:{_BLOCKS}|[abiu]|em|strong|span|font|script|html)>|(?:br|p) ?/?>|(?:p|img) \w+=)"
)
# html.parser can raise on scraped markup, and take quadratic time. None of these looks back.
_UNSEEN = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(script|style|title|nav|footer|noscript|svg)\b.*?(?:</\1>|\Z)"
)
_BLOCK_TAG = re.compile(rf"(?i)</?(?:{_BLOCKS})\b[^<>]*>")
_TAG = re.compile(r"<[/!?]?[a-zA-Z\[][^<>]*>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_SENTENCE_END = re.compile(r"""[.!?।॥…]["'”’)]*(?:\s|$)""")
_NARROWEST, _WIDEST, _LINES_LOOKED_AT, _MOST_LINES_A_PARAGRAPH = 30, 132, 200, 1_000


def plain_text(text: str) -> str:
    """With no tags or entities, and with each paragraph on one line."""
    if "<" in text and _SIGN_OF_HTML.search(text):
        # In the source of a page, a line break is a space.
        blocks = _BLOCK_TAG.sub("\n\n", _UNSEEN.sub("", text)).split("\n\n")
        lines = [" ".join(_TAG.sub("", block).split()) for block in blocks]
        text = "\n".join(filter(None, lines))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if 0 <= text.find("\n") <= _WIDEST and (width := wrapped_at(lines := text.split("\n"))):
        return "\n".join(paragraph for _, paragraph in paragraphs(lines, width))
    return text


def _is_full(line: str, following: str, width: int) -> bool:
    """The next word would hardly have fitted. Letters differ in width, hence the margin."""
    return len(line) + len(following.partition(" ")[0]) >= 0.85 * width


def wrapped_at(early: Sequence[str]) -> int | None:
    """The width, if lines are cut in mid-sentence where they reach it. A list's lines are not."""
    lines = [line.strip() for line in early[:_LINES_LOOKED_AT]]
    lengths = sorted(map(len, filter(None, lines)))
    width = lengths[len(lengths) * 19 // 20] if lengths else 0
    if not _NARROWEST <= width <= _WIDEST:
        return None
    pairs = [pair for pair in pairwise(lines) if all(pair)]
    cut = sum(
        _is_full(line, following, width)
        and not _SENTENCE_END.search(line[-3:])
        and following[0].isalpha()
        and not following[0].isupper()
        for line, following in pairs
    )
    has_sentences = sum(bool(_SENTENCE_END.search(line)) for line in lines) >= len(lengths) / 10
    return width if cut > len(pairs) / 3 and has_sentences else None


def paragraphs(lines: Iterable[str], width: int | None) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. With no width, each line is one."""
    waiting: list[str] = []
    for number, line in enumerate(map(str.strip, chain(lines, [""])), 1):
        if waiting and not (
            width is not None
            and line
            and len(waiting) < _MOST_LINES_A_PARAGRAPH
            and (_is_full(waiting[-1], line, width) or line[0].islower())
        ):
            yield number - len(waiting), " ".join(waiting)
            waiting = []
        if line:
            waiting.append(line)


def subtitles(text: str) -> str:
    """What is said in an SRT or WebVTT file. A sentence may run over several cues."""
    cues = (SUBTITLE_TIME.split(cue, 1)[1:] for cue in re.split(r"\n\s*\n", text))
    return " ".join(re.sub(r"<[^<>]*>|\{\\[^{}]*\}", "", " ".join(chain(*cues))).split())


def word_paragraphs(document: IO[bytes]) -> Iterator[str]:
    """Deleted words and the codes of fields are in other elements than `t`."""
    pieces: list[str] = []
    for _, element in iterparse(document):
        tag = element.tag.rpartition("}")[2]
        pieces.append(element.text or "" if tag == "t" else _WORD_SPACES.get(tag, ""))
        if tag == "p":
            yield "".join(pieces)
            pieces.clear()
            element.clear()


def is_in_legacy_font(text: str) -> bool:
    """Preeti and its kin store Nepali as ASCII, with the commonest vowel signs at `f` and `]`."""
    start = text[:500]
    unopened = start.count("]") - start.count("[")
    return unopened > max(len(start) / 60, 1) and start.count("f") > len(start) / 25
