"""Small PyTorch networks of many kinds, as torch-mlir exports them with dynamic sizes."""

import torch
from torch import nn
from torch.nn import functional as F
from torch_mlir import fx

from .calls import Export, make_inputs, split

NETWORKS = {}
STABLEHLO, LINALG, TOSA = "stablehlo", "linalg-on-tensors", "tosa"


def network(name, *inputs, at, right=(STABLEHLO, LINALG), wrong=()):
    """torch-mlir exports it in the dialects `right`, and with a wrong static size in `wrong`."""

    def register(module):
        NETWORKS[name] = module, inputs, at, right, wrong
        return module

    return register


@torch.no_grad()
def export_all(folder):
    exports = []
    for name, (build, specs, samples, right, wrong) in NETWORKS.items():
        torch.manual_seed(0)
        module, calls = build().eval(), []
        for sizes in samples:
            arrays = make_inputs(specs, sizes, integer="int64")
            results = module(*map(torch.from_numpy, arrays))
            results = results if isinstance(results, tuple) else [results]
            calls.append((sizes, arrays, [result.numpy() for result in results]))
        shapes = [split(spec)[0] for spec in specs]
        dynamic = [
            {axis: torch.export.Dim.AUTO for axis, size in enumerate(sizes) if size.isalpha()}
            for sizes in (shape.split(", ") for shape in shapes)
        ]
        traced = tuple(map(torch.from_numpy, calls[0][1]))
        program = torch.export.export(module, traced, dynamic_shapes=dynamic)
        for dialect in (*right, *wrong):
            text = str(fx.export_and_import(program, output_type=dialect))
            exports.append(Export(f"{name}-{dialect}", text, shapes, calls, dialect in right))
    return exports


# The first sample is traced, so its sizes are distinct and above 1.
SEQUENCES = [{"b": 2, "s": 7}, {"b": 1, "s": 1}, {"b": 3, "s": 12}]
IMAGES = [{"b": 2, "h": 9, "w": 12}, {"b": 1, "h": 4, "w": 5}, {"b": 3, "h": 16, "w": 7}]
# In linalg, a dense layer after several dynamic axes gets a cast that fixes one of them.
MISCAST = {"right": [STABLEHLO], "wrong": [LINALG]}


@network("llama", ("b, s", 20), at=SEQUENCES, **MISCAST)
class Llama(nn.Module):
    def __init__(self):
        super().__init__()
        self.table, self.norm = nn.Embedding(20, 16), nn.RMSNorm(16, 1e-6)
        self.query, self.pair = nn.Linear(16, 16), nn.Linear(16, 16)
        self.up, self.down = nn.Linear(16, 24), nn.Linear(12, 16)

    def forward(self, ids):
        b, s = ids.shape
        x = self.table(ids)
        angles = torch.arange(s)[:, None] * torch.tensor([1.0, 0.1, 1.0, 0.1])

        def rotate(t):
            return t * angles.cos() + torch.cat([-t[..., 2:], t[..., :2]], -1) * angles.sin()

        query = self.query(self.norm(x)).view(b, s, 4, 4).transpose(1, 2)
        key, value = self.pair(self.norm(x)).view(b, s, 4, 4).transpose(1, 2).chunk(2, 1)
        key, value = (t[:, :, None].expand(b, 2, 2, s, 4).flatten(1, 2) for t in (key, value))
        scores = rotate(query) @ rotate(key).mT / 2
        later = torch.arange(s) > torch.arange(s)[:, None]
        mixed = scores.masked_fill(later, -1e9).softmax(-1) @ value
        x = x + mixed.transpose(1, 2).reshape(b, s, 16)
        gate, up = self.up(self.norm(x)).chunk(2, -1)
        return (x + self.down(F.silu(gate) * up))[:, -1] @ self.table.weight.T


@network(
    "t5", "b, s, 8", "b, k, 8", at=[sizes | {"k": sizes["s"] + 4} for sizes in SEQUENCES], **MISCAST
)
class RelativeAttention(nn.Module):
    def __init__(self):
        super().__init__()
        self.bias, self.query = nn.Embedding(7, 1), nn.Linear(8, 8)

    def forward(self, x, context):
        offset = torch.arange(context.shape[1]) - torch.arange(x.shape[1])[:, None]
        bias = self.bias(offset.clamp(-3, 3) + 3).squeeze(-1)
        return x + (self.query(x) @ context.mT + bias).softmax(-1) @ context


@network("encoder-layer", "b, s, 8", at=SEQUENCES, **MISCAST)
class EncoderLayer(nn.TransformerEncoderLayer):
    def __init__(self):
        super().__init__(8, 2, 16, activation="gelu", batch_first=True, norm_first=True)


