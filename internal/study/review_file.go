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

// This file has the safe editing that the files of labels and of corrections share. People edit those text files too,
// so we must never undo their changes.
//
// No file is held in memory between changes. Each change locks the file and reads it afresh, keeps the other lines byte
// for byte, checks that the result reads back as meant, and replaces the file whole. So a change is on disk when its
// call returns, and a crash leaves either the old file or the new one.

// MaxFileSize is the largest file of labels or corrections, in bytes. It is enough for half a million labels.
const MaxFileSize = 16 << 20

const byteOrderMark = "\ufeff"

// A textFile is a file's content, split into lines in such a way that bytes can restore it exactly.
type textFile struct {
	mark  string   // the byte-order mark, if it has one
	lines []string // without their ends
	ends  []string // the last may be ""
}

// readTextFile reads a file of UTF-8 text. A missing file counts as an empty one.
func readTextFile(path string) (textFile, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return textFile{}, nil
	case err != nil:
		return textFile{}, err
	case !info.Mode().IsRegular():
		return textFile{}, fmt.Errorf("%s: this is not an ordinary file", path)
	case info.Size() > MaxFileSize:
		return textFile{}, fmt.Errorf("%s: larger than the limit of %d MiB for a file that the explorer adds to", path, MaxFileSize>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return textFile{}, err
	}
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return textFile{}, fmt.Errorf("%s: the explorer can add only to plain UTF-8 text, not to a workbook, a compressed file "+
			"or another encoding; save a copy as \"CSV UTF-8\", or name a new file", path)
	}
	var p textFile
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

func (p textFile) bytes() []byte {
	content := []byte(p.mark)
	for i, line := range p.lines {
		content = append(append(content, line...), p.ends[i]...)
	}
	return content
}

// with returns the content with a line added at the end. The new line gets the same line ending as the first.
func (p textFile) with(line string) textFile {
	end, ends := "\n", slices.Clone(p.ends)
	if len(ends) > 0 {
		if ends[0] != "" {
			end = ends[0]
		}
		if ends[len(ends)-1] == "" {
			ends[len(ends)-1] = end
		}
	}
	return textFile{p.mark, append(slices.Clip(p.lines), line), append(ends, end)}
}

func (p textFile) without(i int) textFile {
	return textFile{p.mark, slices.Delete(slices.Clone(p.lines), i, i+1), slices.Delete(slices.Clone(p.ends), i, i+1)}
}

// edit replaces a file's content with what change makes of it. It holds a lock meanwhile, so that other edits wait.
func edit(ctx context.Context, path string, change func(textFile) (textFile, error)) error {
	// Replacing a file needs permission only for its folder, and so would overwrite a read-only file. We check first that
	// the file itself may be written.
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
	before, err := readTextFile(path)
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

// lock waits for the lock on path, and takes it. It locks a hidden file beside path, since path itself is about to be
// replaced. The system releases the lock if the process dies.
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
	// Conflicts are the earlier corrections that contradict a new one. Remains are the lines that would replace them, and
	// keep whatever else they say.
	Conflicts, Remains []string
	// Label is set if the caller expected the pair to have another label. It is the class in force, or "" if there is
	// none.
	Label *string
}

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}
