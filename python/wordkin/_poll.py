"""Watching a pipe for a moment before sleeping on it. cmd/wordkin/pipe_poll_unix.go does the same at the other end.

One word's key comes within microseconds, and waking a sleeping core takes ten times as long. Polling only helps
while both processes have a core, so after each poll in vain, twice as many answers are awaited without one.
"""

_POLLS = (0,) * 200  # their timeouts; together they take some 50 µs
_LONGEST_PAUSE = 256


class Poller:
    """Polls the end of a pipe that answers come from."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._poll = self._first_poll
        # A program that asks only a few times never polls, and so need not import select.
        self._rest, self._pause = 16, 0

    def wait_briefly(self) -> None:
        if self._rest:
            self._rest -= 1
        elif self._poll(0):
            # The answer was there already. That happens on one core too, so it does not speak for polling.
            self._rest = self._pause
        elif any(map(self._poll, _POLLS)):
            self._pause //= 2
        else:
            self._rest, self._pause = self._pause, min(2 * self._pause + 1, _LONGEST_PAUSE)

    def _first_poll(self, _timeout: int, /) -> object:
        import select

        if hasattr(select, "poll"):  # Windows has none
            watcher = select.poll()
            watcher.register(self._descriptor, select.POLLIN)
            self._poll = watcher.poll
        return True
