import json
import shutil
import sys

import numpy as np
import pytest

from core import api
from core.base import ROOT, silent
from core.base.context import in_model_process
from core.embeddings.encoders import models, reading
from core.embeddings.encoders.models import plain_encoder
from core.files import hub
from core.words import open_lens
from tests.support import tiny_encoder

pytestmark = pytest.mark.slow

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
# A common word, one of the study's, and two that are encoded on demand.
TEXTS = ["the", "teenaged", "zorbing", "Older worker"]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder") / "tiny"
    return in_model_process(tiny_encoder.save_tiny_encoder, folder)


@pytest.fixture(scope="module")
def minilm():
    try:
        hub.fetch_model(MINILM, silent, as_encoder=True)
    except api.UnavailableError as error:
        pytest.skip(str(error))


def vectors(name):
    embedding = open_lens(name).embedding
    return embedding.raw_vectors(embedding.look_up(TEXTS).rows)


def test_the_built_in_minilm_gives_the_librarys_own_vectors(home, minilm, monkeypatch):
    monkeypatch.setattr(reading, "VOCABULARY", 100)
    expected = in_model_process(tiny_encoder.by_the_library, MINILM, TEXTS)
    embedding = open_lens("minilm").embedding
    monkeypatch.setattr(models, "in_model_process", None)  # new phrases wait for no torch
    np.testing.assert_allclose(vectors("minilm"), expected, atol=1e-5)
    assert embedding.look_up(["🛹 park", "skate park"]).missing == ("🛹 park",)
    # Its table of tokens gives 0.41.
    assert api.weat("drugs", embedding="minilm").rows[0]["d"] == pytest.approx(1.13, abs=0.005)


@pytest.mark.parametrize("packed", [False, True])
def test_prompt_pooling_and_dense_layer_hold_after_the_source_is_gone(home, tiny, tmp_path, packed):
    path = shutil.copytree(tiny, tmp_path / "source/model")
    if packed:
        path = shutil.make_archive(tmp_path / "source/packed", "zip", path.parent, "model")
    assert api.add(path, name="mine", vocabulary=100).summary == {"words": 100, "dimensions": 5}
    shutil.rmtree(tmp_path / "source")
    expected = [in_model_process(tiny_encoder.by_hand, tiny, text) for text in TEXTS]
    np.testing.assert_allclose(vectors("mine"), expected, atol=1e-5)


def test_without_torch_a_prompt_and_the_first_tokens_state_are_the_librarys(tiny, tmp_path):
    assert plain_encoder(tiny) is None  # it has a dense layer
    folder = shutil.copytree(tiny, tmp_path / "plain")
    layers = json.loads((folder / "modules.json").read_bytes())
    (folder / "modules.json").write_text(json.dumps(layers[:2]))
    expected = in_model_process(tiny_encoder.by_the_library, str(folder), TEXTS)
    np.testing.assert_allclose(plain_encoder(folder).vectors(TEXTS), expected, atol=1e-4)


def test_what_the_tokenizer_cannot_spell_is_missing(home, tiny):
    api.add(tiny, name="mine", vocabulary=100)
    assert api.neighbors(["school", "किशोर", "🙂"], embedding="mine").summary["missing"] == [
        "किशोर",
        "🙂",
    ]
    with pytest.raises(api.InputError, match="tiny cannot read common “ne” words"):
        api.add(tiny, name="other", language="ne", vocabulary=100)


def test_a_damaged_encoder_or_one_with_code_of_its_own_is_refused(home, tiny, tmp_path):
    damaged, coded = (shutil.copytree(tiny, tmp_path / name) for name in ("damaged", "coded"))
    (damaged / "2_Dense/model.safetensors").write_bytes(b"cut")
    layers = json.loads((coded / "modules.json").read_bytes())
    (coded / "modules.json").write_text(json.dumps([layers[0] | {"type": "own.Layer"}]))
    (coded / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for folder in (damaged, coded):
        with pytest.raises(api.InputError, match="The encoder cannot be run"):
            api.add(folder, name="mine", vocabulary=100)
    assert not (tmp_path / "ran").exists() and not list(home.glob("data/embeddings/[!.]*"))


def test_format_2_opens_and_encodes_in_another_process(home):
    shutil.copytree(ROOT / "tests/stored/embedding-format-2", home / "data/embeddings/old")
    found = [api.neighbors([text], n=1, embedding="old").rows[0] for text in ("cats", "blue sea")]
    assert [(row["word"], round(row["cosine"], 3)) for row in found] == [
        ("cat", 0.984),
        ("cat", 0.897),
    ]
    assert "core.embeddings.encoders.running" not in sys.modules  # which imports torch
    (home / "data/embeddings/old/model/model.safetensors").write_bytes(b"cut")
    with pytest.raises(api.InputError, match="is damaged"):
        api.neighbors("cat", embedding="old")
