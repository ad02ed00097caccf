"""`gpt2-words`: GPT-2's table of tokens, cut down to whole words."""

from collections.abc import Sequence

from ...base import Progress, part_of, say
from ...files import hub
from ..raw_vectors import RawVectors
from ..readers import token_table
from ..readers.token_table import DROPPED_COMPONENTS

REPO = "openai-community/gpt2"


def recipe() -> object:
    return [REPO, DROPPED_COMPONENTS, token_table.LEAST_FREQUENCY, token_table.LEAST_SHARE_ALONE]


def read(required: Sequence[str], progress: Progress) -> RawVectors:
    folder = hub.fetch_model(REPO, part_of(progress, 0, 0.9))
    progress(say("Building word vectors from GPT-2, once"), 0.9)
    tokenizer, table = token_table.read_tokenizer(folder), token_table.read_table(folder)
    return token_table.token_words(tokenizer, table, "en", required)
