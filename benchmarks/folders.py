"""Times `check` on a folder of shaders: the first run with and without LLVM's verifier, and the second run.

usage: python -m benchmarks.folders [COUNT] [FOLDER]     (default 5000; exits 1 if an aim is missed)

The shaders are copies of those in FOLDER, or variations of `examples/`. With DXC's `dxv` on the PATH, it is
timed on the first 1,000 too, one process a file and as many at once as there are cores.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path

_EXAMPLES = [
    Path(__file__).parent.parent / "examples" / f"{name}.ll" for name in ("blur", "lighting", "transform")
]
_MOST_FOR_VERIFIER = 1.5
_MOST_FOR_SECOND_RUN = 0.1
_MOST_FOR_DXV = 1000


def _fill(folder: Path, count: int, originals: list[Path]) -> list[Path]:
    """No two texts are equal, so that no result is reused within a run."""
    paths = []
    for number, original in zip(range(count), cycle(originals), strict=False):
        data = original.read_bytes()
        if original.suffix == ".ll":
            data = data.replace(b"  ret void", b"  %%unique = add i32 %d, 1\n  ret void" % number, 1)
        paths.append(folder / f"{number // 100}" / f"{number}{original.suffix}")
        paths[-1].parent.mkdir(parents=True, exist_ok=True)
        paths[-1].write_bytes(data)
    return paths


def _run(*command: str | Path) -> int:
    return subprocess.run(command, capture_output=True).returncode


def _check(folder: Path, *options: str) -> None:
    if _run(sys.executable, "-m", "shaderlens_server", "check", folder, *options) not in (0, 1):
        sys.exit(f"`check` failed on a file of {folder}")


def _validate(paths: list[Path]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        statuses = list(pool.map(partial(_run, "dxv"), paths))
    print(f"dxv accepted {statuses.count(0):,} of {len(paths):,}")


def _timed(label: str, count: int, work: Callable[[], None]) -> float:
    """Processor time leaves out a verifier that outlives its worker, and all other processes on Windows."""
    start, before = time.perf_counter(), os.times()
    work()
    seconds, busy = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
    print(
        f"{label:32}{seconds:7.2f} s{count / seconds:9,.0f} files/s{busy:8.2f} s of processor time",
        flush=True,
    )
    return seconds


def main() -> int:
    count = int(sys.argv[1]) if sys.argv[1:] else 5000
    given = [
        path for name in sys.argv[2:] for path in Path(name).iterdir() if path.suffix in (".ll", ".dxil")
    ]
    originals = sorted(given) or _EXAMPLES
    with tempfile.TemporaryDirectory() as scratch:
        folder, os.environ["SHADERLENS_CACHE_DIR"] = Path(scratch, "shaders"), scratch
        paths = _fill(folder, count, originals)[:_MOST_FOR_DXV]
        alone = _timed("analysis alone", count, partial(_check, folder, "--no-verifier", "--no-cache"))
        first = _timed("first run, with the verifier", count, partial(_check, folder))
        second = _timed("second run", count, partial(_check, folder))
        if shutil.which("dxv"):
            _timed("dxv", len(paths), partial(_validate, paths))
    print(f"first run: {first / alone:.2f}× analysis alone (at most {_MOST_FOR_VERIFIER})")
    print(f"second run: {second / first:.3f}× the first (at most {_MOST_FOR_SECOND_RUN})")
    return int(first > _MOST_FOR_VERIFIER * alone or second > _MOST_FOR_SECOND_RUN * first)


if __name__ == "__main__":
    sys.exit(main())
