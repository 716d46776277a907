"""Starts and ends a program. The module subprocess is slow to import, so we use it only on Windows."""

import os
import sys

if sys.platform == "win32":
    import subprocess

    class Process:
        """A program that reads one file descriptor, and writes its output and its errors to another."""

        def __init__(self, command: list[str], reads: int, writes: int) -> None:
            flags = subprocess.CREATE_NO_WINDOW
            self._process = subprocess.Popen(command, stdin=reads, stdout=writes, stderr=writes, creationflags=flags)

        def stop(self, *, gently: bool) -> None:
            if not gently:  # a gentle stop needs nothing more, since the program ends when its input closes
                self._process.kill()

        def wait(self) -> int:
            return self._process.wait()

else:
    _SIGKILL, _SIGTERM = 9, 15

    class Process:
        """A program that reads one file descriptor, and writes its output and its errors to another."""

        def __init__(self, command: list[str], reads: int, writes: int) -> None:
            actions = [
                (os.POSIX_SPAWN_DUP2, reads, 0),
                (os.POSIX_SPAWN_DUP2, writes, 1),
                (os.POSIX_SPAWN_DUP2, writes, 2),
                *((os.POSIX_SPAWN_CLOSE, descriptor) for descriptor in _inheritable()),
            ]
            # The program gets its own process group, so that Ctrl-C in the terminal reaches only Python. Python may
            # catch that and go on using the program.
            self._pid = os.posix_spawn(command[0], command, os.environ, file_actions=actions, setpgroup=0)
            self._status: int | None = None

        def stop(self, *, gently: bool) -> None:
            if not self._has_ended(os.WNOHANG):
                os.kill(self._pid, _SIGTERM if gently else _SIGKILL)

        def wait(self) -> int:
            self._has_ended(0)
            return self._status or 0

        def _has_ended(self, options: int) -> bool:
            if self._status is None:
                try:
                    pid, status = os.waitpid(self._pid, options)
                    self._status = os.waitstatus_to_exitcode(status) if pid else None
                except ChildProcessError:  # the application ignores SIGCHLD, or has waited itself
                    self._status = 0
            return self._status is not None

    def _inheritable() -> list[int]:
        """Returns the application's descriptors that a child would otherwise keep open, such as a server's socket."""
        found = []
        for descriptor in map(int, os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else ()):
            try:
                if descriptor > 2 and os.get_inheritable(descriptor):
                    found.append(descriptor)
            except OSError:  # the descriptor that listdir used, which is closed by now
                continue
        return found
