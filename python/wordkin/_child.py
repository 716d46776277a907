"""Runs `wordkin pipe` as a child process, and exchanges lines with it. cmd/wordkin/pipe.go describes those lines.

The child must not outlive Python. It stops when its standard input closes, and the system closes that pipe however
Python ends. That works only if no other process holds the pipe open, so a forked process closes its copies at once.
"""

from __future__ import annotations

import _thread
import io
import os
import sys
import weakref

from ._errors import Error, UnknownLanguageError, UnknownWordError
from ._poll import Poller
from ._process import Process

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from ._progress import Listener

BINARY = os.path.join(os.path.dirname(os.path.abspath(__file__)), "bin", "wordkin")
if sys.platform == "win32":
    BINARY += ".exe"


class EndedError(Error):
    """The command ended without an answer."""


class Child:
    """A running command. One thread at a time may use it.

    Closing it kills it, so that Ctrl-C need not wait for a long answer. With `cleans_up`, as for a build, it is
    asked to stop instead, and then takes at most a second to remove its temporary files.
    """

    def __init__(self, arguments: Sequence[str], *, cleans_up: bool = False) -> None:
        self.owner = os.getpid()
        with _starting:
            (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
            # These files are unbuffered. A buffer has a lock, and if another thread held that during a fork, the forked
            # process could never close the file.
            self._requests, raw_replies = pipes = io.FileIO(requests, "w"), io.FileIO(replies)
            try:
                self._process = Process([BINARY, "pipe", *arguments], its_input, its_output)
            except BaseException as error:
                for pipe in pipes:
                    pipe.close()
                if isinstance(error, OSError):
                    raise Error(f"cannot run the wordkin command: {error}") from error
                raise
            finally:
                os.close(its_input)
                os.close(its_output)
            self._end = weakref.finalize(self, _end, self._process, pipes, self.owner, cleans_up)
            _children.add(self)
        self._replies = io.BufferedReader(raw_replies, 1 << 16)
        self._poller = Poller(replies)

    def close(self) -> None:
        self._end()

    def ask(self, request: bytes) -> object:
        """Sends a line, and returns the answer to it."""
        try:
            sent = self._requests.write(request)
            while sent < len(request):
                sent += self._requests.write(memoryview(request)[sent:])
        except OSError:
            pass  # the command has ended, and receive says how
        except ValueError:  # the pipe was closed as Python began to exit, and an exit handler is calling us
            raise EndedError("the wordkin command was ended") from None
        self._poller.wait_briefly()
        return self.receive()

    def receive(self, listen: Listener | None = None) -> object:
        """Returns the next answer, or raises the error that comes in its place."""
        messages = b""
        for line in self._replies:
            if line[0] == _KEYS and line[-1] == _LINE_END:
                return line[1:-1].decode().split("\t")
            if not (line.startswith(b'{"') and line.endswith(b"\n")):
                messages += line
                continue
            import json

            reply = json.loads(line.decode())
            if "answer" in reply:
                return reply["answer"]
            if news := reply.get("progress"):
                from ._progress import Progress

                if listen:
                    listen(Progress(news["Stage"], news["Done"], news["Total"], news["Finished"]))
            elif unknown := reply.get("unknownWord"):
                raise UnknownWordError(reply["error"], unknown["Word"], unknown["Near"] or ())
            else:
                raise (UnknownLanguageError if reply.get("unknownLanguage") else Error)(reply["error"])
        status = self._process.wait()
        self.close()
        message = messages.decode(errors="replace").strip().removeprefix("wordkin: ")
        if status == 1:
            raise Error(message)
        raise EndedError(f"the wordkin command ended with status {status}\n{message[:2000]}".strip())


# An answer of keys is not JSON, for speed. It is a line that starts with =, and has tabs between the keys.
_KEYS, _LINE_END = b"=\n"


def as_json(request: Mapping[str, object]) -> bytes:
    import json

    return (json.dumps(request, separators=(",", ":"), allow_nan=False) + "\n").encode()


def run(arguments: Sequence[str], listen: Listener | None = None) -> object:
    """Returns the answer of a command that gives just one."""
    child = Child(arguments, cleans_up=True)
    try:
        return child.receive(listen)
    finally:
        child.close()


def _end(process: Process, pipes: Sequence[io.FileIO], owner: int, gently: bool) -> None:
    for pipe in pipes:
        pipe.close()
    if owner == os.getpid():  # after a fork, the command belongs to the parent and must keep running
        process.stop(gently=gently)
        process.wait()


_children: weakref.WeakSet[Child] = weakref.WeakSet()
# This lock is held while a child starts, and during a fork. So a fork never copies a pipe that is open but not yet in
# _children, which it would fail to close.
_starting = _thread.RLock()


def _after_fork() -> None:
    _starting.release()
    for child in list(_children):
        child.close()


if sys.platform != "win32":
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork)
