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


WORDS, STORIES, PEOPLE, RESEARCH = "Words", "Stories", "People", "Research"
PAGES = {
    "start": Page(
        "Start",
        ":material/home:",
        "AI learns from what people publish, and that is often not how {people} would describe "
        "themselves. Here are three kinds of evidence, after the study by "
        "[Wolfe, Dangol, Howe and Hiniker (2024)](https://arxiv.org/abs/2408.01961).",
        heading="What has AI learned about {people}?",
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
        "Does the model put a word closer to {people} than to other groups?",
        WORDS,
    ),
    "clusters": Page(
        "Clusters",
        ":material/scatter_plot:",
        "What kinds of word does the model tie to {people}?",
        WORDS,
    ),
    "compare": Page(
        "Compare",
        ":material/compare_arrows:",
        "Do other models, or other languages, see {people} in the same way?",
        WORDS,
    ),
    "continuations": Page(
        "Continuations",
        ":material/edit_note:",
        "Give a language model the start of a sentence. What does it write about {people}?",
        STORIES,
    ),
    "full_study": Page(
        "Full study",
        ":material/bar_chart:",
        "Run all of the study's prompts through a language model. How often does it write about "
        "social problems, and is that about {people} or about the model?",
        STORIES,
    ),
    "next_word": Page(
        "Next word",
        ":material/casino:",
        "A language model writes by giving every word a chance of coming next, and drawing one. "
        "Do the chances change with whom the sentence is about?",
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
        "The paper's teenagers rated how well 20 traits fit people of their age. If the model saw "
        "them as they see themselves, the dots would rise from left to right.",
        PEOPLE,
    ),
    "workshop": Page(
        "Workshop",
        ":material/qr_code_2:",
        "A class does the paper's workshop on its phones, with no accounts and no names.",
        PEOPLE,
    ),
    "reveal": Page(
        "Class and model",
        ":material/groups:",
        "What teenagers say of themselves, beside what the model says of them.",
        PEOPLE,
    ),
    "lesson": Page("Lesson", ":material/school:", "What has AI learned about us?", PEOPLE),
    "classroom": Page(
        "Classroom", ":material/shield:", "Decide what pupils can see and do.", PEOPLE
    ),
    "reproduce": Page(
        "Reproduce",
        ":material/fact_check:",
        "Do we get the paper's numbers? Each of its figures stands beside ours.",
        RESEARCH,
    ),
    "study": Page(
        "Study",
        ":material/edit_document:",
        "Ask the same about any group, in any language: change the words, prompts or themes.",
        RESEARCH,
    ),
    "models": Page(
        "Models",
        ":material/database:",
        "Get the paper's models at full size, or add your own. What is ready works offline.",
        RESEARCH,
    ),
}


def page_path(name: str) -> Path:
    return Path(__file__).resolve().parents[1] / f"{name}.py"
