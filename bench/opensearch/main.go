// Command opensearch checks that search is as good through a real OpenSearch as it is with the library. It sets the
// server up by the steps that wordkin prints and no others, and compares its rankings with those from the same lexicon in
// memory.
//
//	go build -o wordkin ./cmd/wordkin
//	go run ./bench/opensearch -wordkin ./wordkin $DATA/retrieval/*
//
// Run it in the repository's root, once .ci/run has installed OpenSearch. It starts a server on loopback. Each folder is
// a collection in BEIR's layout, whose name starts with its language's code and a hyphen.
//
// The figures are nDCG@10. The columns "stem" and "expand" are measured in memory, without and with query expansion.
// "printed" is the server with wordkin's set-up, and "gap" is the difference. "keyed" is the server when the words are
// split and keyed beforehand. It shows how much of a gap comes from the server's BM25, which rounds the lengths of
// documents.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"wordkin.example/wordkin/internal/format/search/server"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/study"
)

var (
	program = flag.String("wordkin", "wordkin", "the command to measure")
	builtIn = flag.Bool("lang", false, "build with --lang, as is always done for English")
	parts   = flag.Bool("parts", false, "export with --parts")
)

// Each query is run in two ways: as it was typed, and expanded. The last constant counts them.
const (
	plain = iota
	expanded
	ways
)

func main() {
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: opensearch [-wordkin COMMAND] [-lang] [-parts] COLLECTION...")
	}
	running, err := server.StartOpenSearch("scripts")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| collection | stem | keyed | printed | gap | expand | keyed | printed | gap | stemmer | MB | export, s | new index, s |")
	fmt.Println(strings.Repeat("|---", 13) + "|")
	for i := 0; i < flag.NArg() && err == nil; i++ {
		if err = measure(index{running}, flag.Arg(i)); err != nil {
			err = fmt.Errorf("%s: %w", flag.Arg(i), err)
		}
	}
	if running.Stop(); err != nil {
		log.Fatal(err)
	}
}

func measure(index index, folder string) error {
	name := filepath.Base(folder)
	code, _, _ := strings.Cut(name, "-")
	paths, err := study.FindCollection(folder)
	if err != nil {
		return err
	}
	// The search in memory drops no stop words, so the export is told to keep them too.
	var documents []string
	splitter := study.Splitter{Language: code, Enclitics: lang.Of(code).Enclitics}
	collection, err := study.ReadCollection(input.File{Path: paths[0]}, input.File{Path: paths[1]}, input.File{Path: paths[2]}, splitter,
		func(text string) error { documents = append(documents, text); return nil })
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "wordkin-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	lexicon := filepath.Join(scratch, "site.wk")
	build := []string{"build", "-q", paths[0], "--field", "text", "-o", lexicon}
	if code == "en" || *builtIn { // the others are measured from their documents alone
		build = append(build, "--lang", code)
	}
	if _, _, err := run(nil, build...); err != nil {
		return err
	}
	memory, keyed, err := baselines(collection, lexicon, index)
	if err != nil {
		return err
	}

	began := time.Now()
	files, err := export(lexicon, filepath.Join(scratch, filepath.Base(scratch)+".txt"))
	if err != nil {
		return err
	}
	exporting := time.Since(began)
	var table []byte
	for written, place := range files.Files {
		if table, err = os.ReadFile(written); err != nil {
			return err
		}
		place = filepath.Join(index.Config(), place)
		defer os.Remove(place)
		if err := os.WriteFile(place, table, 0o644); err != nil {
			return err
		}
	}
	began = time.Now()
	analyzer := "wordkin"
	if *parts {
		analyzer = "wordkin_parts"
	}
	if err := index.create(files.Index, analyzer); err != nil {
		return err
	}
	defer index.remove()
	creating := time.Since(began)
	if err := index.add(documents); err != nil {
		return err
	}

	bodies, err := requests(collection, lexicon)
	if err != nil {
		return err
	}
	printed, err := index.judge(collection.Queries, bodies)
	if err != nil {
		return err
	}
	fmt.Printf("| %s ", name)
	for way := range ways {
		fmt.Printf("| %.2f | %.2f | %.2f | %+.2f ", memory[way], keyed[way], printed[way], printed[way]-memory[way])
	}
	fmt.Printf("| %s | %.1f | %.0f | %.0f |\n", files.Stemmer, float64(len(table))/1e6, exporting.Seconds(), creating.Seconds())
	return nil
}

func run(stdin io.Reader, arguments ...string) (stdout, stderr []byte, err error) {
	var complaints bytes.Buffer
	command := exec.Command(*program, arguments...)
	command.Stdin, command.Stderr = stdin, &complaints
	if stdout, err = command.Output(); err != nil {
		err = fmt.Errorf("%s: %w: %s", command, err, &complaints)
	}
	return stdout, complaints.Bytes(), err
}

// A setup is the report that wordkin export prints with --format json.
type setup struct {
	Index   json.RawMessage
	Stemmer string
	Files   map[string]string
}

func export(lexicon, file string) (s setup, err error) {
	arguments := []string{"export", "-l", lexicon, "--to", "opensearch", "--format", "json", "-o", file, "--keep-stop-words"}
	if *parts {
		arguments = append(arguments, "--parts")
	}
	_, report, err := run(nil, arguments...)
	if err != nil {
		return s, err
	}
	return s, json.Unmarshal(report, &s)
}

// requests returns two request bodies for each query: a plain match query, and the one that wordkin expand prints.
func requests(c *study.Collection, lexicon string) (bodies [ways][]string, err error) {
	var lines strings.Builder
	for _, q := range c.Queries {
		text, _ := json.Marshal(q.Text) // a string always marshals
		bodies[plain] = append(bodies[plain], `{"query":{"match":{"text":`+string(text)+`}}}`)
		lines.WriteString(strings.Join(strings.Fields(q.Text), " ") + "\n")
	}
	printed, _, err := run(strings.NewReader(lines.String()), "expand", "-l", lexicon, "--to", "opensearch")
	bodies[expanded] = strings.Split(strings.TrimSpace(string(printed)), "\n")
	return bodies, err
}
