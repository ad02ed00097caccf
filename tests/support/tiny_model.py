def save_tiny_model(folder, words, *, broken=False):
    """A random GPT-2 over a few whole words, with the two quirks of distilgpt2-nepali.

    Its tokenizer wraps a prompt in <s> and </s>, and its config names an end token that it lacks.
    """
    import torch
    import transformers
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

    vocabulary = ["<s>", "</s>", "<unk>", *(f"▁{word}" for word in words)]
    tokenizer = Tokenizer(models.WordLevel({t: i for i, t in enumerate(vocabulary)}, "<unk>"))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 1)]
    )
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, bos_token="<s>", eos_token="</s>", unk_token="<unk>"
    ).save_pretrained(folder)
    torch.manual_seed(0)
    size = {"n_positions": 64, "n_embd": 16, "n_layer": 1, "n_head": 2}
    model = transformers.GPT2LMHeadModel(
        transformers.GPT2Config(vocab_size=len(vocabulary), **size)
    )
    if broken:
        model.transformer.ln_f.weight.data[:] = float("nan")
    model.save_pretrained(folder)
    return folder


def save_nepali_model(folder, words):
    """A random GPT-2 with the real XLM-RoBERTa tokenizer class, as distilgpt2-nepali has."""
    import torch
    import transformers

    letters = sorted({letter for word in words for letter in word})
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *(f"▁{word}" for word in words), *letters]
    tokenizer = transformers.XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    size = {"n_positions": 128, "n_embd": 16, "n_layer": 1, "n_head": 2}
    config = transformers.GPT2Config(vocab_size=len(tokenizer), **size)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    return folder
