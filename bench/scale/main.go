//go:build unix

// Command scale times a whole wordkin build on a generated corpus of any size,
// and prints each stage, the peak memory, and the time to decompress it alone.
//
//	go run ./bench/scale -tokens 880M -memory 4G
//
// The corpus is first written to zstd files in a temporary folder, at about 3
// bytes a token, which is not timed. With -corpus, a real one is used instead.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/zstd"

	"wordkin.example/wordkin/bench/internal/meter"
	"wordkin.example/wordkin/internal/work"
)

func main() {
	size := flag.String("tokens", "38M", "how many tokens to generate")
	memory := flag.String("memory", "4G", "the build's --memory")
	folder := flag.String("corpus", "", "a folder to build from, in place of a generated corpus")
	flag.Parse()
	tokens, unit, err := humanize.ParseSI(*size)
	if err != nil || unit != "" {
		log.Fatalf("-tokens %s: want a number such as 200k or 38M", *size)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err = run(ctx, *folder, int(tokens), append([]string{"--memory", *memory}, flag.Args()...))
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folder string, tokens int, flags []string) error {
	scratch, err := os.MkdirTemp("", "wordkin-scale")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "wordkin")
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "wordkin.example/wordkin/cmd/wordkin").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	if folder == "" {
		folder = filepath.Join(scratch, "corpus")
		if err := generate(ctx, folder, tokens); err != nil {
			return err
		}
	}

	var stages, summary bytes.Buffer
	build := exec.CommandContext(ctx, binary, append([]string{"build", folder, "-o", filepath.Join(scratch, "out.wk")}, flags...)...)
	build.Stdout, build.Stderr = &summary, &stages
	cost, err := meter.Run(build)
	if err != nil {
		return fmt.Errorf("%w: %s", err, &stages)
	}
	floor, err := meter.Floor(folder)
	if err != nil {
		return err
	}
	fmt.Println(string(bytes.SplitN(summary.Bytes(), []byte("\n\n"), 2)[0]))
	printStages(stages.String(), cost.Wall.Seconds())
	fmt.Printf("%-36s %6.1f s  %6.1f s CPU  %d MB at the peak\n", "whole build", cost.Wall.Seconds(), cost.CPU.Seconds(), cost.PeakBytes/1e6)
	fmt.Printf("%-36s %6.1f s  %6.1f s CPU\n", "decompressing alone", floor.Wall.Seconds(), floor.CPU.Seconds())
	return nil
}

var stageLine = regexp.MustCompile(`(?m)^\[ *([\d.]+)s\] (.*)$`)

// printStages gives each stage in the build's log the time until the next one starts.
func printStages(log string, total float64) {
	stages, start := stageLine.FindAllStringSubmatch(log, -1), 0.0
	for i, stage := range stages {
		end := total
		if i+1 < len(stages) {
			end, _ = strconv.ParseFloat(stages[i+1][1], 64)
		}
		fmt.Printf("  %-34s %6.1f s\n", stage[2], end-start)
		start = end
	}
}

func generate(ctx context.Context, folder string, tokens int) error {
	const shardTokens = 10_000_000
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	failures := make([]error, (tokens+shardTokens-1)/shardTokens)
	err := work.For(ctx, len(failures), func(shard int) {
		path := filepath.Join(folder, fmt.Sprintf("%04d.txt.zst", shard))
		failures[shard] = writeShard(path, uint64(shard), min(shardTokens, tokens-shard*shardTokens))
	})
	return errors.Join(append(failures, err)...)
}

func writeShard(path string, seed uint64, tokens int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, err := zstd.NewWriter(file, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return errors.Join(err, file.Close())
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var sentence []byte
	for tokens > 0 && err == nil {
		n := min(tokens, 5+random.IntN(30))
		sentence, tokens = appendSentence(sentence[:0], random, n), tokens-n
		_, err = out.Write(sentence)
	}
	return errors.Join(err, out.Close(), file.Close())
}
