//go:build unix

package main

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// A pollingReader watches a pipe for a moment before it sleeps in Read. A Python loop that stems a word at a time sends
// its next new word within microseconds, and waking a sleeping core takes ten times as long as the answer does.
// python/wordkin/_poll.py does the same at the other end.
//
// Polling only helps while both processes have a core. So after each poll in vain, twice as many reads go without one.
type pollingReader struct {
	file        *os.File
	watched     []unix.PollFd
	rest, pause int
}

// The polls take some 50 µs together.
const polls, longestPause = 250, 256

func withPolling(r io.Reader) io.Reader {
	file, isFile := r.(*os.File)
	if !isFile {
		return r
	}
	return &pollingReader{file: file, watched: []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}}
}

func (r *pollingReader) Read(p []byte) (int, error) {
	switch {
	case r.rest > 0:
		r.rest--
	case r.poll(1): // The request was there already. That happens on one core too, so it does not speak for polling.
		r.rest = r.pause
	case r.poll(polls):
		r.pause /= 2
	default:
		r.rest, r.pause = r.pause, min(2*r.pause+1, longestPause)
	}
	return r.file.Read(p)
}

func (r *pollingReader) poll(times int) (ready bool) {
	for range times {
		if n, _ := unix.Poll(r.watched, 0); n > 0 { // Read reports any fault
			return true
		}
	}
	return false
}
