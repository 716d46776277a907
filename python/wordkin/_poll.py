"""Polls a pipe for a moment before a blocking read. cmd/wordkin/pipe_poll_unix.go does the same at the other end.

The child finds one word's key within microseconds. A blocking read lets the core go to sleep, and waking it takes ten
times as long as that. But polling helps only while each process has a core of its own, and otherwise delays the child.
So we back off: each time that polling fails, we double the number of answers that we await without it.
"""

# One round of polling is this many polls, each with a timeout of 0. Together they take some 50 µs.
_POLLS = (0,) * 200
_LONGEST_PAUSE = 256


class Poller:
    """Polls the end of a pipe that answers come from."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._poll = self._first_poll
        # _rest counts the answers still to await without polling, and _pause is what it is set to after a failure.
        # _rest starts above 0 so that a program which asks only a few times never polls, and need not import select.
        self._rest, self._pause = 16, 0

    def wait_briefly(self) -> None:
        if self._rest:
            self._rest -= 1
        elif self._poll(0):
            # The answer was there already. That happens on a single core too, so it does not show that polling helps.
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
