"""The network and its training, on one core. The same seed gives the same weights on the same kind of processor."""

import argparse
import copy
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.sheets.picture import network
from training.pages import engrave
from training.samples import SIZE, sample

_KINDS = (*network.POINTS, *network.SPANS)
_IMPORTANCE = {"head": 1.5, "staccato": 2, "dot": 2, "sharp": 2, "flat": 2, "bond": 1.5}
_IMPORTANCE |= {"lyric": 0.2, "ledger": 0.5, "clef": 0.5}
_BATCH, _PACE = 8, 5e-3


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, dilation * (size - 1) // 2, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Detector(nn.Module):
    """Sees shapes at a quarter of the strip's size, and their surroundings, six spaces each way, at an eighth."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(_layer(1, 16, 6, 2), _layer(16, 48, 4, 2), _layer(48, 48))
        self.shrink = _layer(48, 64, stride=2)
        self.surroundings = nn.ModuleList(_layer(64, 64, dilation=dilation) for dilation in (1, 2, 3))
        self.grow = nn.Sequential(nn.Conv2d(64, 48, 1), nn.Upsample(scale_factor=2))
        self.judge = nn.Sequential(_layer(48, 64), nn.Conv2d(64, 4 * len(_KINDS), 1))
        nn.init.constant_(self.judge[-1].bias, -5)

    def forward(self, ink: Tensor) -> Tensor:
        """Logits, with the four cells of each map that lie under one spot as four channels."""
        shapes = self.shapes(ink)
        around = self.shrink(shapes)
        for layer in self.surroundings:
            around = around + layer(around)
        return self.judge(shapes + self.grow(around))


def save(detector: Detector, path: Path) -> None:
    whole = nn.Sequential(copy.deepcopy(detector), nn.Sigmoid(), nn.PixelShuffle(2)).eval()
    axes = {"ink": {2: "height", 3: "width"}}
    example = (torch.zeros(1, 1, SIZE, SIZE),)
    torch.onnx.export(whole, example, path, input_names=["ink"], dynamic_axes=axes, dynamo=False)


def train(seed: int, pages: int, steps: int, path: Path) -> None:
    """Goes on from a run that was cut short, if there was one."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    chance = np.random.default_rng(seed)
    detector = Detector().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(detector.parameters(), weight_decay=0.02, fused=True)
    done, checkpoint = 0, path.with_suffix(".checkpoint")
    if checkpoint.exists():
        done, weights, moments, chance.bit_generator.state = torch.load(checkpoint)
        detector.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    importance = torch.tensor([_IMPORTANCE.get(kind, 1.0) for kind in _KINDS])
    printed, losses = [], []
    for step in range(done + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = _PACE * min(1, step / 150, (steps + 1 - step) / (0.4 * steps))
        while len(printed) < min(pages, 10 + step // 15):  # engraved as they are needed, for an early checkpoint
            printed.append(engrave(seed * 10_000 + len(printed)))
        batch = [sample(printed[chance.integers(len(printed))], chance) for _ in range(_BATCH)]
        ink, maps, counted = (torch.from_numpy(np.stack(part)).float() for part in zip(*batch, strict=True))
        wanted = functional.pixel_unshuffle(maps, 2).contiguous(memory_format=torch.channels_last)
        logits = detector(ink[:, None].contiguous(memory_format=torch.channels_last))
        weights = (counted * importance).repeat_interleave(4, 1)[:, :, None, None]
        # The gradient of the cross-entropy, which is much cheaper than the loss itself.
        error = logits.detach().sigmoid() - wanted
        optimiser.zero_grad()
        logits.backward(error * weights * (1 + 2 * wanted) / 1000)
        nn.utils.clip_grad_norm_(detector.parameters(), 1)
        optimiser.step()
        if step % 10 == 0:
            losses.append(error.square().sum().item() / wanted.square().sum().item())
        if step % 500 == 0 or step == steps:
            print(f"step {step}: error {np.mean(losses[-50:]):.3f}, {time.process_time():.0f} s of CPU", flush=True)
            save(detector, path)
            torch.save((step, detector.state_dict(), optimiser.state_dict(), chance.bit_generator.state), checkpoint)
    checkpoint.unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pages", type=int, default=240)
    parser.add_argument("--steps", type=int, default=9000)
    parser.add_argument("--to", type=Path, default=network.WEIGHTS)
    options = parser.parse_args()
    train(options.seed, options.pages, options.steps, options.to)
