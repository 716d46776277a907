//go:build unix

package main

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// A pollingReader polls a pipe for a moment before it blocks in Read. This speeds up a Python loop that stems one word
// at a time. Such a loop sends its next new word within microseconds, and waking a sleeping core takes ten times as
// long as answering does. python/wordkin/_poll.py does the same at the other end.
//
// Polling helps only while each process has a core of its own, so it backs off exponentially. After each poll that
// finds nothing, about twice as many reads go without one.
type pollingReader struct {
	file    *os.File
	watched []unix.PollFd
	// skip counts the reads that are still to go without polling, and backoff is the value that it will be set to next.
	skip, backoff int
}

// One round of polls takes about 50 µs. At most maxBackoff reads in a row go without polling.
const polls, maxBackoff = 250, 256

func withPolling(r io.Reader) io.Reader {
	file, isFile := r.(*os.File)
	if !isFile {
		return r
	}
	return &pollingReader{file: file, watched: []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}}
}

func (r *pollingReader) Read(p []byte) (int, error) {
	switch {
	case r.skip > 0:
		r.skip--
	case r.poll(1): // The request was there already. That happens on one core too, so it is no sign that polling helps.
		r.skip = r.backoff
	case r.poll(polls):
		r.backoff /= 2
	default:
		r.skip, r.backoff = r.backoff, min(2*r.backoff+1, maxBackoff)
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
