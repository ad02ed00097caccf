"""Word embeddings: reading, storing, finding and searching them."""

from .adding import add, train
from .catalogue import describe, kind_of
from .choosing import (
    CATALOGUE,
    default_embedding,
    embedding_resource,
    is_due_again,
    missing_best,
    open_named,
    ready_embeddings,
    ready_in,
    unlisted_embedding,
)
from .embedding import Embedding, Key, Lookup, Match, is_phrase, is_refused
from .frequency import word_frequencies
from .index import needs_index, open_index
from .own import embedding_item, own_folders
from .papers import papers_model
from .readers.token_table import read_tokenizer
from .search import MOST_FROM_INDEX, Nearest, likely_nearest, nearest
from .sentences import templates_in
from .training import Indexed, Retrainer, Settings, tokens_of
