"""NumPy references for the models that need no PyTorch.

Each takes a folder for its weights, and returns their path and the calls to replay.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .calls import Call, save_weights


def seeded(rng, shapes):
    weights = {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = rng.normal(0, np.prod(shape[1:]) ** -0.5, shape)
        weights[f"{name}.bias"] = rng.normal(0, 0.3, shape[0])
    return {key: array.astype(np.float32) for key, array in weights.items()}


def dense(x, weights, name):
    return x.astype(np.float64) @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]


def grayscale(folder):
    rng = np.random.default_rng(0)
    calls = []
    for batch, height, width in [(1, 1, 1), (2, 37, 53), (1, 480, 640)]:
        image = rng.random((batch, 3, height, width), np.float32)
        gray = np.einsum("bchw,c->bhw", image, [0.299, 0.587, 0.114])
        calls.append(Call([image], {"gray": gray[:, None]}))
    return None, calls


def tiny_mlp(folder):
    rng = np.random.default_rng(1)
    weights = seeded(rng, {"fc1": (32, 4), "fc2": (16, 32), "fc3": (3, 16)})
    calls = []
    for batch in [0, 1, 5, 256]:
        x = rng.standard_normal((batch, 4), np.float32)
        hidden = dense(dense(x, weights, "fc1").clip(0), weights, "fc2").clip(0)
        odds = np.exp(dense(hidden, weights, "fc3"))
        calls.append(Call([x], {"probabilities": odds / odds.sum(1, keepdims=True)}))
    return save_weights(folder / "model.safetensors", weights), calls


def mnist_cnn(folder):
    rng = np.random.default_rng(2)
    weights = seeded(rng, {"conv1": (8, 1, 5, 5), "conv2": (16, 8, 5, 5), "fc": (10, 784)})

    def stage(x, name):
        padded = np.pad(x.astype(np.float64), [(0, 0), (0, 0), (2, 2), (2, 2)])
        patches = sliding_window_view(padded, (5, 5), (2, 3))
        y = np.einsum("bchwij,ocij->bohw", patches, weights[f"{name}.weight"])
        y = (y + weights[f"{name}.bias"][:, None, None]).clip(0)
        return sliding_window_view(y, (2, 2), (2, 3))[:, :, ::2, ::2].max((4, 5))

    calls = []
    for batch in [1, 3, 32]:
        image = rng.random((batch, 1, 28, 28), np.float32)
        features = stage(stage(image, "conv1"), "conv2").reshape(batch, -1)
        calls.append(Call([image], {"logits": dense(features, weights, "fc")}))
    return save_weights(folder / "model.safetensors", weights), calls
