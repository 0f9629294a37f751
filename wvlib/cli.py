"""The `wv` command. Each subcommand imports what it needs, so that `wv --help` is instant."""

import io
import json
import math
import os
import subprocess
import sys
import warnings
from pathlib import Path
from typing import Any

import click

from wvlib.errors import InputError

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
how_many = click.option("-n", default=10, show_default=True, help="How many words to list.")
limit_option = click.option("--limit", type=int, help="Read only the first so many vectors.")


class Commands(click.Group):
    """Reports the user's mistakes, and the system's refusals, in a line with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot show every word
            sys.stdout.reconfigure(errors="backslashreplace")
        warnings.formatwarning = lambda message, *_: f"Warning: {message}\n"
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, OSError, MemoryError) as error:
            raise click.ClickException(str(error) or "Out of memory.") from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wvlib")
def main() -> None:
    """A course on word vectors: open it, or train, query and score vectors of your own."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIR] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open JupyterLab on lecture 1.

    Outside a checkout, first copy the course to DIR (word-vectors, unless named). Files that are
    there already are never overwritten.
    """
    from wvlib import data
    from wvlib.lab import FIRST_LECTURE, jupyter_command, lay_out, materials, put_commands_on_path

    if arguments and not arguments[0].startswith("-"):
        folder, arguments = Path(arguments[0]), arguments[1:]
    else:
        folder = Path("." if Path(FIRST_LECTURE).exists() else "word-vectors")
    if added := lay_out(materials(), folder):
        click.echo(f"Copied {len(added)} files of the course to {folder.resolve()}")
    data.fetch()
    put_commands_on_path()  # for `!wvgrade check` in a notebook
    command = [*jupyter_command(folder), *arguments]
    if os.name == "posix":
        os.execv(command[0], command)  # so that Ctrl-C talks to Jupyter alone
    raise SystemExit(subprocess.call(command))


@main.command("data")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False),
    help="Copy from an nltk_data folder, or from another computer's data folder.",
)
@click.option("--list", "only_list", is_flag=True, help="List the sets; fetch nothing.")
def data_command(names: tuple[str, ...], folder: str | None, only_list: bool) -> None:
    """Get the course data once, and list it with its licences.

    With no NAME, get all that the lectures need. text8 and glove come only when named.
    """
    from wvlib import data

    if not only_list:
        data.fetch(*names, folder=folder)
        if not names:
            data.course_text()
    click.echo(f"Data folder: {data.data_dir()}")
    for name, item in data.SETS.items():
        state = "here" if item.path.exists() else "absent"
        click.echo(f"{name:18}{state:8}{item.about:40}{item.licence}")
    for name, licence in [("WordSim-353", "CC BY 4.0"), ("Google analogies", "Apache-2.0")]:
        click.echo(f"{name:18}{'here':8}{'Benchmark; comes with the library':40}{licence}")


@main.command()
@click.argument("corpus", nargs=-1, required=True)
@click.option("-o", "--output", required=True, help="Ends in .npz, .txt, .vec or .bin.")
@click.option("--model", help="skipgram (default), cbow, fasttext, glove or svd.")
@click.option("--loss", help="negative (default), hierarchical, softmax, nce or perceptron.")
@click.option("--dim", type=int, help="Length of a vector (100).")
@click.option("--window", type=int, help="Context words on each side (5).")
@click.option("--negatives", type=int, help="Noise words for each true pair (5).")
@click.option("--min-count", type=int, help="Drop rarer words (5; less for a tiny corpus).")
@click.option("--subsample", type=float, help="Thin out commoner words (1e-4); 0 for none.")
@click.option("--epochs", type=int, help="Passes (5, or 15 for glove; more for a small corpus).")
@click.option("--learning-rate", type=float, help="First step size (0.075, or 0.1 for glove).")
@click.option("--seed", type=int, help="The same seed gives the same vectors (0).")
@click.option("--threads", type=int, help="Does not change the result (all cores, up to 4).")
@click.option("--phrases", default=0, type=click.IntRange(0, 5), help="Passes of phrase joining.")
@click.option("--items", is_flag=True, help="Split at spaces only; keep case and punctuation.")
def train(corpus: tuple[str, ...], output: str, phrases: int, items: bool, **options: Any) -> None:
    """Train vectors on UTF-8 text files, .gz files or folders.

    Each line is a sentence or paragraph. The names `course` and `text8` stand for those corpora.
    """
    from wvlib import course, formats, text
    from wvlib.corpus import Corpus
    from wvlib.phrases import find_phrases, join_phrases
    from wvlib.training import Settings, fit
    from wvlib.training.progress import sparkline

    threads = options.pop("threads")
    # Every mistake that can be found before the long work is found here.
    settings = Settings(**{name: value for name, value in options.items() if value is not None})
    formats.check_output(output)
    files = text.find_files(map(course.locate, corpus))
    if Path(output).exists() and any(Path(output).samefile(file) for file in files):
        raise InputError(f"{output} is part of the corpus. Write the vectors somewhere else.")
    tokens = Corpus.from_files(*files, split=str.split if items else text.tokenize)
    for _ in range(phrases):
        tokens = join_phrases(tokens, find_phrases(tokens))
    tokens, settings = settings.for_corpus(tokens)  # now, so that the unpruned copy is freed
    model = fit(tokens, threads=threads, **vars(settings))
    model.vectors.save(output)
    if model.losses:
        ends = f"{model.losses[0]:.3f} {sparkline(model.losses)} {model.losses[-1]:.3f}"
        click.echo(f"Loss over {model.settings.epochs} epochs: {ends}", err=True)
    click.echo(
        f"Wrote {output}: {len(model.vectors):,} words, {model.vectors.dim} dimensions, "
        f"from {len(tokens):,} tokens in {model.seconds:.1f} s",
        err=True,
    )


def _load(file: Path, limit: int | None, words: list[str]) -> tuple[Any, list[str]]:
    """The vectors, and the words as the file spells them: Paris finds paris."""
    from wvlib.formats import load
    from wvlib.text import tokenize

    vectors = load(file, limit=limit)
    spellings = ([word, word.lower(), " ".join(tokenize(word))] for word in words)
    return vectors, [
        next((s for s in options if s in vectors), options[0]) for options in spellings
    ]


def _list(ranking: list[tuple[str, float]]) -> None:
    for word, cosine in ranking:
        click.echo(f"{word:<24} {cosine:.6f}")


@main.command()
@click.argument("file", type=FILE)
@click.argument("word")
@how_many
@limit_option
def neighbors(file: Path, word: str, n: int, limit: int | None) -> None:
    """List the words nearest to WORD, each with its cosine."""
    vectors, [word] = _load(file, limit, [word])
    _list(vectors.neighbors(word, n))


@main.command()
@click.argument("file", type=FILE)
@click.argument("words", nargs=3, metavar="A B C")
@how_many
@limit_option
def analogy(file: Path, words: tuple[str, str, str], n: int, limit: int | None) -> None:
    """A is to B as C is to what? Try: man king woman."""
    vectors, (a, b, c) = _load(file, limit, list(words))
    _list(vectors.analogy(a, b, c, n))


@main.command()
@click.argument("file", type=FILE)
@click.option("--similarity", type=FILE, multiple=True, help="Rated word pairs. Repeatable.")
@click.option("--analogies", type=FILE, multiple=True, help="Analogy questions. Repeatable.")
@click.option("--method", default="add", help="add (3CosAdd, default) or mul (3CosMul).")
@click.option("--top", type=int, help="Use only the first so many words for analogies.")
@limit_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def evaluate(
    file: Path,
    similarity: tuple[Path, ...],
    analogies: tuple[Path, ...],
    method: str,
    top: int | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """Score vectors. With no benchmark named, use WordSim-353 and Google's analogies."""
    from wvlib import data, evaluation, formats

    if not similarity and not analogies:
        similarity, analogies = (data.WORDSIM,), (data.ANALOGIES,)
    pairs = {name: evaluation.read_pairs(path) for name, path in _named(similarity)}
    questions = {name: evaluation.read_questions(path) for name, path in _named(analogies)}
    vectors = formats.load(file, limit=limit)
    rated = {name: evaluation.similarity(vectors, p) for name, p in pairs.items()}
    answered = {
        name: evaluation.analogies(vectors, q, method=method, top=top)
        for name, q in questions.items()
    }
    if as_json:
        report = {
            "similarity": {name: _fields(score, "spearman") for name, score in rated.items()},
            "analogies": {name: _fields(score, "accuracy") for name, score in answered.items()},
        }
        click.echo(json.dumps(report, indent=2))
        return
    for name, score in rated.items():
        click.echo(f"{name}: {score}{_interval(score, '.3f')}")
    for name, result in answered.items():
        click.echo(f"{name}: {result}{_interval(result, '.1%')}")
        for section, part in result.sections.items():
            click.echo(f"  {section:<28} {part}")


