//go:build unix

// Command counting times how long wordkin takes to read a folder of zstd text, and to count its words and their contexts.
// For comparison it times a vectorised version in numpy and scipy (peer.py), and decompressing the text alone.
//
//	go run ./bench/counting $DATA/de/corpus
//
// The peer needs Python with numpy, scipy, pandas and zstandard.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"time"

	"wordkin.example/wordkin/bench/internal/meter"
	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/progress"
)

//go:embed peer.py
var peer string

func main() {
	python := flag.String("python", "python3", "the interpreter for the peer")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: counting [-python PATH] FOLDER")
	}
	if err := compare(flag.Arg(0), *python); err != nil {
		log.Fatal(err)
	}
}

func compare(folder, python string) error {
	var began time.Time
	var stage string
	ctx := progress.WithListener(context.Background(), func(u progress.Update) {
		if u.Stage != stage {
			began, stage = time.Now(), u.Stage
		}
		if u.Finished {
			fmt.Printf("  %-30s %6.1f s\n", stage, time.Since(began).Seconds())
		}
	})
	var text *corpus.Text
	var counts *corpus.Counts
	ours, err := meter.Call(func() (err error) {
		if text, err = corpus.Read(ctx, []string{folder}, corpus.Options{}); err != nil {
			return err
		}
		defer text.Close()
		counts, err = text.Count(ctx, text.AsLemmas())
		return err
	})
	if err != nil {
		return err
	}
	show("wordkin", ours, fmt.Sprintf("%5d MB  %d tokens, %d entries, %d cells",
		ours.PeakBytes/1e6, text.Tokens, counts.Vocabulary.Len(), len(counts.Values)))

	floor, err := meter.Floor(folder)
	if err != nil {
		return err
	}
	show("decompressing alone", floor, "")

	var sizes strings.Builder
	cmd := exec.Command(python, "-c", peer, folder)
	cmd.Stdout, cmd.Stderr = &sizes, os.Stderr
	theirs, err := meter.Run(cmd)
	if err != nil {
		return err
	}
	show("numpy and scipy", theirs, fmt.Sprintf("%5d MB  %s", theirs.PeakBytes/1e6, strings.TrimSpace(sizes.String())))
	fmt.Printf("wordkin is %.1f times as fast\n", theirs.Wall.Seconds()/ours.Wall.Seconds())
	return nil
}

func show(name string, cost meter.Cost, rest string) {
	fmt.Printf("%-32s %6.1f s  %6.1f s CPU  %s\n", name, cost.Wall.Seconds(), cost.CPU.Seconds(), rest)
}
