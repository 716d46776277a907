// Command stemming times running text through wordkin's stemmer and through Snowball's, on one core and with the same
// word splitter. It also times the words that the lexicon lacks, and expansion, and shows what the stemmer keeps in memory.
//
//	go run ./bench/stemming de $DATA/de/corpus/klexikon.txt.zst
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/blevesearch/snowballstem"
	snowballEnglish "github.com/blevesearch/snowballstem/english"
	snowballGerman "github.com/blevesearch/snowballstem/german"
	snowballRussian "github.com/blevesearch/snowballstem/russian"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/english"
	"wordkin.example/wordkin/german"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/russian"
	"wordkin.example/wordkin/stemmer"
	"wordkin.example/wordkin/stemmer/de"
	"wordkin.example/wordkin/stemmer/en"
	"wordkin.example/wordkin/stemmer/ru"
)

var languages = map[string]struct {
	table    func() *stemmer.Table
	lexicon  func() *wordkin.Lexicon
	snowball func(*snowballstem.Env) bool
}{
	"en": {en.Table, english.Lexicon, snowballEnglish.Stem},
	"de": {de.Table, german.Lexicon, snowballGerman.Stem},
	"ru": {ru.Table, russian.Lexicon, snowballRussian.Stem},
}

// rounds is how often each job is timed. The fastest round counts, since other work on the machine can only slow one
// down.
const rounds = 5

func main() {
	if len(os.Args) < 3 || languages[os.Args[1]].table == nil {
		log.Fatal("usage: stemming en|de|ru TEXT...")
	}
	runtime.GOMAXPROCS(1)
	language, text := languages[os.Args[1]], ""
	for _, path := range os.Args[2:] {
		text += must(input.File{Path: path}.Text())
	}
	// Each round has a new stemmer, so that no cache has seen the text before.
	var latest *stemmer.Stemmer
	fresh := func() *stemmer.Stemmer {
		latest = must(language.table().Stemmer(stemmer.Search))
		return latest
	}
	heap := func() int {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	before := heap()
	eachWord(text, fresh().Stem)
	fmt.Printf("heap          %5.1f MB\n", float64(heap()-before)/1e6)

	words, env := eachWord(text, func(w string) string { return w }), snowballstem.NewEnv("")
	theirs := fastest(words, func() {
		eachWord(text, func(w string) string {
			env.SetCurrent(strings.ToLower(w))
			language.snowball(env)
			return env.Current()
		})
	})
	fmt.Printf("%d words\nSnowball      %5.0f ns a word\n", words, theirs)
	ours := fastest(words, func() { eachWord(text, fresh().Stem) })
	fmt.Printf("Stem          %5.0f ns a word, %.1f times as fast\n", ours, theirs/ours)
	ours = fastest(words, func() {
		for range fresh().Tokens(text) {
			continue
		}
	})
	fmt.Printf("Tokens        %5.0f ns a word, %.1f times as fast\n", ours, theirs/ours)
	unknown, key := unknownWords(text, latest), make([]byte, 0, 256)
	fmt.Printf("unknown word  %5.0f ns, over %d distinct ones\n", fastest(len(unknown), func() {
		for _, w := range unknown {
			(*table.Table)(language.table()).AppendKey(key, w, table.Search)
		}
	}), len(unknown))

	expand := func(w string) string { return must(language.lexicon().Expand(w, wordkin.LevelSearch))[0].Key }
	expand("first") // builds the index
	began := time.Now()
	words = eachWord(text[:min(len(text), 1<<18)], expand)
	fmt.Printf("expansion     %5.0f µs a word\n", float64(time.Since(began).Microseconds())/float64(words))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// fastest returns the nanoseconds that a job takes for each of its words.
func fastest(words int, job func()) float64 {
	best := time.Duration(1 << 62)
	for range rounds {
		began := time.Now()
		job()
		best = min(best, time.Since(began))
	}
	return float64(best) / float64(words)
}

func eachWord(text string, stem func(string) string) (words int) {
	for start, end := word.NextToken(text, 0); start < len(text); start, end = word.NextToken(text, end) {
		stem(text[start:end])
		words++
	}
	return words
}

func unknownWords(text string, s *stemmer.Stemmer) (unknown []string) {
	seen := map[string]bool{}
	eachWord(text, func(w string) string {
		if !seen[w] && word.IsWordLike(w) && !s.Knows(w) {
			unknown = append(unknown, w)
		}
		seen[w] = true
		return w
	})
	return unknown
}
