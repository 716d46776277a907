package hunspell

import (
	"cmp"
	"errors"
	"fmt"

	"wordkin.example/wordkin/internal/input"
)

// Published dictionaries have faulty lines, which Hunspell passes over. So do we, but we count them.

// A fatalError is a fault that would spoil all that follows it, such as an unknown encoding.
type fatalError struct{ error }

// faults gathers what is wrong in one file.
type faults struct {
	file  input.File
	line  int // the one being read
	lines int // how many were read
	first error

	skipped, trimmed input.Tally
}

// read runs the reader of one line, and counts the line as skipped if that fails. It returns only a fatal error.
func (f *faults) read(line int, read func() error) error {
	f.line = line
	f.lines++
	err := f.file.Wrap(line, read())
	if _, fatal := errors.AsType[fatalError](err); fatal || err == nil {
		return err
	}
	f.first = cmp.Or(f.first, err)
	f.skipped.Add(line)
	return nil
}

// trim counts a line that is kept without its faulty flags or fields.
func (f *faults) trim(err error) {
	f.first = cmp.Or(f.first, f.file.Wrap(f.line, err))
	f.trimmed.Add(f.line)
}

// report returns an error if a file has so many faults that they must have a common cause, such as a wrong SET or the
// wrong .aff. Otherwise it records their counts in the file's Skips.
func (f *faults) report() error {
	const few = 10
	if count := f.skipped.Count + f.trimmed.Count; count > max(few, f.lines/10) {
		return fmt.Errorf("%w; %d of the file's %d lines have faults", f.first, count, f.lines)
	}
	f.file.Skip("faulty lines", f.skipped)
	f.file.Skip("faulty flags or fields of lines that were kept", f.trimmed)
	return nil
}
