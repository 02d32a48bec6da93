"""YOLOv8n in PyTorch, with seeded weights."""

from collections import OrderedDict

import torch
from safetensors.torch import save_file
from torch import nn
from torch.nn import functional

from .calls import Call

CLASSES, BINS = 80, 16


def unit(before, after, kernel=3, stride=1):
    conv = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    norm = nn.BatchNorm2d(after, eps=1e-3, momentum=None)
    return nn.Sequential(OrderedDict(conv=conv, bn=norm, act=nn.SiLU()))


class Stage(nn.Module):
    """The C2f block."""

    def __init__(self, before, after, depth=1, residual=False):
        super().__init__()
        half = after // 2
        self.residual = residual
        self.enter = unit(before, after, 1)
        self.steps = nn.ModuleList(
            nn.Sequential(unit(half, half), unit(half, half)) for _ in range(depth)
        )
        self.leave = unit(after + depth * half, after, 1)

    def forward(self, x):
        gathered = self.enter(x)
        latest = gathered[:, gathered.shape[1] // 2 :]
        for step in self.steps:
            latest = step(latest) + (latest if self.residual else 0)
            gathered = torch.cat([gathered, latest], 1)
        return self.leave(gathered)


class Pyramid(nn.Module):
    """SPPF, as the three wide windows that its chain of 5x5 pools amounts to."""

    def __init__(self, width):
        super().__init__()
        self.enter, self.leave = unit(width, width // 2, 1), unit(2 * width, width, 1)

    def forward(self, x):
        x = self.enter(x)
        maxima = [functional.max_pool2d(x, size, 1, size // 2) for size in (5, 9, 13)]
        return self.leave(torch.cat([x, *maxima], 1))


class Head(nn.Module):
    def __init__(self, width, stride):
        super().__init__()
        self.stride = stride
        self.box, self.classes = (
            nn.Sequential(unit(width, size), unit(size, size), nn.Conv2d(size, size, 1))
            for size in (4 * BINS, CLASSES)
        )

    def forward(self, x, bins):
        odds = self.box(x).unflatten(1, (4, BINS)).softmax(2)
        left, top, right, bottom = torch.einsum("bskhw,k->sbhw", odds, bins)
        across = torch.arange(x.shape[3]) + 0.5
        down = torch.arange(x.shape[2])[:, None] + 0.5
        x0, y0, x1, y1 = across - left, down - top, across + right, down + bottom
        box = torch.stack([(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0], 1) * self.stride
        return torch.cat([box, self.classes(x).sigmoid()], 1).flatten(2)


class Detector(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = unit(3, 16, stride=2)
        for cell, depth in [(4, 1), (8, 2), (16, 2), (32, 1)]:
            self.add_module(f"down{cell}", unit(4 * cell, 8 * cell, stride=2))
            self.add_module(f"stage{cell}", Stage(8 * cell, 8 * cell, depth, residual=True))
        self.sppf = Pyramid(256)
        self.up16, self.up8 = Stage(384, 128), Stage(192, 64)
        self.reduce16, self.merge16 = unit(64, 64, stride=2), Stage(192, 128)
        self.reduce32, self.merge32 = unit(128, 128, stride=2), Stage(384, 256)
        self.head8, self.head16, self.head32 = Head(64, 8), Head(128, 16), Head(256, 32)
        # Fixed, but part of the published count of parameters.
        self.bins = nn.Parameter(torch.arange(float(BINS)))

    def forward(self, image):
        fine = self.stage8(self.down8(self.stage4(self.down4(self.stem(image)))))
        middle = self.stage16(self.down16(fine))
        coarse = self.sppf(self.stage32(self.down32(middle)))
        middle = self.up16(torch.cat([functional.interpolate(coarse, scale_factor=2), middle], 1))
        fine = self.up8(torch.cat([functional.interpolate(middle, scale_factor=2), fine], 1))
        middle = self.merge16(torch.cat([self.reduce16(fine), middle], 1))
        coarse = self.merge32(torch.cat([self.reduce32(middle), coarse], 1))
        heads = [(self.head8, fine), (self.head16, middle), (self.head32, coarse)]
        return torch.cat([head(x, self.bins) for head, x in heads], 2)


@torch.no_grad()
def yolo(folder):
    torch.manual_seed(0)
    model = Detector()
    assert sum(weight.numel() for weight in model.parameters()) == 3_157_200
    for norm in model.modules():
        if isinstance(norm, nn.BatchNorm2d):
            norm.weight.uniform_(0.5, 1.5)
            norm.bias.normal_(0.5, 0.5)
    # Statistics from a real batch keep the image's effect from fading with depth.
    model(torch.rand(2, 3, 256, 256))
    model.eval()
    save_file(model.state_dict(), folder / "model.safetensors")

    calls = []
    for batch, height, width in [(1, 640, 640), (2, 96, 160), (1, 32, 32)]:
        image = torch.rand(batch, 3, height, width)
        calls.append(Call([image.numpy()], {"detections": model(image).numpy()}))
    assert calls[0].expected["detections"].shape == (1, 84, 8400)
    return folder / "model.safetensors", calls
