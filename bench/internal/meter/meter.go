//go:build unix

// Package meter measures the time and memory that some work takes, for the counting and scale benchmarks. It also times
// decompressing a corpus, which is the floor that no program reading that corpus can beat.
package meter

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/work"
)

// A Cost is what some work took.
type Cost struct {
	Wall, CPU time.Duration
	// PeakBytes is the most resident memory that the process has had.
	PeakBytes int64
}

func costOf(start time.Time, usage *syscall.Rusage) Cost {
	cost := Cost{time.Since(start), time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), usage.Maxrss}
	if runtime.GOOS != "darwin" {
		cost.PeakBytes *= 1024
	}
	return cost
}

// Call measures work in this process.
func Call(work func() error) (Cost, error) {
	var before, after syscall.Rusage
	start := time.Now()
	err := errors.Join(syscall.Getrusage(syscall.RUSAGE_SELF, &before), work(), syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	cost := costOf(start, &after)
	cost.CPU -= costOf(start, &before).CPU
	return cost, err
}

// Run measures a command.
func Run(cmd *exec.Cmd) (Cost, error) {
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return Cost{}, err
	}
	return costOf(start, cmd.ProcessState.SysUsage().(*syscall.Rusage)), nil
}

// Floor measures decompressing the files of a corpus on all cores, and doing nothing with their text.
func Floor(folder string) (Cost, error) {
	files, _, err := corpus.Files([]string{folder}, "")
	if err != nil {
		return Cost{}, err
	}
	return Call(func() error {
		failures := make([]error, len(files))
		_ = work.For(context.Background(), len(files), func(i int) {
			source, err := input.File{Path: files[i]}.OpenBytes()
			if err == nil {
				_, err = io.Copy(io.Discard, source)
				_ = source.Close()
			}
			failures[i] = err
		})
		return errors.Join(failures...)
	})
}
