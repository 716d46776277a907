package study

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/lockedfile"

	"wordkin.example/wordkin/internal/output"
)

// This file keeps a reviewer's labels and corrections, in text files that
// people edit too.
//
// No file is held in memory. Each change reads the file as it is now, keeps its
// other lines byte for byte, checks that the result reads back as meant, and
// replaces the file whole. So a change is on disk when its call returns, and a
// crash leaves the old file or the new one, never a torn line.

// MaxFileSize bounds a file, in bytes. It holds half a million labels.
const MaxFileSize = 16 << 20

const byteOrderMark = "\ufeff"

// A page is a text file's content.
type page struct {
	mark  string   // the byte-order mark, if it has one
	lines []string // without their ends
	ends  []string // the last may be ""
}

// readPage takes a missing file for an empty one.
func readPage(path string) (page, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return page{}, nil
	case err != nil:
		return page{}, err
	case !info.Mode().IsRegular():
		return page{}, fmt.Errorf("%s: this is not an ordinary file", path)
	case info.Size() > MaxFileSize:
		return page{}, fmt.Errorf("%s: larger than the limit of %d MiB for a file that the explorer adds to", path, MaxFileSize>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return page{}, err
	}
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return page{}, fmt.Errorf("%s: the explorer can add only to plain UTF-8 text, not to a workbook, a compressed file or another encoding; "+
			"save a copy as \"CSV UTF-8\", or name a new file", path)
	}
	var p page
	text, marked := strings.CutPrefix(string(content), byteOrderMark)
	if marked {
		p.mark = byteOrderMark
	}
	for text != "" {
		line, end := text, ""
		if at := strings.IndexAny(text, "\r\n"); at >= 0 {
			if line, end = text[:at], text[at:at+1]; strings.HasPrefix(text[at:], "\r\n") {
				end = "\r\n"
			}
		}
		p.lines, p.ends, text = append(p.lines, line), append(p.ends, end), text[len(line)+len(end):]
	}
	return p, nil
}

func (p page) bytes() []byte {
	content := []byte(p.mark)
	for i, line := range p.lines {
		content = append(append(content, line...), p.ends[i]...)
	}
	return content
}

// with adds a line at the end, which ends as the first one does.
func (p page) with(line string) page {
	end, ends := "\n", slices.Clone(p.ends)
	if len(ends) > 0 {
		if ends[0] != "" {
			end = ends[0]
		}
		if ends[len(ends)-1] == "" {
			ends[len(ends)-1] = end
		}
	}
	return page{p.mark, append(slices.Clip(p.lines), line), append(ends, end)}
}

func (p page) without(i int) page {
	return page{p.mark, slices.Delete(slices.Clone(p.lines), i, i+1), slices.Delete(slices.Clone(p.ends), i, i+1)}
}

// edit replaces a file by what change makes of it, while other processes wait.
func edit(ctx context.Context, path string, change func(page) (page, error)) error {
	// Replacing needs only the folder's permission, so ask for the file's.
	if file, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return cannotWrite(path, err)
	}
	unlock, err := lock(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer unlock()
	before, err := readPage(path)
	if err != nil {
		return err
	}
	after, err := change(before)
	if err != nil {
		return err
	}
	content := after.bytes()
	if len(content) > MaxFileSize {
		return fmt.Errorf("%s has reached the limit of %d MiB; go on in a new file", path, MaxFileSize>>20)
	}
	return output.Replace(ctx, path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// lock holds a hidden file beside path. The system frees it if the process dies.
func lock(path string) (unlock func(), err error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	for {
		file, err := lockedfile.Edit(name)
		if err != nil {
			return nil, err
		}
		held, err := file.Stat()
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		// The last holder may have removed the lock file, and a third process may have made a new one. So check that ours is still there.
		if named, err := os.Stat(name); err == nil && os.SameFile(held, named) {
			return func() { _, _ = os.Remove(name), file.Close() }, nil
		}
		_ = file.Close()
	}
}

// A Refusal is a change that cannot be made as asked. The file stays as it was.
type Refusal struct {
	Reason string
	// Conflicts are the corrections that would have to go, and Remains the lines that would keep the rest of what they say.
	Conflicts, Remains []string
	// Label is the class in force, "" for none, if a change of label expected another.
	Label *string
}

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}
