"""Time the commands as users run them: python -m benchmarks.scaling [CORPUS].

It trains on ten words, on the corpus with several settings, and on ten copies of the corpus.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def wv(name: str, *arguments: str | Path) -> None:
    """Print one row: the whole command's time and peak memory."""
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        [sys.executable, "-m", "wvlib", *arguments], stdout=quiet, stderr=quiet
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name} failed.")
    megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"| {name} | {time.perf_counter() - started:.2f} | {megabytes} |", flush=True)


def main() -> None:
    corpus = sys.argv[1] if sys.argv[1:] else "course"
    with tempfile.TemporaryDirectory() as scratch:
        tiny, vectors, other = (Path(scratch, name) for name in ("tiny.txt", "v.npz", "other.npz"))
        tiny.write_text("the cat eats\nthe dog eats\nold cars drive slowly")
        print("| Command | Seconds | Peak MB |\n|---|---|---|")
        wv("`--help`", "--help")
        wv("`train`, ten words", "train", tiny, "-o", other)
        wv("`train`", "train", corpus, "-o", vectors)
        wv("`neighbors`", "neighbors", vectors, "france")
        wv("`analogy`", "analogy", vectors, "man", "king", "woman")
        wv("`evaluate`", "evaluate", vectors)
        wv("`explore`", "explore", vectors, "-o", Path(scratch, "page.html"))
        for options in (
            "--dim 50 --window 2",
            "--dim 50 --window 10",
            "--dim 300 --window 2",
            "--dim 300 --window 10",
        ):
            wv(f"`train {options}`", "train", corpus, "-o", other, *options.split())
        # Ten times the usual minimum count keeps the vocabulary the same.
        wv("`train`, ten copies", "train", *[corpus] * 10, "-o", other, "--min-count", "50")


if __name__ == "__main__":
    main()
