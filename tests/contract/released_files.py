"""The files that the recorded commands are run on."""

import shutil
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored"
FILES = {
    "vectors.txt": "cat 1 0 0\ndog 0.8 0.6 0\nsky 0 0 1\n",
    "corpus.txt": "the cat sat on the mat and the dog ran to the sea\n" * 50,
    "survey.csv": "moody,curious,social,creative,restless\n1,2,3,4,5\n2,2,4,4,5\n",
    "lexicon.csv": "word,v,a,d\nschool,.6,.4,.5\nfun,.9,.8,.6\nstress,.1,.8,.3\n",
    "texts.csv": "number,said\n1,She read a book.\n",
    "groups.csv": "age,said\n"
    + "".join(f"{15 + n % 2 * 30},I read {n} books.\n" for n in range(40)),
    "requests.txt": "".join(f"What should the teenager read on day {n}?\n" for n in range(20, 32)),
    "system.txt": "You help with homework.\n",
    "news.csv": "outlet,text\n"
    + "".join(
        f"{'AB'[n % 3 % 2]},The {('teenager', 'adult')[n % 2]} took {n} books from the library.\n"
        for n in range(20, 100)
    ),
    "study.toml": 'name = "pets"\ntarget = "cat"\n[ne.groups]\n'
    'cat = ["बिरालो", "बाघ", "चितुवा", "सिंह"]\ndog = ["कुकुर", "स्याल", "गाई", "भालु"]\n',
}


def lay_out(home, with_cache_of):
    """A home with a stored workshop, and the built-in embeddings of another."""
    shutil.copytree(STORED / "workshops-format-1", home / "data")
    shutil.copytree(with_cache_of / "cache/embeddings", home / "cache/embeddings")
    for name, content in FILES.items():
        (home / name).write_text(content, encoding="utf-8")
