//go:build !unix

package main

import "io"

// withPolling does nothing where a pipe cannot be polled.
func withPolling(r io.Reader) io.Reader { return r }
