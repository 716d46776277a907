package metric

import (
	"context"
	"runtime"
	"sync"

	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/work"
)

// All finds the k nearest neighbours of each entry of the indexed list on all
// cores, and calls visit with them in the order of the list, one call at a
// time. It holds only a few batches of results, and reuses their memory. It
// stops at the first error from visit.
func All(ctx context.Context, index Index, list []string, k int, visit func(entry int, nearest []Neighbour) error) error {
	task := progress.Start(ctx, "finding neighbours", int64(len(list)))
	defer task.Finish()
	var working sync.WaitGroup
	defer working.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	workers := runtime.GOMAXPROCS(0)
	batchSize := max(1, min(64, len(list)/(4*workers), batchNeighbours/max(1, k)))
	batches := make([]*batch, 4*workers)
	waiting := make(chan *batch, len(batches))
	defer close(waiting)
	for range workers {
		working.Go(func() {
			searcher := index.Searcher()
			for b := range waiting {
				b.search(ctx, searcher, list, k)
			}
		})
	}
	next := 0
	send := func(b *batch) {
		b.first, b.end = next, min(len(list), next+batchSize)
		next = b.end
		waiting <- b
	}
	for i := range batches {
		batches[i] = &batch{done: make(chan struct{}, 1)}
		send(batches[i])
	}
	for i := 0; ; i++ {
		b := batches[i%len(batches)]
		<-b.done
		if ctx.Err() != nil || b.first == b.end {
			return ctx.Err()
		}
		for entry := b.first; entry < b.end; entry++ {
			if err := visit(entry, b.found[b.starts[entry-b.first]:b.starts[entry-b.first+1]]); err != nil {
				return err
			}
		}
		task.Add(b.end - b.first)
		send(b)
	}
}

// batchNeighbours is about the most results that one batch may hold, so that a large k does not exhaust memory.
const batchNeighbours = 1 << 20

// A batch is the neighbours of the entries from first up to end.
type batch struct {
	first, end int
	found      []Neighbour
	starts     []int
	done       chan struct{}
}

func (b *batch) search(ctx context.Context, searcher Searcher, list []string, k int) {
	b.found, b.starts = b.found[:0], append(b.starts[:0], 0)
	for entry := b.first; entry < b.end && ctx.Err() == nil; entry++ {
		b.found = append(b.found, searcher.Nearest(list[entry], entry, k)...)
		b.starts = append(b.starts, len(b.found))
	}
	b.done <- struct{}{}
}

// ProxinetteNeighbours returns the k nearest of each word in a list.
func ProxinetteNeighbours(ctx context.Context, words []string, k int) ([][]int32, error) {
	nearest, index := make([][]int32, len(words)), NewProxinette(words)
	return nearest, work.ForWith(ctx, len(words), func() func(int) {
		searcher := index.Searcher()
		return func(w int) {
			for _, n := range searcher.Nearest(words[w], w, k) {
				nearest[w] = append(nearest[w], n.Word)
			}
		}
	})
}
