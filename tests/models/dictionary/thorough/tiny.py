"""A tiny encoder with random weights, and a vocabulary of single letters."""

import string

import pytest


def build_encoder(folder, seed=0, family="xlm-roberta"):
    """Write its files, and return it as the `transformers` library runs it."""
    torch, transformers, _ = map(pytest.importorskip, ("torch", "transformers", "onnx"))
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    letters = string.ascii_letters + string.punctuation
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *letters, *(f"##{letter}" for letter in letters)]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), trim_offsets=False)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=130,
        initializer_range=0.15,
    )
    torch.manual_seed(seed)
    reference = transformers.AutoModelForMaskedLM.from_config(config).eval()
    reference.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return reference.base_model, tokenizer
