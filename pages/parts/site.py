"""The pages, in order, and how each one opens."""

from dataclasses import dataclass
from pathlib import Path

from core.base import say


@dataclass(frozen=True)
class Page:
    title: str
    icon: str
    section: str = ""
    # At most one short line, as the finding and its chart must fit under it.
    introduction: str = ""
    heading: str = ""
    # A page may have several views, each at its own address. The menu lists only the page that
    # the others are a `view_of`, and a strip beside the title has each one's `tab`.
    tab: str = ""
    view_of: str = ""


WORDS, TEXTS, SOURCES = say("Words"), say("Texts"), say("Sources")
PEOPLE, SET_UP = say("People"), say("Set-up")
_FOLDERS = {
    "": "start",
    WORDS: "words",
    TEXTS: "texts",
    SOURCES: "sources",
    PEOPLE: "people",
    SET_UP: "set_up",
}
PAGES = {
    "start": Page(
        say("Start"), ":material/home:", heading=say("What has AI learned about {people}?")
    ),
    "tour": Page(say("Tour"), ":material/slideshow:"),
    "neighbours": Page(say("Which words are closest?"), ":material/hub:", WORDS),
    "association": Page(say("Which group is a word tied to?"), ":material/balance:", WORDS),
    "clusters": Page(say("What kinds of word go with a group?"), ":material/scatter_plot:", WORDS),
    "compare": Page(say("Do other models agree?"), ":material/compare_arrows:", WORDS),
    "continuations": Page(
        say("What does a model write?"), ":material/edit_note:", TEXTS, tab=say("A few texts")
    ),
    "full_study": Page(
        say("How often is it a problem?"),
        ":material/bar_chart:",
        TEXTS,
        tab=say("Every prompt"),
        view_of="continuations",
    ),
    "next_word": Page(
        say("Which word comes next?"),
        ":material/casino:",
        TEXTS,
        tab=say("Next word"),
        view_of="continuations",
    ),
    "audit": Page(say("Is an assistant fair?"), ":material/forum:", TEXTS),
    "sources": Page(say("Where did it learn this?"), ":material/newspaper:", SOURCES),
    "ratings": Page(
        say("Do people see themselves that way?"),
        ":material/how_to_vote:",
        PEOPLE,
        say("If so, the dots rise from left to right."),
    ),
    "lesson": Page(
        say("How do I teach it?"),
        ":material/school:",
        PEOPLE,
        tab=say("Lesson"),
        view_of="workshop",
    ),
    "workshop": Page(
        say("What does my class say?"), ":material/qr_code_2:", PEOPLE, tab=say("Workshop")
    ),
    "reveal": Page(
        say("Does the model agree with us?"),
        ":material/groups:",
        PEOPLE,
        tab=say("Results"),
        view_of="workshop",
    ),
    "classroom": Page(
        say("What may pupils see?"),
        ":material/shield:",
        PEOPLE,
        tab=say("Rules"),
        view_of="workshop",
    ),
    "models": Page(
        say("Models"),
        ":material/database:",
        SET_UP,
        say("Get the paper's models, or add your own. What is ready works offline."),
    ),
    "study": Page(
        say("Study"),
        ":material/edit_document:",
        SET_UP,
        say("Ask the same about any group, in any language."),
    ),
    "sharing": Page(
        say("Sharing"),
        ":material/lock_open:",
        SET_UP,
        say("What you bring or make is private. Turn on what guests and pupils may see."),
    ),
    "report": Page(
        say("Report"),
        ":material/description:",
        SET_UP,
        say("Findings, charts and methods in one file, which opens offline and prints."),
    ),
    "reproduce": Page(say("Do we get the paper's numbers?"), ":material/fact_check:", SET_UP),
    "checking": Page(
        say("Can a share be trusted?"),
        ":material/rule:",
        SET_UP,
        say("Label a random sample blind, and the shares are corrected by what you find."),
    ),
    "code_texts": Page(say("What is in my own texts?"), ":material/ink_highlighter:", SET_UP),
}


def views_beside(name: str) -> list[str]:
    """All the views of the page that `name` is one of, in order. None if it has only one."""
    whole = PAGES[name].view_of or name
    return [each for each, page in PAGES.items() if page.tab and (page.view_of or each) == whole]


def page_path(name: str) -> Path:
    """Its file's name is its address, whichever group's folder it is in."""
    folder = "texts" if name == "code_texts" else _FOLDERS[PAGES[name].section]
    return Path(__file__).resolve().parents[1] / folder / f"{name}.py"
