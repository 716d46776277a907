// Package explorer serves a lexicon to a browser. It takes a lexicon and returns an HTTP handler, which serves the page
// in web/ and the JSON API that the page calls. For example, GET /api/family?word=govern asks package wordkin for the
// family of govern, and answers with its trees as JSON. docs/explorer.md describes the API.
//
// The labels and corrections that the user makes on the page go to files of their own. The lexicon file is never
// changed.
//
// Requests read a snapshot, which is the lexicon with the user's corrections applied. A new correction makes a new
// snapshot and swaps it in, so no reader waits for a writer.
package explorer

import (
	"cmp"
	"context"
	"embed"
	"net/http"
	"path"
	"sync"
	"sync/atomic"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/study"
)

// Options say what the page calls the lexicon, and where the user's work goes.
type Options struct {
	Name string
	// Source and Corrected go into the `wordkin correct` command that the page shows. Source holds the flags that name the
	// lexicon, such as -l de.wk, and Corrected is the file that the command writes.
	Source    []string
	Corrected string
	Files     Files
	// Key, if set, must come with every request. Without one, only requests
	// that name a loopback host are answered.
	Key string
	// Languages are the lexicons that the page can switch between, if any. Language is the code of this one.
	Languages []Language
	Language  string
}

// Files are the paths that the explorer writes, each when first needed.
type Files struct {
	Labels      string `json:"labels"`
	Corrections string `json:"corrections"`
	Model       string `json:"model"`
}

// An explorer answers the requests for one lexicon. The field built holds that lexicon as its file has it, and current
// holds it with the user's corrections.
type explorer struct {
	Options
	built       *wordkin.Lexicon
	index       *index
	labels      study.Labels
	corrections study.Corrections

	current      atomic.Pointer[snapshot]
	correcting   sync.Mutex
	trainer      trainer
	reservations reservations
	// measuring lets only one request at a time use the similarity metrics, so that other requests stay quick.
	measuring chan struct{}
}

// A snapshot is the lexicon under one set of corrections. Its functions give what is slow to work out from the lexicon:
// each does its work on the first call, and keeps the result.
type snapshot struct {
	*wordkin.Lexicon
	data           *lexicon.Lexicon
	similarity     *wordkin.Similarity
	summary        func() wordkin.Summary
	rules          func() *ruleTable
	uncertain      func() []int32
	forest         func() family.Forest
	accented       func() map[string]string
	spellingsByKey func() (map[string][]string, error)
	unmet          func() ([]wordkin.Unmet, error)
	affixes        func() ([]wordkin.Affix, error)
	figures        func() ([]wordkin.WordFigures, error)
}

func newSnapshot(l *wordkin.Lexicon) *snapshot {
	data := (*query.Lexicon)(l).Data()
	return &snapshot{
		Lexicon: l, data: data,
		similarity:     l.Similarity(wordkin.SimilarityOptions{Seed: 1}),
		summary:        sync.OnceValue(l.Summary),
		rules:          sync.OnceValue(func() *ruleTable { return newRuleTable(l.Rules(), data) }),
		uncertain:      sync.OnceValue(func() []int32 { return byUncertainty(data) }),
		forest:         sync.OnceValue(func() family.Forest { return family.SplitterOf(data).Forest(data.Threshold()) }),
		accented:       sync.OnceValue(func() map[string]string { return accentedSpellings(data) }),
		spellingsByKey: sync.OnceValues(func() (map[string][]string, error) { return spellingsByKey(l) }),
		unmet:          sync.OnceValues(l.Unmet),
		// All requests share these results, so the work must not be cancelled with the request that happened to start it.
		affixes: sync.OnceValues(func() ([]wordkin.Affix, error) { return l.Affixes(context.Background()) }),
		figures: sync.OnceValues(func() ([]wordkin.WordFigures, error) { return l.WordFigures(context.Background()) }),
	}
}

// New returns the explorer of a lexicon. It refuses label and correction files
// that it could not safely add to.
func New(ctx context.Context, lexicon *wordkin.Lexicon, options Options) (http.Handler, error) {
	first, err := newRoutes(ctx, lexicon, options)
	if err != nil {
		return nil, err
	}
	return guard(byLanguage(ctx, first, options), options.Key), nil
}

func newRoutes(ctx context.Context, lexicon *wordkin.Lexicon, options Options) (http.Handler, error) {
	built, err := family.StoredCorrections(lexicon.Corrections())
	if err != nil {
		return nil, err
	}
	e := &explorer{
		Options: options, built: lexicon, measuring: make(chan struct{}, 1), reservations: reservations{byReviewer: map[string]reservation{}},
		labels:      study.Labels{Path: options.Files.Labels},
		corrections: study.Corrections{Path: options.Files.Corrections, Built: built},
	}
	if err := cmp.Or(e.labels.Check(), checkModelPath(options.Files.Model)); err != nil {
		return nil, err
	}
	e.current.Store(newSnapshot(lexicon))
	if _, err := e.applyCorrections(ctx); err != nil {
		return nil, err
	}
	e.index = newIndex(e.current.Load().data.Vocabulary)
	// The stemmer's table and the forest are made on first use. We make them now, so that the user's first keystroke is not slow.
	e.current.Load().forest()
	if _, err := e.current.Load().Stemmer(wordkin.LevelLemma); err != nil {
		return nil, err
	}
	return e.routes(), nil
}

//go:embed web/*.html web/*.svg web/css web/js
var web embed.FS

// views are the paths that the page draws; see web/js/main.js.
var views = []string{
	"{$}", "search", "family", "forms", "neighbours", "pair", "rules", "rule", "affixes", "affix", "review", "corrections",
}

func (e *explorer) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /api/lexicon":        answer(e.lexicon),
		"GET /api/summary":        answer(e.summary),
		"GET /api/search":         answer(e.search),
		"GET /api/family":         answer(e.family),
		"GET /api/word":           answer(e.word),
		"GET /api/expand":         answer(e.expand),
		"GET /api/affixes":        answer(e.affixes),
		"GET /api/affix":          answer(e.affix),
		"GET /api/neighbours":     answer(e.neighbours),
		"GET /api/pair":           answer(e.pair),
		"GET /api/compare":        answer(e.compare),
		"GET /api/rules":          answer(e.rules),
		"GET /api/rule":           answer(e.rule),
		"GET /api/review":         answer(e.review),
		"GET /api/labels":         answer(e.listLabels),
		"POST /api/labels":        answer(e.addLabel),
		"DELETE /api/labels":      answer(e.removeLabel),
		"GET /api/corrections":    answer(e.listCorrections),
		"POST /api/corrections":   answer(e.addCorrection),
		"DELETE /api/corrections": answer(e.removeCorrection),
		"GET /api/training":       answer(e.listRuns),
		"POST /api/training":      answer(e.train),
		"POST /api/model":         answer(e.saveModel),
	} {
		mux.Handle(pattern, handler)
	}
	for _, view := range views {
		mux.HandleFunc("GET /"+view, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, web, "web/index.html") })
	}
	mux.Handle("GET /web/", assets())
	return mux
}

func assets() http.HandlerFunc {
	files := http.FileServerFS(web)
	// We set the content types ourselves. On Windows, Go takes them from the registry, which may have wrong ones, and our
	// nosniff header would then make the browser refuse the files.
	types := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
	return func(w http.ResponseWriter, r *http.Request) {
		kind, known := types[path.Ext(r.URL.Path)]
		if !known {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", kind)
		files.ServeHTTP(w, r)
	}
}
