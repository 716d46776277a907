package corpus

import (
	"context"
	"os"
	"sync"

	"golang.org/x/sync/errgroup"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/progress"
)

// readParts tokenises files on up to limits.workers cores. Some goroutines read the files and cut them into blocks, and
// others turn the blocks into parts. keep gets each part, one at a time, and must copy what it wants to hold. With one
// worker, the same files always give the same parts.
func readParts(ctx context.Context, files []string, options Options, limits budget, keep func(part) error) error {
	task := progress.Start(ctx, "reading the corpus", totalSize(files))
	defer task.Finish()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	// A reader may be stuck on a pipe, so a failure does not wait for readers.
	// The lock keeps them from calling keep once this function has returned.
	var keeping sync.Mutex
	defer func() {
		fail(nil)
		keeping.Lock()
		defer keeping.Unlock()
	}()
	keepAlone := func(p part) error {
		keeping.Lock()
		defer keeping.Unlock()
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := keep(p); err != nil {
			fail(err)
		}
		return ctx.Err()
	}
	blocks := make(chan block, limits.workers)
	go func() {
		var readers errgroup.Group
		readers.SetLimit(limits.workers)
		for _, path := range files {
			readers.Go(func() error {
				if ctx.Err() == nil {
					file := input.File{Path: path, Encoding: options.Encoding, Count: task.Add, Skips: options.Skips}
					if err := readFile(ctx, file, options.Field, blocks, keepAlone); err != nil {
						fail(err)
					}
				}
				return nil
			})
		}
		_ = readers.Wait()
		close(blocks)
	}()
	var workers sync.WaitGroup
	for range limits.workers {
		workers.Go(func() {
			if err := buildParts(ctx, blocks, limits.partTokens, keepAlone); err != nil {
				fail(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

// buildParts tokenises blocks as they come, and hands over a part whenever it has enough tokens or types.
func buildParts(ctx context.Context, blocks <-chan block, partTokens int64, keep func(part) error) error {
	b := newBuilder()
	for more := true; more; {
		var next block
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next, more = <-blocks:
		}
		if more {
			if line, err := next.syntax.parse(next.buffer[:next.size], b); err != nil {
				return next.file.Wrap(next.firstLine+line, err)
			}
			b.endBlock()
			blockBuffers.Put(next.buffer)
		}
		full := b.tokens >= partTokens || int64(b.types.len()) >= partTokens/16 || int64(len(b.types.text)) >= 2*partTokens
		if b.tokens > 0 && (full || !more) {
			if err := keep(b.seal()); err != nil {
				return err
			}
		}
	}
	return nil
}

// totalSize returns 0 if any size is unknown.
func totalSize(files []string) (total int64) {
	for _, path := range files {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		total += info.Size()
	}
	return total
}