@network("conformer", "b, s, 8", at=SEQUENCES)
class ConformerConvolution(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.LayerNorm(8)
        self.layers = nn.Sequential(
            nn.Conv1d(8, 16, 1),
            nn.GLU(1),
            nn.Conv1d(8, 8, 5, padding=2, groups=8),
            nn.BatchNorm1d(8),
            nn.SiLU(),
            nn.Conv1d(8, 4, 3, stride=2, padding=1),
        )

    def forward(self, x):
        return self.layers(self.norm(x).mT).mT.log_softmax(-1)


@network("wavenet", "b, 2, s", at=SEQUENCES)
class WaveNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList(nn.Conv1d(2, 4, 2, dilation=2**i) for i in range(3))

    def forward(self, x):
        for layer in self.layers:
            value, gate = layer(F.pad(x, (layer.dilation[0], 0))).chunk(2, 1)
            x = x + value.tanh() * gate.sigmoid()
        return x, x.mean(2)


@network("mobilenet", "b, 3, h, w", at=IMAGES)
class InvertedResidual(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(
            nn.Conv2d(3, 8, 1),
            nn.Hardswish(),
            nn.Conv2d(8, 8, 3, stride=2, padding=1, groups=8),
            nn.BatchNorm2d(8),
            nn.ReLU6(),
        )
        self.excite, self.head = nn.Conv2d(8, 8, 1), nn.Linear(8, 5)

    def forward(self, x):
        x = self.body(x)
        x = x * self.excite(x.mean((2, 3), keepdim=True)).sigmoid()
        return x, self.head(F.adaptive_avg_pool2d(x, 1).flatten(1))


@network("convnext", "b, 3, h, w", at=IMAGES, **MISCAST)
class ConvNext(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem, self.mix = nn.Conv2d(3, 8, 2, 2), nn.Conv2d(8, 8, 3, padding=1, groups=2)
        self.mlp = nn.Sequential(nn.LayerNorm(8), nn.Linear(8, 16), nn.GELU(), nn.Linear(16, 8))

    def forward(self, x):
        x = self.stem(x)
        return x + self.mlp(self.mix(x).permute(0, 2, 3, 1)).permute(0, 3, 1, 2)


@network("diffusion", "b, 4, h, w", "b", at=IMAGES)
class DiffusionBlock(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(4, 4, 3, padding=1)
        self.time = nn.Linear(2, 4)

    def forward(self, x, time):
        shift = self.time(torch.stack([time.sin(), time.cos()], 1))
        x = x + self.conv(F.silu(x)) + shift[:, :, None, None]
        tokens = x.flatten(2).mT
        return x + ((tokens @ tokens.mT / 2).softmax(-1) @ tokens).mT.reshape(x.shape)


@network("autoencoder", "b, 3, h, w", at=IMAGES, wrong=[TOSA])
class Autoencoder(nn.Sequential):
    def __init__(self):
        super().__init__(
            nn.Conv2d(3, 4, 3, padding=1),
            nn.MaxPool2d(2),
            nn.LeakyReLU(),
            nn.ConvTranspose2d(4, 2, 4, stride=2, padding=1),
            nn.AvgPool2d(3, 1),
        )


@network("upsampler", "b, 3, h, w", at=IMAGES, right=[LINALG])
class Upsampler(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 8, 3)

    def forward(self, x):
        detail = F.pixel_shuffle(self.conv(F.pad(x, (1, 1, 1, 1), value=0.5)), 2)
        return torch.cat([detail, F.interpolate(x, scale_factor=2.0)], 1)


@network("resizing", "b, 3, h, w", at=IMAGES)
class Resizing(nn.Module):
    def forward(self, x):
        return F.interpolate(x, size=(6, 6), mode="bilinear"), x[:, :, ::2, 1:].flip(3)


@network("video", "b, 2, 4, h, w", at=IMAGES)
class Video(nn.Sequential):
    def __init__(self):
        super().__init__(
            nn.Conv3d(2, 4, 3, stride=(1, 2, 2), padding=1), nn.ReLU(), nn.MaxPool3d(2)
        )


@network("detection-head", "b, 4, h, w", at=IMAGES)
class DetectionHead(nn.Module):
    def __init__(self):
        super().__init__()
        self.heads = nn.ModuleList(nn.Conv2d(4, 7, 3, stride, 1) for stride in (1, 2))

    def forward(self, x):
        found = torch.cat([head(x).flatten(2) for head in self.heads], 2).mT
        centres, sides, classes = found.split([2, 2, 3], 2)
        scores, labels = classes.sigmoid().max(2)
        boxes = torch.cat([centres - sides.exp(), centres + sides.exp()], 2)
        return torch.where(scores[..., None] > 0.5, boxes, 0), labels


@network("experts", "b, s, 8", at=SEQUENCES, **MISCAST)
class Experts(nn.Module):
    def __init__(self):
        super().__init__()
        self.router, self.experts = nn.Linear(8, 3), nn.Parameter(torch.randn(3, 8, 8))

    def forward(self, x):
        tokens = x.reshape(-1, 8)
        gates = self.router(tokens).softmax(1)
        chosen = gates.argmax(1)
        mixed = (tokens[:, None] @ self.experts[chosen]).squeeze(1)
        return (mixed * gates.gather(1, chosen[:, None])).view_as(x)


@network("recommender", ("b, s", 9), "b, 4", at=SEQUENCES)
class Recommender(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(9, 4)

    def forward(self, history, user):
        items = self.table(history) * (history != 0)[..., None]
        profile = F.normalize(items.sum(1) + items.amax(1) + user)
        return profile @ profile.T, items.var(2)
