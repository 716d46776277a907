package explorer_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/explorer"
	"wordkin.example/wordkin/internal/query"
)

// BenchmarkEightClients measures how quickly the explorer answers on loopback, with 280,000
// words of Debian's wngerman, beside the floor: a server that does nothing but answer.
func BenchmarkEightClients(b *testing.B) {
	const clients, requests = 8, 500
	folder := b.TempDir()
	path, err := buildLexicon(b.Context(), "/usr/share/dict/ngerman", folder)
	opened, openErr := query.Open(path)
	if err := cmp.Or(err, openErr); err != nil {
		b.Fatal(err)
	}
	handler, err := explorer.New(b.Context(), (*wordkin.Lexicon)(opened), explorer.Options{Files: explorer.Files{
		Labels: filepath.Join(folder, "labels"), Corrections: filepath.Join(folder, "corrections"), Model: filepath.Join(folder, "model"),
	}})
	if err != nil {
		b.Fatal(err)
	}
	random, load := rand.New(rand.NewPCG(1, 7)), make([][]request, clients)
	for i := range load {
		load[i] = drawRequests(opened.Data(), random, requests)
	}
	for b.Loop() {
		times, err := measure(b.Context(), handler, load)
		empty := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") })
		floor, floorErr := measure(b.Context(), empty, load)
		if err := cmp.Or(err, floorErr); err != nil {
			b.Fatal(err)
		}
		times["floor"] = floor[all]
		for kind, taken := range times {
			slices.Sort(taken)
			b.ReportMetric(1000*taken[len(taken)*99/100].Seconds(), strings.ReplaceAll(kind, " ", "-")+"-p99-ms")
		}
	}
}

const all = "all"

// measure returns the time of each request, from sending it to the answer's last byte, by kind.
func measure(ctx context.Context, handler http.Handler, load [][]request) (map[string][]time.Duration, error) {
	endpoint, err := explorer.Listen("127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() { _ = endpoint.Serve(ctx, handler) }() // the clients report a failure

	taken := make([][]time.Duration, len(load))
	var clients errgroup.Group
	for i, requests := range load {
		clients.Go(func() error {
			client := &http.Client{Transport: &http.Transport{}, Timeout: time.Minute}
			for _, r := range requests {
				start := time.Now()
				if err := fetch(client, endpoint.URL()+r.path); err != nil {
					return err
				}
				taken[i] = append(taken[i], time.Since(start))
			}
			return nil
		})
	}
	err = clients.Wait()
	times := map[string][]time.Duration{}
	for i := range taken {
		for n, t := range taken[i] {
			kind := load[i][n].kind
			times[kind], times[all] = append(times[kind], t), append(times[all], t)
		}
	}
	return times, err
}

func fetch(client *http.Client, url string) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
