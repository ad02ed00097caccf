import shutil

import numpy as np
import pytest

from core import api
from core.words.lens import open_lens
from tests.support.tiny_model import save_tiny_model

pytestmark = pytest.mark.slow

WORDS = ["school", "the", "garden", "Paris", "किशोर", "घर"]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), WORDS)


def weights_of(folder):
    from safetensors.torch import load_file

    return load_file(folder / "model.safetensors")


@pytest.mark.parametrize("saved", ["float32", "bfloat16", "pytorch_model.bin", "zip"])
def test_whole_words_are_centred_and_ordered_by_frequency(home, tiny, tmp_path, saved):
    import torch
    from safetensors.torch import save_file

    path, weights = shutil.copytree(tiny, tmp_path / "model"), weights_of(tiny)
    if saved == "bfloat16":
        weights = {name: tensor.bfloat16() for name, tensor in weights.items()}
        save_file(weights, path / "model.safetensors")
    elif saved == "pytorch_model.bin":
        (path / "model.safetensors").unlink()
        torch.save(weights, path / saved)
    elif saved == "zip":
        path = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "model")
    assert "table of tokens" in api.add(path, name="mine").notes[0]
    added = open_lens("mine").embedding
    assert added.words(range(len(added.unit))) == ["the", "school", "garden"]
    rows = weights["transformer.wte.weight"][[4, 3, 5]].float().numpy()
    np.testing.assert_allclose(added.raw([0, 1, 2]), rows - rows.mean(axis=0), atol=1e-6)


def test_a_language_without_frequencies_keeps_the_tokenizers_order(home, tiny):
    api.add(tiny, name="mine", language="ne")
    added = open_lens("mine").embedding
    assert added.words(range(len(added.unit))) == [word for word in WORDS if word != "Paris"]


def test_a_real_model_by_its_name_on_the_hub(home, gpt2):
    api.add("openai-community/gpt2", name="mine")
    result = api.neighbors("teenager", n=3, embedding="mine")
    assert {row["word"] for row in result.rows} == {"teen", "teenage", "teenagers"}
    assert api.weat("violent", embedding="mine").summary["missing"] == []


@pytest.mark.parametrize(
    ("file", "cause"), [("tokenizer.json", "tokenizer.json cannot"), ("model.safetensors", "cut")]
)
def test_a_damaged_model_is_refused(home, tiny, tmp_path, file, cause):
    path = shutil.copytree(tiny, tmp_path / "model") / file
    path.write_bytes(path.read_bytes()[:-99])
    with pytest.raises(api.InputError, match=cause):
        api.add(path.parent, name="mine")


def test_a_mistyped_path_is_not_sent_to_the_hub(home, fake_hub, tiny):
    with pytest.raises(api.InputError, match="no file or folder"):
        api.add("dta/vectors.txt", name="mine")
    with pytest.raises(api.InputError, match="Give its folder"):
        api.add(tiny / "model.safetensors", name="mine")
    assert fake_hub.requests == []
