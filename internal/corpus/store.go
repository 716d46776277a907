package corpus

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

// A budget divides the memory among the workers and the store. It changes how the work is cut up, never the result.
type budget struct {
	workers    int
	partTokens int64
	stored     int64 // bytes that the store may hold in memory
}

const (
	defaultMemory   = 4 << 30
	countFileTokens = 1 << 23 // the number of tokens at which a part of a count file is full
	bytesPerToken   = 24      // what a worker needs for a part, garbage included
)

// newBudget gives a quarter of the memory to the workers and an eighth to the
// store. The rest is for the vocabulary, the matrix and the garbage collector.
func newBudget(memory int64) budget {
	if memory <= 0 {
		memory = defaultMemory
	}
	tokens := memory / 4 / bytesPerToken
	workers := min(int64(runtime.GOMAXPROCS(0)), max(1, tokens/(countFileTokens/2)))
	return budget{workers: int(workers), partTokens: min(max(1, tokens/workers), 3*countFileTokens), stored: memory / 8}
}

// A store holds blobs in memory while there is room, and then in a temporary
// file that vanishes however the process ends. Goroutines may share it.
type store struct {
	mutex sync.Mutex
	room  int64
	file  *os.File
	size  int64
}

// A blob is some bytes in a store. They are either held in memory, or lie at an offset in its file.
type blob struct {
	held         []byte
	offset, size int64
}

// put stores a copy of data.
func (s *store) put(data []byte) (blob, error) {
	b, fits, err := s.place(int64(len(data)))
	if fits {
		return blob{held: bytes.Clone(data)}, nil
	}
	if err == nil {
		_, err = s.file.WriteAt(data, b.offset)
	}
	if err != nil {
		return b, fmt.Errorf("cannot spill counts to %s (set TMPDIR to a disk with room, or raise --memory): %w", os.TempDir(), err)
	}
	return b, nil
}

func (s *store) place(size int64) (b blob, fits bool, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if size <= s.room {
		s.room -= size
		return b, true, nil
	}
	if s.file == nil {
		s.file, err = namelessFile()
	}
	s.size += size
	return blob{offset: s.size - size, size: size}, false, err
}

func namelessFile() (*os.File, error) {
	const deleteOnClose = 0x04000000 // Windows cannot unlink an open file, but has this flag
	name, flags := filepath.Join(os.TempDir(), "wordkin-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL
	if runtime.GOOS == "windows" {
		return os.OpenFile(name, flags|deleteOnClose, 0o600)
	}
	file, err := os.OpenFile(name, flags, 0o600)
	if err != nil {
		return nil, err
	}
	return file, os.Remove(name)
}

// get returns a blob's bytes, for reading only. It may reuse buffer.
func (s *store) get(b blob, buffer *[]byte) ([]byte, error) {
	if b.size == 0 {
		return b.held, nil
	}
	*buffer = slices.Grow((*buffer)[:0], int(b.size))[:b.size]
	if _, err := s.file.ReadAt(*buffer, b.offset); err != nil {
		return nil, fmt.Errorf("cannot read spilled counts back: %w", err)
	}
	return *buffer, nil
}

func (s *store) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}
