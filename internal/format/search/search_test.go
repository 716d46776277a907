package search

import (
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/word"
)

// A fake is a lexicon's words, and its stemmer.
type fake struct {
	words []Word
	parts map[string][]string
}

// stemmerOf takes groups such as "Haus Häuser ~häusern", the commonest first. A group starts with its key. A predicted
// form has ~ before it, and the key of a compound's part has +. An underscore stands for a space.
func stemmerOf(groups ...string) fake {
	f := fake{parts: map[string][]string{}}
	for rank, group := range groups {
		spellings := strings.Fields(group)
		for i, w := range spellings {
			spellings[i] = strings.ReplaceAll(w, "_", " ")
			if w, key := spellings[i], spellings[0]; w[0] == '+' {
				f.parts[key] = append(f.parts[key], w[1:])
			} else {
				f.words = append(f.words, Word{strings.TrimPrefix(w, "~"), key, 1 / float32(1+rank) / float32(len(spellings)), w[0] == '~'})
			}
		}
	}
	return f
}

func (f fake) find(w string) int {
	return slices.IndexFunc(f.words, func(known Word) bool { return word.Fold(known.Spelling) == word.Fold(w) })
}

func (f fake) Stem(w string) string {
	if i := f.find(w); i >= 0 {
		return f.words[i].Key
	}
	return strings.ToLower(w)
}

func (f fake) Knows(w string) bool     { return f.find(w) >= 0 }
func (f fake) Parts(w string) []string { return f.parts[f.Stem(w)] }

func (f fake) setup(file, code string, options Options) Setup {
	analyzer, orthography := NewAnalyzer(f.words, f, code, lang.Clitics(code)), lang.Of(code).Orthography
	analyzer.DropEndings(orthography.Marks, orthography.Endings)
	return Setup{file, analyzer, options}
}

func tableOf(t *testing.T, engine Engine, f fake, options Options) *Table {
	t.Helper()
	table, err := NewTable(t.Context(), engine, f.setup("", "", options), f.words, f)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func textOf(t *testing.T, table *Table) string {
	t.Helper()
	var text strings.Builder
	if err := table.Write(&text); err != nil || text.Len() != table.Bytes {
		t.Fatalf("wrote %d bytes of %d: %v", text.Len(), table.Bytes, err)
	}
	return text.String()
}

// expanding gives a word its key, and that key's kin.
func expanding(stemmer Stemmer, kin map[string][]Term) Expand {
	return func(w string) ([]Term, error) {
		key := stemmer.Stem(w)
		return append([]Term{{key, 1}}, kin[key]...), nil
	}
}
