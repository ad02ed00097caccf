"""A result as its reader sees it: translated, veiled and glossed, with the call behind it."""

from .conclusions import beside_others, concluding, reason_in_words
from .glosses import gloss, with_english
from .names import TERMS, display_name, heading, meaning_of, meanings_of, named, wording
from .private import system_prompt_item
from .public import OwnResult, public
from .reader import as_file, as_table, glossed, glossed_quotes, is_hidden, present
from .recipes import STUDY_FILE, Recipe, option, study_argument
