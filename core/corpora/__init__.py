"""Corpora: what a body of text says of a group, and what an embedding learns from it."""

from .built_in import PREFIX, corpus_resources, is_built_in
from .coverage import CorpusInfo, conclusion_on, corpora, coverage, coverage_of, splits_to_offer
from .figures import ANY_SENTENCE, SAMPLE_SIZE
from .indexing import index
from .passages import approve_passages, passages, passages_in, with_approvals
from .store import Corpus, Mention, corpus_item, corpus_names, open_corpus
from .what_if import Origin, known_what_if, origin_of, run_what_if, train, what_if
from .word_counts import known_counts
