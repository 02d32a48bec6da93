"""References that transformers computes, in f32."""

import os
from pathlib import Path

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download
from safetensors.torch import save_file

from .calls import Call


def fetch(name):
    """The folder $WEIGHTS/MODEL if the user gave one, and otherwise the hub's copy."""
    if given := os.environ.get("WEIGHTS"):
        return Path(given).resolve() / name.partition("/")[2]
    return Path(snapshot_download(name, allow_patterns=["*.json", "*.txt", "model.safetensors"]))


def int32(tensor):
    return tensor.numpy().astype(np.int32)


def empty_cache(layers, batch, heads, depth):
    return [np.zeros((layers, batch, heads, 0, depth), np.float32)] * 2


@torch.no_grad()
def leaf_embed(folder, project=lambda pooled: pooled):
    source = fetch("sentence-transformers/all-MiniLM-L6-v2")
    model = transformers.BertModel.from_pretrained(source)
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    calls = []
    for texts in [
        ["Shapes are formulas."],
        ["Yes.", "A leaf fell on the quiet pond.", "One module serves all of the sizes. " * 4],
        ["The longest input fills every position. " * 80, "This one is mostly padding."],
    ]:
        batch = tokenizer(texts, padding=True, truncation=True, max_length=512, return_tensors="pt")
        mask = batch["attention_mask"].bool()
        states = model(**batch).last_hidden_state
        pooled = torch.stack([row[kept].mean(0) for row, kept in zip(states, mask, strict=True)])
        embedding = torch.nn.functional.normalize(project(pooled)).numpy()
        calls.append(Call([int32(batch["input_ids"]), mask.numpy()], {"embedding": embedding}))
    return source / "model.safetensors", calls


def leaf_embed_projected(folder):
    """The weights are a folder: the hub's file, and one with a seeded projection."""
    torch.manual_seed(0)
    projection = torch.nn.Linear(384, 128)
    encoder, calls = leaf_embed(folder, projection)
    (folder / "encoder.safetensors").symlink_to(encoder)
    save_file(projection.state_dict(prefix="projection."), folder / "projection.safetensors")
    return folder, calls


@torch.no_grad()
def whisper(folder):
    source = fetch("openai/whisper-tiny")
    model = transformers.WhisperForConditionalGeneration.from_pretrained(source)
    extract = transformers.WhisperFeatureExtractor.from_pretrained(source)
    encoder = model.model.encoder
    seconds = np.arange(30 * 16000) / 16000
    sounds = [np.sin(pitch * seconds**1.5) * np.sin(7 * seconds) for pitch in (900, 2000)]
    spectra = extract(sounds, sampling_rate=16000, return_tensors="pt").input_features
    text = torch.tensor([[50258, 50259, 50359, 50363, 440, 1702, 6292]] * 2)
    text[1, 4:] += 11

    calls = []
    for batch, steps in [(1, 1500), (2, 50)]:
        # transformers takes only as many frames as it has positions for.
        model.config.max_source_positions = steps
        table = encoder.embed_positions.weight[:steps]
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(table)
        features, ids = spectra[:batch, :, : 2 * steps], text[:batch]
        whole = model(input_features=features, decoder_input_ids=ids, use_cache=False)
        logits, audio = whole.logits.numpy(), whole.encoder_last_hidden_state.numpy()

        inputs = [features.numpy(), audio[:0], int32(ids[:, :4]), *empty_cache(4, batch, 6, 64)]
        calls.append(Call(inputs, {"logits": logits[:, :4], "new_audio": audio}))
        for new in [slice(4, 5), slice(5, 7)]:
            later = [features[:0].numpy(), "new_audio", int32(ids[:, new])]
            calls.append(Call([*later, "new_keys", "new_values"], {"logits": logits[:, new]}))
    return source / "model.safetensors", calls


@torch.no_grad()
def gemma3(folder):
    torch.manual_seed(0)
    config = transformers.Gemma3TextConfig(
        num_hidden_layers=18,
        hidden_size=640,
        intermediate_size=2048,
        num_attention_heads=4,
        num_key_value_heads=1,
        head_dim=256,
        vocab_size=262144,
        sliding_window=512,
    )
    model = transformers.Gemma3ForCausalLM(config).eval()
    assert model.num_parameters() == 268_098_176
    stored = {}
    for key, weight in model.named_parameters():
        if weight.dim() == 1:
            weight.normal_(0, 0.2)
        stored[key] = weight.bfloat16()
        weight.copy_(stored[key])
    save_file(stored, folder / "model.safetensors")

    # The reference sees each sequence whole. We prefill, then decode from our own cache; the
    # first sequence outgrows the sliding window.
    calls = []
    for batch, ends in [(1, [560, 561, 564]), (2, [7, 8])]:
        ids = torch.randint(config.vocab_size, (batch, ends[-1]))
        logits = model(ids, logits_to_keep=torch.tensor(ends) - 1, use_cache=False).logits
        start, cache = 0, empty_cache(18, batch, 1, 256)
        for index, end in enumerate(ends):
            expected = {"logits": logits[:, index].numpy()}
            calls.append(Call([int32(ids[:, start:end]), *cache], expected))
            start, cache = end, ["new_keys", "new_values"]
    return folder / "model.safetensors", calls


def smollm2(folder):
    source = fetch("HuggingFaceTB/SmolLM2-135M-Instruct")
    model = transformers.AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    calls, count = [], 24
    for question in ["What is the capital of France?", "Explain in a sentence what a tensor is."]:
        chat = [{"role": "user", "content": question}]
        batch = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        prompt = batch["input_ids"][0]
        tokens = model.generate(**batch, do_sample=False, max_new_tokens=count)[0, len(prompt) :]
        calls.append(Call([[count], int32(prompt)], {"tokens": int32(tokens)}))
    return source / "model.safetensors", calls
