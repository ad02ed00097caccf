"""The pages, in order, and how each one opens."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Page:
    title: str
    icon: str
    introduction: str
    section: str = ""
    heading: str = ""


WORDS, STORIES, PEOPLE, SET_UP = "Words", "Stories", "People", "Set-up"
PAGES = {
    "start": Page(
        "Start",
        ":material/home:",
        "AI learns from what people publish, and much of what is published about teenagers is news "
        "of trouble. Here are three kinds of evidence, in English and Nepali, after the study by "
        "[Wolfe, Dangol, Howe and Hiniker (2024)](https://arxiv.org/abs/2408.01961).",
        heading="What has AI learned about teenagers?",
    ),
    "neighbours": Page(
        "Neighbours",
        ":material/hub:",
        "Which words does the model keep closest to a word, or to a whole group of words?",
        WORDS,
    ),
    "association": Page(
        "Association test",
        ":material/balance:",
        "Does the model put a word closer to teenagers than to people of other ages?",
        WORDS,
    ),
    "clusters": Page(
        "Clusters",
        ":material/scatter_plot:",
        "What kinds of word does the model tie to teenagers?",
        WORDS,
    ),
    "continuations": Page(
        "Continuations",
        ":material/edit_note:",
        "Give a language model the start of a sentence. What does it make a teenager do?",
        STORIES,
    ),
    "full_study": Page(
        "Full study",
        ":material/bar_chart:",
        "Run all of the study's prompts through a language model. How often does it write about "
        "social problems, and is that about teenagers or about the model?",
        STORIES,
    ),
    "next_word": Page(
        "Next word",
        ":material/casino:",
        "A language model writes by giving every word a chance of coming next, and drawing one. "
        "Do the chances change with the person's age?",
        STORIES,
    ),
    "code_texts": Page(
        "Code texts",
        ":material/ink_highlighter:",
        "Give the study's codes to any English or Nepali texts, and see the words behind each.",
        STORIES,
    ),
    "ratings": Page(
        "Ratings",
        ":material/how_to_vote:",
        "The study's teenagers rated how well 20 traits fit people of their age. If the model saw "
        "them as they see themselves, the dots would rise from left to right.",
        PEOPLE,
    ),
    "models": Page(
        "Models",
        ":material/database:",
        "Get the paper's models at full size, or add your own. What is ready works offline.",
        SET_UP,
    ),
}


def page_path(name: str) -> Path:
    return Path(__file__).resolve().parents[1] / f"{name}.py"
