"""What Start and the tour show, and getting it ready for a room with no network."""

from .argument import (
    UNDER,
    in_the_model,
    in_the_news,
    in_the_texts,
    in_their_sentences,
    news_behind,
)
from .preparation import prepare, prepared
from .todays_embeddings import todays_embeddings
from .tour import candidates, guesses, in_their_words, limits, telling_words, text_to_show
