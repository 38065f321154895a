"""Fine-tunes the encoder for tagging. Only training imports this module."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoTokenizer, BertModel

from boe_gui.corpus import InputError, Progress
from boe_gui.language.detection.features import UNCHECKED, traits
from boe_gui.language.detection.lattice import gradients
from boe_gui.language.detection.pieces import NO_TRAIT, Pieces, marker, pieces_of, windows
from boe_gui.language.detection.tags import Integers

from .examples import Example, batches
from .network import Network

_LAYERS = 7  # the layers above were trained to sum up a sentence, and know less about its words
_BATCH_WORDS = 320
_TOP_RATE = 2.5e-4
_RATE_DECAY = 0.85  # from each layer to the one below
_NEW_RATE = 1.5e-3
_WARM_UP = 0.08
_MASKED = 0.08  # of the words, so that context is learnt as well as the names of a few dozen stories
_LEAST_TRAIT_COUNT = 5


class FineTuned(NamedTuple):
    network: Network
    trait_ids: Mapping[str, int]


def load_base(name: str) -> tuple[BertModel, Tokenizer]:
    """From the Hugging Face hub, or from a folder."""
    try:
        if (kind := AutoConfig.from_pretrained(name).model_type) != "bert":
            raise InputError(f"{name}: a {kind} model, where a BERT model is needed.")
        bert = BertModel.from_pretrained(name, use_safetensors=True)
        tokenizer: Tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{name}: the base model cannot be loaded ({cause})") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return bert, tokenizer


def fine_tune(
    bert: BertModel, tokenizer: Tokenizer, examples: Sequence[Example], epochs: int, progress: Progress
) -> FineTuned:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    trait_ids = _trait_ids(examples)
    network = Network(bert, _LAYERS, len(trait_ids) + 1).train()
    inputs, answers = [], []
    for words, tags, checked in examples:
        for read, _ in windows(len(words)):
            inputs.append(pieces_of(words[read], tokenizer, trait_ids, checked=checked))
            answers.append(tags[read])

    lengths = [len(pieces.ids) for pieces in inputs]
    steps = [batch for _ in range(epochs) for batch in batches(lengths, _BATCH_WORDS, random)]
    optimizer = _optimizer(network)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer,
        lambda step: min((step + 1) / len(steps) / _WARM_UP, (1 - step / len(steps)) / (1 - _WARM_UP)),
    )
    mask = marker(tokenizer, "[MASK]")
    for done, batch in enumerate(steps):
        progress("Fine-tuning the encoder", done, len(steps))
        optimizer.zero_grad()
        _backward(network, [_masked(inputs[n], mask, random) for n in batch], [answers[n] for n in batch])
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
    return FineTuned(network.eval(), trait_ids)


def _trait_ids(examples: Sequence[Example]) -> dict[str, int]:
    counts = Counter(name for example in examples for names in traits(example.words) for name in names)
    common = sorted(name for name, count in counts.items() if count >= _LEAST_TRAIT_COUNT)
    return {name: number for number, name in enumerate([UNCHECKED, *common], start=NO_TRAIT + 1)}


def _optimizer(network: Network) -> torch.optim.Optimizer:
    groups = [
        {"params": layer.parameters(), "lr": _TOP_RATE * _RATE_DECAY**depth}
        for depth, layer in enumerate([*reversed(network.layers), network.norm])
    ]
    groups += [
        {"params": network.traits_below.parameters(), "lr": _NEW_RATE / 3},
        {"params": [*network.traits_above.parameters(), *network.memory.parameters(), network.head]},
        {"params": [network.transitions], "lr": _NEW_RATE * 5},
    ]
    return torch.optim.AdamW(groups, lr=_NEW_RATE, betas=(0.9, 0.99), fused=True)


def _masked(pieces: Pieces, mask: int, random: np.random.Generator) -> Pieces:
    hidden = random.random(len(pieces.firsts)) < _MASKED
    sizes = np.diff(pieces.firsts, append=len(pieces.ids) - 1)
    return pieces._replace(ids=np.where(np.pad(np.repeat(hidden, sizes), 1), mask, pieces.ids))


def _backward(network: Network, inputs: Sequence[Pieces], answers: Sequence[Integers]) -> None:
    ids = pad_sequence([torch.from_numpy(pieces.ids) for pieces in inputs], batch_first=True)
    rows = pad_sequence([torch.from_numpy(pieces.traits) for pieces in inputs], batch_first=True)
    present = torch.arange(ids.shape[1]) < torch.tensor([len(pieces.ids) for pieces in inputs])[:, None]
    firsts = np.concatenate([pieces.firsts + row * ids.shape[1] for row, pieces in enumerate(inputs)])
    scores = network(ids, rows, present).flatten(0, 1)[firsts] @ network.tag_weights()
    by_score, by_transition = gradients(
        scores.detach().numpy(),
        [len(tags) for tags in answers],
        network.transitions.detach().numpy(),
        np.concatenate(answers),
    )
    scores.backward(torch.from_numpy(by_score / _BATCH_WORDS))
    network.transitions.grad = torch.from_numpy(by_transition / _BATCH_WORDS)