@main.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", required=True, help="The page to write, such as words.html.")
@click.option("--limit", default=10_000, show_default=True, help="Use the first so many words.")
def explore(file: Path, output: str, limit: int) -> None:
    """Write one self-contained page to browse the vectors: a map, neighbours and analogies."""
    from wvlib import explorer, formats
    from wvlib.files import check_writable, write_text

    check_writable(output)
    if not output.lower().endswith((".html", ".htm")):
        raise InputError(f"The page's name should end in .html, unlike {output}.")
    vectors = formats.load(file, limit=limit)
    click.echo(f"Laying out {len(vectors):,} words. 10,000 take about half a minute.", err=True)
    write_text(output, explorer.page(vectors, file.name))
    click.echo(f"Wrote {output}. Open it in a browser.", err=True)


def _named(paths: tuple[Path, ...]) -> list[tuple[str, Path]]:
    """Name each file by its stem or, where two share one, by its path."""
    stems = [path.stem for path in paths]
    return [(path.stem if stems.count(path.stem) == 1 else str(path), path) for path in paths]


def _fields(score: Any, name: str) -> dict[str, Any]:
    value = getattr(score, name)
    value = None if math.isnan(value) else value  # JSON has no NaN
    return {name: value, "covered": score.covered, "total": score.total}


def _interval(score: Any, style: str) -> str:
    low, high = score.interval()
    return "" if math.isnan(low) else f" (95% interval {low:{style}} to {high:{style}})"
