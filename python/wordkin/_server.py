"""Keeps a child process for each open lexicon. Threads share it, and it is started again if it ends or after a fork."""

from __future__ import annotations

import _thread
import os

from ._child import Child, EndedError, as_json
from ._errors import Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from pathlib import Path

    from ._types import StrPath

# We list the built-in languages here so that we need not wait for the child to say whether it has one. The child can
# then start up while Python prepares its first words.
_LANGUAGES = {
    "de": "German",
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "nl": "Dutch",
    "pl": "Polish",
    "pt": "Portuguese",
    "ru": "Russian",
    "sv": "Swedish",
}
_CODES = {spelling: code for code, name in _LANGUAGES.items() for spelling in (code, name.lower())}


class Server:
    """Answers requests about a lexicon file, or about a language's built-in lexicon."""

    def __init__(self, source: Path | str, digest: str | None = None) -> None:
        self.source, self._digest = source, digest
        self._child: Child | None = None
        self._locks: dict[int, _thread.LockType] = {}

    def __reduce__(self) -> tuple[Callable[..., Server], tuple[str | None, ...]]:
        if isinstance(self.source, str):
            return connect, (self.source,)
        return _reconnect, (str(self.source), self._digest)

    def ask(self, request: Mapping[str, object]) -> object:
        return self.ask_line(as_json(request))

    def ask_line(self, request: bytes) -> object:
        pid = os.getpid()
        with self._lock(pid):
            try:
                return self._exchange(request, pid)
            except EndedError:  # perhaps killed while it was idle
                return self._exchange(request, pid)

    def close(self) -> None:
        with self._lock(os.getpid()):
            child, self._child = self._child, None
            if child:
                child.close()

    def start(self) -> Child:
        """Starts the child. For a file or an unlisted language, it waits to see whether the child accepts that."""
        child = Child([f"--lang={self.source}" if isinstance(self.source, str) else f"--lexicon={self.source}"])
        try:
            if self.source not in _LANGUAGES:
                code = str(child.ask(b'{"ask":"language"}\n'))
                if isinstance(self.source, str):
                    self.source = code
                else:
                    self._check_unchanged(self.source)
        except BaseException:
            child.close()
            raise
        self._child = child
        return child

    def _lock(self, pid: int) -> _thread.LockType:
        # Each process has its own lock, since a fork may copy a lock while another thread holds it.
        return self._locks.get(pid) or self._locks.setdefault(pid, _thread.allocate_lock())

    def _exchange(self, request: bytes, pid: int) -> object:
        child = self._child
        if child is None or child.owner != pid:  # servers written in C, such as uWSGI, fork without telling Python
            child = self.start()
        # If Ctrl-C interrupts the exchange, its answer may stay in the pipe and be taken for the next one. So we forget
        # the child here, and take it back only after a complete reply.
        self._child = None
        try:
            answer = child.ask(request)
        except BaseException as error:
            if isinstance(error, Error) and not isinstance(error, EndedError):  # the error was a complete reply
                self._child = child
            else:
                child.close()
            raise
        self._child = child
        return answer

    def _check_unchanged(self, path: Path) -> None:
        """Refuses a file that has changed since it was opened, so that a worker gives the same keys as its parent."""
        import hashlib

        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        if self._digest not in (None, digest):
            raise Error(f"{path} has changed since it was opened; open it again")
        self._digest = digest


_built_in: dict[str, Server] = {}


def connect(source: StrPath) -> Server:
    """Returns a server for a lexicon file or a language.

    A language's server is shared and stays open, since code written for PyStemmer expects a new stemmer to be cheap.
    """
    if not isinstance(source, str) or source.endswith(".wk") or os.path.dirname(source):
        server = _of_file(source)
        server.start()
        return server
    source = _CODES.get(source.lower(), source)
    if source not in _built_in:
        server = Server(source)
        server.start()
        _built_in[source] = _built_in.setdefault(str(server.source), server)
    return _built_in[source]


def _of_file(path: StrPath, digest: str | None = None) -> Server:
    from pathlib import Path

    return Server(Path(path).absolute(), digest)


_unpickled: dict[tuple[str, str], Server] = {}


def _reconnect(path: str, digest: str) -> Server:
    """Unpickles a file's server. The last four are reused, since a pool's worker unpickles one for every task."""
    server = _unpickled.setdefault((path, digest), _of_file(path, digest))
    for old in list(_unpickled)[:-4]:
        _unpickled.pop(old, None)
    return server


def languages() -> dict[str, str]:
    """Returns the name of each language that has a built-in lexicon, by its code."""
    return dict(_LANGUAGES)
