"""Write a vector for each word of a lexicon, from a sentence-transformers model, for `build --vectors`."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Protocol

from ._errors import Error
from ._lexicon import Lexicon
from ._progress import Listener, Progress, listener
from ._types import StrPath

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Encoder", "write"]

_BATCH = 1024


class Encoder(Protocol):
    """What is needed of a model. A `SentenceTransformer` has it."""

    def encode(self, texts: list[str], /) -> "NDArray[np.floating]": ...


def write(
    lexicon: Lexicon | StrPath,
    output: StrPath,
    *,
    model: StrPath | Encoder,
    prompt: str = "",
    progress: bool | Listener = True,
) -> int:
    """Writes the vectors of a lexicon's lemmas in word2vec's binary format, and returns how many.

    `model` is a name on the Hugging Face hub, a folder, or a loaded model. `prompt` goes before
    each word: the E5 models need "query: ". An existing `output` is replaced only if it is a file of
    vectors, and stays as it was if this fails.
    """
    target = Path(output).resolve()
    _check_replacement(target)
    lemmas = _lemmas(lexicon if isinstance(lexicon, Lexicon) else Lexicon(lexicon))
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".wordkin-") as folder:
        encoder = _load(os.fspath(model)) if isinstance(model, str | os.PathLike) else model
        unfinished = Path(folder, target.name)
        with unfinished.open("wb") as file:
            _encode(file, lemmas, encoder, prompt, listener(progress))
        unfinished.replace(target)
    return len(lemmas)


def _check_replacement(path: Path) -> None:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise Error(f"cannot write {path}: want a file in a folder that exists")
    if path.exists():
        with path.open("rb") as file:
            if not re.fullmatch(rb"(\d+ \d+\s*)?", file.readline(100)):
                raise Error(f"will not replace {path}: it holds no vectors; choose another path, or remove it first")


def _lemmas(lexicon: Lexicon) -> list[tuple[str, str]]:
    """Returns pairs of a name for the file and the lemma to encode. A name has underscores in place of spaces."""
    # A phrase's name keeps its tag, as in plan_b_N. Otherwise the _b of plan_b would be read as a tag.
    names = {"_".join(e.word.split()) if " " in e.lemma else e.lemma: e.lemma for e in lexicon.entries()}
    return list(names.items())


def _load(model: str) -> Encoder:
    if (os.path.isabs(model) or model.startswith(".")) and not os.path.isdir(model):  # or it is taken for a hub's name
        raise Error(f"cannot load the model {model}: no such folder")
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise Error(f'the vectors extra is needed: in a clone, run pip install ".[vectors]" ({error})') from error
    try:
        encoder: Encoder = SentenceTransformer(model)
    except (OSError, ValueError) as error:
        raise Error(f"cannot load the model {model}: {error}") from error
    return encoder


def _encode(file: BinaryIO, lemmas: list[tuple[str, str]], encoder: Encoder, prompt: str, listen: Listener) -> None:
    for start in range(0, len(lemmas), _BATCH):
        listen(Progress("encoding words", start, len(lemmas), False))
        batch = lemmas[start : start + _BATCH]
        vectors = encoder.encode([prompt + lemma for _, lemma in batch]).astype("<f4")
        if start == 0:
            file.write(b"%d %d\n" % (len(lemmas), vectors.shape[1]))
        for (name, _), vector in zip(batch, vectors, strict=True):
            file.write(name.encode() + b" " + vector.tobytes() + b"\n")
    listen(Progress("encoding words", len(lemmas), len(lemmas), True))


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m wordkin.vectors", description=__doc__)
    parser.add_argument("lexicon", help="a .wk file, or a built-in language")
    parser.add_argument("-o", "--output", required=True, help="file to write")
    parser.add_argument("--model", required=True, help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("--prompt", default="", help="text to put before each word")
    arguments = parser.parse_args()
    try:
        count = write(arguments.lexicon, arguments.output, model=arguments.model, prompt=arguments.prompt)
    except (Error, OSError) as error:
        sys.exit(f"wordkin: {error}")
    print(f"{arguments.output}: {count:,} vectors")


if __name__ == "__main__":
    _main()
