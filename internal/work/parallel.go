// Package work helps with long computations. [For] takes a loop's length and body, such as one that scores each link,
// and spreads it over all cores until it is done or cancelled. [HugePages] speeds up a large array.
package work

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls body(i) for each i in [0, n), in no set order. It stops early
// only if ctx ends, and then returns its error.
func For(ctx context.Context, n int, body func(i int)) error {
	return ForWith(ctx, n, func() func(int) { return body })
}

// Together runs independent steps at the same time.
func Together(ctx context.Context, steps ...func()) error {
	return For(ctx, len(steps), func(i int) { steps[i]() })
}

// ForWith is like For, but lets each goroutine have state of its own, such as a buffer to reuse. Each goroutine calls
// worker once, and then calls the function that it returned for its share of the indexes.
func ForWith(ctx context.Context, n int, worker func() func(i int)) error {
	workers := min(n, runtime.GOMAXPROCS(0))
	chunk := min(max(1, n/(64*max(1, workers))), 256)
	var next atomic.Int64
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			body := worker()
			for ctx.Err() == nil {
				start := int(next.Add(int64(chunk))) - chunk
				if start >= n {
					return
				}
				for i := start; i < min(n, start+chunk); i++ {
					body(i)
				}
			}
		})
	}
	running.Wait()
	return ctx.Err()
}
