"""Sampler states."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from shaderlens.engine.resources.formats import Array

COMPARISONS: dict[str, Callable[[Array, Array], Array]] = {
    "Never": lambda reference, texel: np.zeros_like(reference < texel),
    "Less": np.less,
    "Equal": np.equal,
    "LessEqual": np.less_equal,
    "Greater": np.greater,
    "NotEqual": np.not_equal,
    "GreaterEqual": np.greater_equal,
    "Always": lambda reference, texel: np.ones_like(reference < texel),
}

ADDRESS_MODES: dict[str, Callable[[Array, Array], Array]] = {
    "Repeat": lambda texel, size: texel % size,
    "Mirror": lambda texel, size: np.minimum(texel % (2 * size), (-1 - texel) % (2 * size)),
    "Clamp": lambda texel, size: np.clip(texel, 0, size - 1),
    "Border": lambda texel, size: texel,
    "MirrorOnce": lambda texel, size: np.minimum(np.maximum(texel, -1 - texel), size - 1),
}
"""Both tables are in the order of Direct3D's enumerations."""


@dataclass(frozen=True, eq=False)
class Sampler:
    name: str
    min_linear: bool = True
    mag_linear: bool = True
    mip_linear: bool = False
    address: tuple[str, str, str] = ("Clamp", "Clamp", "Clamp")
    min_lod: float = 0.0
    max_lod: float = float("inf")
    lod_bias: float = 0.0
    comparison: str = "Never"
    border: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    reduction: str = "average"
    """Or `minimum` or `maximum`, of the texels that have any weight."""
