"""Making a lexicon."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypedDict, cast

from ._child import run
from ._lexicon import Lexicon
from ._progress import Listener, listener
from ._types import StrPath


class _Omission(TypedDict, total=False):
    file: str
    what: str
    count: int


class _Summary(TypedDict, total=False):
    links: int
    skipped: list[str]
    omitted: list[_Omission]
    changedKeys: int


def build(
    text: StrPath | Iterable[StrPath] = (),
    *,
    output: StrPath,
    lang: str | None = None,
    fresh: bool = False,
    words: StrPath | None = None,
    forms: StrPath | None = None,
    frequencies: StrPath | None = None,
    hunspell: StrPath | None = None,
    links: StrPath | None = None,
    candidates: StrPath | None = None,
    columns: str | Iterable[str] = (),
    rules: StrPath | None = None,
    discover: bool = False,
    discovery: Literal["joint", "hathout"] | None = None,
    vectors: StrPath | None = None,
    wordnet: StrPath | None = None,
    model: StrPath | None = None,
    labels: StrPath | None = None,
    validation: Literal["boosted", "paper"] | None = None,
    threshold: float | None = None,
    key_threshold: float | None = None,
    search_threshold: float | None = None,
    corrections: StrPath | None = None,
    keep_keys: StrPath | None = None,
    field: str | None = None,
    min_count: int | None = None,
    lemmas: int | None = None,
    memory: str | int | None = None,
    compact: bool = False,
    credit: str | Iterable[str] = (),
    encoding: str | None = None,
    seed: int | None = None,
    progress: bool | Listener = True,
) -> Lexicon:
    """Builds a lexicon, writes it to `output`, and returns it open.

    `text` names the corpus's files and folders. The other arguments are the flags of
    `wordkin build`, which `wordkin help build` describes. Progress is shown on standard error. Set
    `progress` to False for silence, or to a function that takes a `Progress`. Skipped input gives a warning.
    """
    paths = {
        "output": output,
        "words": words,
        "forms": forms,
        "frequencies": frequencies,
        "hunspell": hunspell,
        "links": links,
        "candidates": candidates,
        "rules": rules,
        "vectors": vectors,
        "wordnet": wordnet,
        "model": model,
        "labels": labels,
        "corrections": corrections,
        "keep-keys": keep_keys,
    }
    settings = {
        "lang": lang,
        "fresh": fresh,
        "discover": discover,
        "discovery": discovery,
        "validation": validation,
        "threshold": threshold,
        "key-threshold": key_threshold,
        "search-threshold": search_threshold,
        "field": field,
        "min-count": min_count,
        "lemmas": lemmas,
        "memory": memory,
        "compact": compact,
        "encoding": encoding,
        "seed": seed,
    }
    flags = [f"--{name}={_file(path)}" for name, path in paths.items() if path is not None]
    flags += [f"--{name}={value}" for name, value in settings.items() if value is not None]
    for name, values in {"columns": columns, "credit": credit}.items():
        flags += [f"--{name}={value}" for value in ([values] if isinstance(values, str) else values)]
    files = [text] if isinstance(text, str | os.PathLike) else text
    summary = cast(_Summary, run(["build", *flags, "--", *map(_file, files)], listener(progress)))
    for note in _notes(summary):
        warnings.warn(note, stacklevel=2)
    return Lexicon(Path(output))


def _file(path: StrPath) -> str:
    """Returns a path as an argument. A file named - becomes ./-, or the command would read its standard input."""
    name = os.fsdecode(path)
    return os.path.join(os.curdir, name) if name == "-" else name


def _notes(summary: _Summary) -> Iterable[str]:
    if skipped := summary.get("skipped"):
        more = f" and {len(skipped) - 3} more" if len(skipped) > 3 else ""
        yield f"skipped {', '.join(skipped[:3])}{more}; to read such a file, name it on its own"
    for omission in summary.get("omitted", []):
        yield f"skipped {omission['what']}: {omission['count']} in {omission.get('file', 'the corpus')}"
    if changed := summary.get("changedKeys"):
        yield f"the corrections changed {changed} of the keys that were to be kept; wordkin diff lists them"
    if not summary["links"]:
        yield "no links were found; give more words, or lang or rules"
