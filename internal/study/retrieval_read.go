package study

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// FindCollection returns the documents, queries and judgments of a folder in BEIR's layout.
func FindCollection(folder string) (paths [3]string, err error) {
	for i, patterns := range [3][]string{{"corpus.*"}, {"queries.*"}, {"qrels/test.*", "qrels.*", "qrels/*"}} {
		var found []string
		for _, pattern := range patterns {
			if found == nil {
				found, _ = fs.Glob(os.DirFS(folder), pattern)
			}
		}
		if len(found) != 1 {
			return paths, fmt.Errorf("%s: want one file named %s, and found %d; or name the documents, queries and judgments",
				folder, strings.Join(patterns, " or "), len(found))
		}
		paths[i] = filepath.Join(folder, found[0])
	}
	return paths, nil
}

// A Splitter finds the words of a text, as an engine's analyzer does before it stems.
type Splitter struct {
	// Language is a language code. It decides how text is put in small letters: Turkish, for one, turns I into ı.
	Language string
	// StopWords are left out.
	StopWords []string
	// Enclitics drops what follows an apostrophe, so that dog's gives just dog. Without it, dog's gives dog and s.
	Enclitics bool
}

func (s Splitter) words(text string, lower cases.Caser) (words []string) {
	isPart := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) || s.Enclitics && r == '\'' }
	for w := range strings.FieldsFuncSeq(lower.String(word.Normalize(input.Unescape(text))), func(r rune) bool { return !isPart(r) }) {
		if w, _, _ = strings.Cut(strings.TrimLeft(w, "'"), "'"); w != "" && !slices.Contains(s.StopWords, w) {
			words = append(words, w)
		}
	}
	return words
}

// ReadCollection reads a test collection, and calls visit with each document's text. Like trec_eval, it keeps only the
// queries that have a judgment.
func ReadCollection(documents, queries, judgments input.File, splitter Splitter, visit func(text string) error) (*Collection, error) {
	c, numbers, lower := &Collection{}, map[string]int32{}, cases.Lower(language.Make(splitter.Language))
	split := func(text string) (words []int32) {
		for _, w := range splitter.words(text, lower) {
			n, found := numbers[w]
			if !found {
				n, w = int32(len(c.Words)), strings.Clone(w)
				numbers[w], c.Words = n, append(c.Words, w)
			}
			words = append(words, n)
		}
		return words
	}
	judged, err := input.Judgments(judgments)
	if err != nil {
		return nil, err
	}
	documentOf, queryOf := map[string]int32{}, map[string]int{}
	err = input.Documents(queries, func(q input.Document) error {
		queryOf[q.ID], c.Queries = len(c.Queries), append(c.Queries, Query{ID: q.ID, Text: q.Text, Gains: map[int32]float64{}})
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = input.Documents(documents, func(d input.Document) error {
		documentOf[d.ID], c.Documents, c.IDs = int32(len(c.Documents)), append(c.Documents, split(d.Text)), append(c.IDs, d.ID)
		return visit(d.Text)
	})
	if err != nil {
		return nil, err
	}

	var noQuery, noDocument input.Tally
	given, isJudged := map[[2]string]float64{}, map[string]bool{}
	for _, j := range judged {
		q, knownQuery := queryOf[j.Query]
		d, knownDocument := documentOf[j.Document]
		earlier, twice := given[[2]string{j.Query, j.Document}]
		switch given[[2]string{j.Query, j.Document}], isJudged[j.Query] = j.Gain, true; {
		case twice && earlier != j.Gain:
			return nil, judgments.Errorf(j.Line, "document %q was given another score for query %q before", j.Document, j.Query)
		case !knownQuery:
			noQuery.Add(j.Line)
		case twice || j.Gain <= 0:
		case knownDocument:
			c.Queries[q].Gains[d] = j.Gain
		default:
			noDocument.Add(j.Line)
			c.Queries[q].Absent = append(c.Queries[q].Absent, j.Gain)
		}
	}
	if !slices.ContainsFunc(c.Queries, func(q Query) bool { return len(q.Gains) > 0 }) {
		return nil, judgments.Errorf(cmp.Or(noQuery.First, noDocument.First), "no judgment makes a document of %s relevant to a query of %s",
			documents.Name(), queries.Name())
	}
	all := len(c.Queries)
	c.Queries = slices.DeleteFunc(c.Queries, func(q Query) bool { return !isJudged[q.ID] })
	judgments.Skip("judgments of an unknown query", noQuery)
	queries.Skip("queries without a judgment", input.Tally{Count: all - len(c.Queries)})
	for i, q := range c.Queries {
		c.Queries[i].Words = split(q.Text)
	}
	return c, nil
}
