"""Time each method beside gensim: python -m benchmarks.training [CORPUS] [--jobs ...] [--runs N].

Each side runs in a new process, from text file to vectors, imports included. gensim gets our
tokens, ready split, through `corpus_file`. One evaluator scores both.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import wvlib

THREADS = 2
COMMON = {"window": 5, "min_count": 5, "epochs": 5}
# For each job: our settings, and the gensim run that it is measured against.
JOBS: dict[str, tuple[dict[str, Any], str]] = {
    "skipgram": ({}, "skipgram"),
    "cbow": ({"model": "cbow"}, "cbow"),
    "hierarchical": ({"loss": "hierarchical"}, "hierarchical"),
    "cbow-hierarchical": ({"model": "cbow", "loss": "hierarchical"}, "cbow-hierarchical"),
    "fasttext": ({"model": "fasttext"}, "fasttext"),
    "glove": ({"model": "glove", "window": 10, "epochs": 15, "subsample": 0}, "skipgram"),
    "svd": ({"model": "svd"}, "skipgram"),
}
Run = tuple[float, int, Any]  # seconds, peak megabytes and the result


def ours(corpus: Path, job: str) -> tuple[list[str], Any]:
    settings = COMMON | {"dim": 100, "negatives": 5, "subsample": 1e-4} | JOBS[job][0]
    vectors = wvlib.train(wvlib.Corpus.from_files(corpus), threads=THREADS, **settings)
    return vectors.words, vectors.matrix


def gensims(tokens: Path, job: str) -> tuple[list[str], Any]:
    from gensim.models import FastText, Word2Vec

    loss = {"hs": 1, "negative": 0} if "hierarchical" in job else {"negative": 5}
    settings = COMMON | loss | {"vector_size": 100, "sample": 1e-4, "sg": int("cbow" not in job)}
    model = (FastText if job == "fasttext" else Word2Vec)(
        corpus_file=str(tokens), workers=THREADS, **settings
    )
    return model.wv.index_to_key, model.wv.vectors


def peak_megabytes() -> int:
    # Linux's getrusage would count the parent's memory from before this program started.
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) // 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 20


def timed(function: Callable[..., Any], *arguments: Any) -> Run:
    started = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - started, peak_megabytes(), result


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Run:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(timed, function, *arguments).result()


def report(name: str, runs: Sequence[Run], peer: float = 0) -> tuple[float, Any]:
    """Print one row of the table, for the run of median time."""
    from gensim.test.utils import datapath

    runs = sorted(runs, key=lambda run: run[0])
    seconds, megabytes, result = runs[len(runs) // 2]
    spread = f" ({runs[0][0]:.1f} to {runs[-1][0]:.1f})" if runs[1:] else ""
    vectors = wvlib.WordVectors(*result)
    scores = [
        wvlib.evaluation.similarity(vectors).spearman,
        wvlib.evaluation.similarity(vectors, datapath("simlex999.txt")).spearman,
        wvlib.evaluation.analogies(vectors, top=30_000).accuracy,
    ]
    quality = " | ".join(f"{score:.3f}" for score in [*scores, np.mean(scores)])
    ratio = f"{peer / seconds:.1f}x" if peer else ""
    print(f"| {name} | {seconds:.1f}{spread} | {ratio} | {megabytes} | {quality} |", flush=True)
    return seconds, vectors


def race(name: str, mine: Callable[[], Any], theirs: Callable[[], Any]) -> tuple[Any, Any]:
    """A short job: the best of three runs for each side. They alternate, to share busy spells."""
    runs = [timed(job) for job in (mine, theirs) * 3]
    (a, _, ours), (b, _, peers) = (min(runs[side::2], key=lambda run: run[0]) for side in (0, 1))
    print(f"{name}: {a:.2f} s, gensim {b:.2f} s: {b / a:.1f}x")
    return ours, peers


def files_and_analogies(vectors: wvlib.WordVectors, path: Path) -> None:
    """Loading word2vec text, and scoring Google's analogies from their file."""
    from gensim.models import KeyedVectors

    vectors.save(path)
    load = KeyedVectors.load_word2vec_format
    loaded, keyed = race("Loading text", partial(wvlib.load, path), partial(load, path))
    for top in 30_000, len(loaded):
        score, (accuracy, _) = race(
            f"Analogies among {top:,} words",
            partial(wvlib.evaluation.analogies, loaded, top=top),
            partial(keyed.evaluate_word_analogies, wvlib.data.ANALOGIES, top),
        )
        print(f"  accuracy {score.accuracy:.4f}, gensim {accuracy:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default="course")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--runs", type=int, default=3, help="of each side; the median counts")
    options = parser.parse_args()
    corpus = wvlib.course.locate(options.corpus)
    with tempfile.TemporaryDirectory() as scratch:
        tokens, text = Path(scratch, "tokens.txt"), wvlib.Corpus.from_files(corpus)
        with tokens.open("w", encoding="utf-8") as file:
            file.writelines(" ".join(line) + "\n" for line in text.lines())
        print(text, file=sys.stderr)
        print("| Job | Seconds | Speed | Peak MB | WordSim | SimLex | Analogies | Mean |")
        print("|---" * 8 + "|")
        for peer in dict.fromkeys(JOBS[job][1] for job in options.jobs):
            jobs = [job for job in options.jobs if JOBS[job][1] == peer]
            sides = [(gensims, tokens, peer), *((ours, corpus, job) for job in jobs)]
            # The sides alternate, so that a busy spell of the machine falls on both.
            rounds = [[in_new_process(*side) for side in sides] for _ in range(options.runs)]
            theirs, *mine = zip(*rounds, strict=True)
            seconds, _ = report(f"gensim {peer}", theirs)
            for job, runs in zip(jobs, mine, strict=True):
                _, vectors = report(f"wvlib {job}", runs, seconds)
        files_and_analogies(vectors, Path(scratch, "vectors.txt"))


if __name__ == "__main__":
    main()
