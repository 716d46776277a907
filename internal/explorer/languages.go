package explorer

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"wordkin.example/wordkin"
)

// A Language is another lexicon, with files of its own. It is opened when first asked for.
type Language struct {
	Code string `json:"code"`
	Name string `json:"name"`

	Open func() (*wordkin.Lexicon, Options, error) `json:"-"`
}

// codeOf returns a language's code: fr for FR, fra, fr-CA or French. A name that fits none of the languages is returned
// unchanged.
func codeOf(name string, languages []Language) string {
	base, _, _ := language.Make(name).Raw()
	for _, l := range languages {
		if l.Code == base.String() || strings.EqualFold(l.Name, name) {
			return l.Code
		}
	}
	return name
}

// byLanguage passes each API request to the explorer of the language that its lang parameter names, or to first if it
// names none. The server keeps no current language, so two tabs can show different ones, and a label cannot go to the
// wrong language's file.
func byLanguage(ctx context.Context, first http.Handler, options Options) http.HandlerFunc {
	var opening sync.Mutex
	opened := map[string]http.Handler{options.Language: first}
	open := func(code string) (http.Handler, error) {
		opening.Lock()
		defer opening.Unlock()
		for _, l := range options.Languages {
			if l.Code == code && opened[code] == nil {
				lexicon, own, err := l.Open()
				if err != nil {
					return nil, err
				}
				own.Languages, own.Language = options.Languages, code
				if opened[code], err = newRoutes(ctx, lexicon, own); err != nil {
					return nil, err
				}
			}
		}
		if opened[code] == nil {
			return nil, failf(http.StatusNotFound, "this explorer has no language %q", code)
		}
		return opened[code], nil
	}
	return func(w http.ResponseWriter, r *http.Request) {
		code := codeOf(r.URL.Query().Get("lang"), options.Languages)
		if code == "" || !strings.HasPrefix(r.URL.Path, "/api/") {
			first.ServeHTTP(w, r)
		} else if routes, err := open(code); err != nil {
			writeError(w, err)
		} else {
			routes.ServeHTTP(w, r)
		}
	}
}
