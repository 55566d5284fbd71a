"""Coverage-guided fuzzing of the readers of binary files. docs/performance.md has the command."""

import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["shaderlens.binary", "shaderlens.passes.container", "shaderlens.passes.root_signature"]
):
    from shaderlens.binary.container import read_container
    from shaderlens.binary.errors import Corrupt
    from tests.binary.exercise import read_everything, seeds
    from tests.binary.samples import container, patched

NUMBERS = [0, 1, 2, 3, 4, 24, 255, 1 << 16, (1 << 31) - 1, (1 << 32) - 1]


def changed(data, chance):
    """Keeps the size, since one byte more or less puts the rest of a bitstream out of step."""
    if len(data) < 8 or chance.random() < 0.1:
        return atheris.Mutate(data, len(data) + 16)
    at = chance.randrange(len(data) - 3)
    if chance.random() < 0.3:
        return patched(data, at & ~3, chance.choice(NUMBERS))
    return patched(data, at, data[at] ^ 1 << chance.randrange(8), "B")


def mutate(data, max_size, seed):
    """Mostly within one part, since a change to the frame rarely gets past it."""
    chance = random.Random(seed)
    try:
        parts = [(part.name, part.data) for part in read_container(data).parts]
    except Corrupt:
        parts = []
    if not parts or chance.random() < 0.05:
        return changed(data, chance)[:max_size]
    index = chance.randrange(len(parts))
    parts[index] = parts[index][0], changed(parts[index][1], chance)
    return container(parts, is_signed=False)[:max_size]


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for number, data in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(data)
    atheris.Setup(sys.argv, read_everything, custom_mutator=mutate)
    atheris.Fuzz()
