// Package progress reports how far a long step has come to whoever shows that, such as the command line. The step calls
// [Start] with a name such as "finding lexemes", and then [Task.Add] as it works. The listener that [WithListener] put
// in the context gets an [Update] ten times a second. Since the listener travels in the context, no function needs a
// parameter for progress.
package progress

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// An Update says how far a stage has come.
type Update struct {
	Stage string
	// Done and Total are in the stage's own unit. Total is 0 if it is unknown.
	Done, Total int64
	Finished    bool
}

type listenerKey struct{}

// WithListener returns a context whose tasks report to listen, one call at a time.
func WithListener(ctx context.Context, listen func(Update)) context.Context {
	var oneAtATime sync.Mutex
	return context.WithValue(ctx, listenerKey{}, func(u Update) {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		listen(u)
	})
}

// A Task is one stage of work. Goroutines may share it.
type Task struct {
	done   atomic.Int64
	finish func()
}

// Start announces a stage, whose total may be 0 if it is unknown. The caller must call Finish.
func Start(ctx context.Context, stage string, total int64) *Task {
	task := &Task{finish: func() {}}
	listen, ok := ctx.Value(listenerKey{}).(func(Update))
	if !ok {
		return task
	}
	listen(Update{Stage: stage, Total: total})
	stop := make(chan struct{})
	var reporting sync.WaitGroup
	reporting.Go(func() {
		ticker := time.NewTicker(100 * time.Millisecond)
		defer ticker.Stop()
		for finished := false; !finished; {
			select {
			case <-ticker.C:
			case <-stop:
				finished = true
			}
			listen(Update{stage, task.done.Load(), total, finished})
		}
	})
	task.finish = sync.OnceFunc(func() {
		close(stop)
		reporting.Wait()
	})
	return task
}

// Add records n more units of work done.
func (t *Task) Add(n int) { t.done.Add(int64(n)) }

// Finish ends the stage. Further calls do nothing.
func (t *Task) Finish() { t.finish() }
