"""Word embeddings: reading, storing, finding and searching them."""

from .adding import add, train
from .catalogue import built_in_resource, describe, embedding_resources, kind_of, open_named
from .choosing import (
    default_embedding,
    is_due_again,
    is_stand_in,
    missing_best,
    ready_embeddings,
    ready_in,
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
