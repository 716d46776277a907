// Package output writes files safely. [Replace] takes a path such as german.wk and a function that writes the content. It
// fills a temporary file and renames it, so a failure leaves the old file as it was. A [Sheet] writes a table as CSV or
// xlsx, in such a way that a spreadsheet does not take -ness for a formula.
package output

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Replace writes path whole or not at all: write fills a temporary file beside
// it, which is synced and renamed only if write succeeds and ctx has not ended.
// A symbolic link is followed, permissions are kept, and a device or pipe is
// written in place. (renameio does this too, but not on Windows.)
func Replace(ctx context.Context, path string, write func(io.Writer) error) error {
	return ReplaceFile(ctx, path, func(file *os.File) error {
		buffered := bufio.NewWriterSize(file, 1<<20)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// ReplaceFile is Replace for a writer that needs the file itself or its name.
func ReplaceFile(ctx context.Context, path string, write func(*os.File) error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return describe(path, err)
		}
		return describe(path, errors.Join(write(device), device.Close()))
	}
	target := followLinks(path)
	temporary, err := createBeside(target)
	if err != nil {
		return describe(path, err)
	}
	unfinished.Store(temporary, nil)
	defer discard(temporary)
	if old != nil {
		if err := temporary.Chmod(old.Mode().Perm()); err != nil {
			return describe(path, err)
		}
	}
	if err := write(temporary); err != nil {
		return describe(path, err)
	}
	if err := errors.Join(temporary.Sync(), temporary.Close(), ctx.Err()); err != nil {
		return describe(path, err)
	}
	if err := os.Rename(temporary.Name(), target); err != nil {
		return describe(path, err)
	}
	// Syncing the folder makes the rename outlast a power cut. Not every system can.
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

// unfinished holds the temporary files that are being written.
var unfinished sync.Map

func discard(temporary *os.File) {
	_ = temporary.Close()
	_ = os.Remove(temporary.Name())
	unfinished.Delete(temporary)
}

// RemoveTemporaries deletes the temporary files of every Replace that is still running. A process calls it if it must
// exit at once.
func RemoveTemporaries() {
	for file := range unfinished.Range {
		discard(file.(*os.File))
	}
}

// followLinks returns the file that a symbolic link leads to, or else the path itself.
func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()[:8]+".tmp")
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
}

// describe words an error so that it names the user's path, and not the temporary file's.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Check returns an error if path cannot be written, or if it is the same file as one of the inputs, even under another
// name. Call it before any long work, so that the user learns of the mistake at once. Inputs that are "" are ignored.
func Check(path string, inputs ...string) error {
	if old, err := os.Stat(path); err == nil {
		if old.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder", path)
		}
		if !old.Mode().IsRegular() {
			return nil
		}
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(old, info) {
				return fmt.Errorf("cannot write %s: it is also an input; choose another output path", path)
			}
		}
	}
	probe, err := createBeside(followLinks(path))
	if err != nil {
		return describe(path, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
