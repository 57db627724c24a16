"""Draw cells in random looks, and train the screenshot reader's network on them.

    apt-get install fonts-{dejavu,liberation,roboto-unhinted,open-sans,lato,cantarell,freefont-ttf} \\
        fonts-{urw-base35,comic-neue,quicksand,inter,dseg,jura,play,oxygen,comfortaa,crosextra-carlito} \\
        fonts-{hack,league-spartan,noto-color-emoji}
    pip install torch
    python tools/glyphs/train.py

It sees no real screenshot, and takes about six minutes on one core.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
import sheets
import torch
from torch import nn

from demine.screenshots.network import CLASSES, CONVOLUTIONS, HIDDEN, WEIGHTS_FILE, features
from demine.screenshots.pixels import Array

BATCH, KEPT_BACK = 256, 5000
SCALE = 80
"""Features are kept as bytes, in steps of one part in this."""


def examples(count: int, seed: int) -> tuple[Array, Array]:
    inputs, labels = [], []
    for number in range(count):
        patches, kinds = zip(*sheets.patches(Random(f"{seed} {number}")), strict=True)
        inputs.append(np.rint(features(np.stack(patches)) * SCALE).astype(np.int8))
        labels += kinds
        if number % 500 == 0:
            print(f"sheet {number:,} of {count:,}", flush=True)
    return np.concatenate(inputs), np.array(labels)


def network() -> nn.Sequential:
    layers, before = [], 3
    for kernel, stride, padding, channels in CONVOLUTIONS:
        layers += [nn.Conv2d(before, channels, kernel, stride, padding), nn.BatchNorm2d(channels), nn.ReLU()]
        before = channels
    head = nn.Flatten(), nn.Linear(before * 16, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, CLASSES)
    return nn.Sequential(*layers, *head).to(memory_format=torch.channels_last)


def trained(inputs: torch.Tensor, labels: torch.Tensor, epochs: int) -> nn.Sequential:
    model, steps = network(), (len(labels) - KEPT_BACK) // BATCH
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=epochs * steps, pct_start=0.1)
    for epoch in range(epochs):
        model.train()
        for batch in (KEPT_BACK + torch.randperm(steps * BATCH)).split(BATCH):
            # A shift of a pixel and another contrast keep the examples from being learnt by heart.
            values = inputs[batch].roll(torch.randint(-1, 2, (2,)).tolist(), (1, 2)).permute(0, 3, 1, 2)
            values = values * (torch.empty(BATCH, 1, 1, 1).uniform_(0.85, 1.15) / SCALE)
            with torch.autocast("cpu", torch.bfloat16):
                loss = nn.functional.cross_entropy(model(values), labels[batch], label_smoothing=0.005)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
        model.eval()
        with torch.no_grad():
            right = model(inputs[:KEPT_BACK].permute(0, 3, 1, 2) / SCALE).argmax(1) == labels[:KEPT_BACK]
        print(f"epoch {epoch + 1}: {right.float().mean():.2%} of the cells kept back", flush=True)
    return model


def exported(model: nn.Sequential) -> list[Array]:
    """Each layer's weights and biases, with the channels last as the reader has them."""
    tensors = []
    for at in range(0, 3 * len(CONVOLUTIONS), 3):
        fused = nn.utils.fuse_conv_bn_eval(model[at], model[at + 1])
        tensors += [fused.weight.permute(0, 2, 3, 1).flatten(1), fused.bias]
    hidden, last = model[-3], model[-1]
    tensors += [hidden.weight.reshape(HIDDEN, -1, 16).transpose(1, 2).flatten(1), hidden.bias]
    return [each.detach().contiguous().half().numpy() for each in (*tensors, last.weight, last.bias)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sheets", type=int, default=4000)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    inputs, labels = map(torch.from_numpy, examples(options.sheets, options.seed))
    np.savez_compressed(options.output, *exported(trained(inputs, labels, options.epochs)))


if __name__ == "__main__":
    main()
