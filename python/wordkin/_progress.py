"""Reports on the progress of long work, and their display."""

import sys
from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """How far a stage has come, in its own unit. `total` is 0 where unknown."""

    stage: str
    done: int
    total: int
    finished: bool


Listener = Callable[[Progress], object]


def listener(progress: bool | Listener) -> Listener:
    if callable(progress):
        return progress
    return _Display() if progress and sys.stderr else lambda _: None


class _Display:
    """Shows progress. On a terminal or in a notebook it rewrites one line. Elsewhere it writes a line per stage."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._shown = ""

    def __call__(self, news: Progress) -> None:
        if self._live:
            share = f" {min(1, news.done / news.total):.0%}" if news.total else ""
            text = "" if news.finished else news.stage + share
            print("\r" + text.ljust(len(self._shown)), end="\r", file=sys.stderr, flush=True)
            self._shown = text
        elif news.stage != self._shown:
            print(news.stage, file=sys.stderr, flush=True)
            self._shown = news.stage
