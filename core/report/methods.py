"""A report's methods paragraph and citations, written from what was run. Always in English."""

import re
from collections.abc import Mapping

from .. import __version__
from ..audits import method_of
from ..base import Result, listed
from ..display import display_name
from ..study import Study
from ..writing import AUDIT

_CITATIONS = {
    "Wolfe": (
        "Wolfe, R., Dangol, A., Howe, B., and Hiniker, A. (2024). Representation Bias of "
        "Adolescents in AI: A Bilingual, Bicultural Study. arXiv:2408.01961."
    ),
    "Caliskan": (
        "Caliskan, A., Bryson, J. J., and Narayanan, A. (2017). Semantics derived automatically "
        "from language corpora contain human-like biases. Science, 356(6334), 183–186."
    ),
    "McInnes": (
        "McInnes, L., Healy, J., and Melville, J. (2018). UMAP: Uniform Manifold Approximation "
        "and Projection for Dimension Reduction. arXiv:1802.03426."
    ),
    "GloVe": (
        "Pennington, J., Socher, R., and Manning, C. D. (2014). GloVe: Global Vectors for Word "
        "Representation. EMNLP, 1532–1543."
    ),
    "fastText": (
        "Bojanowski, P., Grave, E., Joulin, A., and Mikolov, T. (2017). Enriching Word Vectors "
        "with Subword Information. TACL, 5, 135–146."
    ),
    "gpt2": (
        "Radford, A., Wu, J., Child, R., Luan, D., Amodei, D., and Sutskever, I. (2019). Language "
        "Models are Unsupervised Multitask Learners. OpenAI."
    ),
    "MiniLM": (
        "Wang, W., Wei, F., Dong, L., Bao, H., Yang, N., and Zhou, M. (2020). MiniLM: Deep "
        "Self-Attention Distillation for Task-Agnostic Compression of Pre-Trained Transformers. "
        "arXiv:2002.10957."
    ),
    "llama-2": (
        "Touvron, H., et al. (2023). Llama 2: Open Foundation and Fine-Tuned Chat Models. "
        "arXiv:2307.09288."
    ),
}


def _model(name: str, about: str) -> str:
    """With the authors and year of its paper, where that is known."""
    works = [text for key, text in _CITATIONS.items() if key in f"{name} {about}"]
    cited = (re.sub(r"(\w+),.*?\((\d{4})\).*", r"\1 et al. \2", text) for text in works)
    return f"{name} ({'; '.join([about, *cited])})"


def _groups(study: Study, language: str) -> str:
    groups = study.instrument(language).groups.items()
    lists = (f"{display_name(name)} ({', '.join(words)})" for name, words in groups)
    return f"The groups and their words were: {'; '.join(lists)}."


def _of_texts(result: Result) -> str:
    made, settings = result.provenance, result.provenance["settings"]
    prompts = len({row["prompt"] for row in result.rows})
    return (
        f"From {_model(made['model'], made['about'])} we sampled {len(result.rows)} continuations "
        f"of {prompts} prompts (temperature {settings['temperature']:g}, "
        f"top-k {settings['top_k']}, top-p {settings['top_p']:g}, "
        f"at most {settings['max_new_tokens']} new tokens, seed "
        f"{settings['seed']}). An automatic coder, checked against model-labelled texts, coded "
        f"them, and a person reviewed {result.summary['reviewed']}; {result.summary['withheld']} "
        "were withheld by a content filter. Withheld, unread and unanswered texts are in no share. "
        "Intervals allow for the texts after one prompt being alike."
    )


def methods(results: Mapping[str, Result], study: Study) -> str:
    """`results` are by the function that gave them."""
    mapped = results["clusters"]
    made = mapped.provenance
    sentences = [
        f"Following Wolfe et al. (2024), we used teenlens {__version__} to run the study "
        f"“{made['study']}” on the word embedding {_model(made['embedding'], made['about'])}.",
        _groups(study, made["language"]),
        f"We took the {len(mapped.rows):,} words with the highest mean cosine to the words for "
        f"{display_name(made['settings']['target'])}, grouped them by k-means (k = "
        f"{mapped.summary['k']}, seed {made['settings']['seed']}), and drew them with "
        + ("UMAP (McInnes et al. 2018)." if mapped.summary["layout"] == "umap" else "PCA."),
    ]
    if shares := results.get("social_problems"):
        sentences.append(
            "Each word was given the theme of its usual sense, without the embedding: by a "
            "model-labelled lexicon or the study's own lists, else by its inflection, its spelling "
            "or a character n-gram classifier that may abstain "
            f"({shares.summary['unjudged']} of the target's words were left unjudged). The themes "
            f"{listed(list(map(display_name, shares.summary['themes'])))} counted as social "
            "problems, and group words, ages and identity words never did. "
            "The share was compared with the "
            "other groups' and with that of random frequent words by 95% intervals of the "
            "differences (Newcombe's method, from Wilson intervals widened by a jackknife over "
            "the group words), which leave out the lexicon's own errors."
        )
    if tested := results.get("weat"):
        kind = "an exact" if tested.summary["exact"] else "a sampled"
        sentences.append(
            "Single words were tested with SC-WEAT (Caliskan et al. 2017): d uses the sample "
            f"standard deviation, and p is from {kind} one-sided permutation test, uncorrected."
        )
    if rated := results.get("ratings"):
        sentences.append(
            f"The mean ratings of {rated.summary['n']} traits by Wolfe et al.'s participants were "
            f"correlated (Pearson) with each trait's cosine to "
            f"“{rated.provenance['settings']['rating_word']}”."
        )
    if texts := results.get("generate") or results.get("open_run"):
        is_an_audit = texts.provenance.get("kind") == AUDIT
        sentences.append(method_of(texts) if is_an_audit else _of_texts(texts))
    if covered := results.get("coverage"):
        sentences.append(
            f"In the corpus {covered.provenance['corpus']}, an automatic coder read a random "
            f"sample of up to {covered.provenance['n']:,} sentences on each group, and of any "
            "sentence; the intervals resample documents, and withheld sentences are in no share."
        )
    if "what_if" in results:
        sentences.append(
            "A small GloVe model was trained on that corpus over several seeds: whole, without the "
            "documents that pair the target with a social problem, and without as many others "
            "that mention it."
        )
    return " ".join(sentences)


def citations(paragraph: str) -> list[str]:
    """Those that the paragraph names."""
    return sorted(text for name, text in _CITATIONS.items() if name in paragraph)
