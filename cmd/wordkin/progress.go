package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"wordkin.example/wordkin/internal/progress"
)

// showProgress returns a listener that shows progress on standard error. On a terminal it draws a bar, and in a log it
// writes one line for each stage. It shows nothing in the first half second, so quick commands stay silent.
func showProgress() func(progress.Update) {
	const moment = 500 * time.Millisecond
	began, terminal := time.Now(), isTerminal(os.Stderr)
	var stage string
	var bar *progressbar.ProgressBar
	return func(u progress.Update) {
		if time.Since(began) < moment {
			return
		}
		if !terminal {
			if u.Stage != stage {
				fmt.Fprintf(os.Stderr, "[%5.1fs] %s\n", time.Since(began).Seconds(), u.Stage)
			}
			stage = u.Stage
			return
		}
		if bar == nil || u.Stage != stage {
			total := u.Total
			if total == 0 {
				total = -1 // a spinner
			}
			stage, bar = u.Stage, progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription(u.Stage), progressbar.OptionSetSpinnerChangeInterval(0))
		}
		_ = bar.Set64(u.Done)
		if u.Finished {
			_ = bar.Clear()
			bar = nil
		}
	}
}
