"""What Start and the tour show, and getting it ready for a room with no network."""

from .argument import (
    Bar,
    in_brief,
    in_the_model,
    in_the_news,
    in_the_texts,
    in_their_sentences,
    news_behind,
    strength,
)
from .pairs import load_opening_pair, pair_plan, prompts_to_try, texts_up_to
from .preparation import prepare, prepared
from .todays_embeddings import todays_embeddings
from .tour import candidates, guesses, in_their_words, limits, telling_words
