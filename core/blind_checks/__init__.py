"""Blind checks: a person codes a random sample, and that corrects the machine's shares."""

from .drawing import MAX_SAMPLE_SIZE, SAMPLE_SIZE, check_of_run, check_of_words
from .outcome import best_checked
from .public import blind_sample, checked
from .sheets import HOW_TO_FILL_IN, guide_to, question_of, sheet_of, take_in, with_instructions
from .store import Check, answers_by, answers_to, delete_check, every_check, store_answers
