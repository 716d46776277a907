package stemmer

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A Token is the word text[Start:End], and its key.
type Token struct {
	Start, End int
	Key        string
}

// Tokens yields the words and numbers of running text, split by the Unicode rules. A word that the lexicon's
// corrections name, such as C# or e-mail, stays whole, and so does one with a gender sign, such as Lehrer*innen.
func (s *Stemmer) Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var places [batchSize][2]int
		var keys [batchSize]string
		for start, end := s.nextToken(text, 0); start < len(text); {
			n := 0
			for ; n < batchSize && start < len(text); start, end = s.nextToken(text, end) {
				places[n], keys[n] = [2]int{start, end}, text[start:end]
				n++
			}
			s.StemAll(keys[:n])
			for i, key := range keys[:n] {
				if !yield(Token{places[i][0], places[i][1], key}) {
					return
				}
			}
		}
	}
}

// nextToken is like word.NextToken, but does not cut up a term such as C#, or a word with a marked ending such as
// Lehrer*innen.
func (s *Stemmer) nextToken(text string, from int) (start, end int) {
	if start, end = word.NextToken(text, from); len(s.terms) > 0 {
		start, end = s.terms.widen(text, from, start, end)
	}
	if end+1 < len(text) && text[end] > ' ' && text[end+1] > ' ' {
		end += s.table.Orthography.MarkedEnding(text[end:])
	}
	return start, end
}

// terms are the words that must stay whole although the Unicode rules would cut them up, such as C#, .NET and e-mail.
// Each is listed under its first token without letter case (c, net and e), and each list has the longest term first.
type terms map[string][]term

type term struct {
	text string
	lead int // the bytes before its first token
}

func newTerms(list []string) terms {
	all := terms{}
	for _, text := range slices.SortedStableFunc(slices.Values(list), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		start, end := word.NextToken(text, 0)
		first := word.Fold(text[start:end])
		all[first] = append(all[first], term{text, start})
	}
	return all
}

// widen returns the bounds of the longest term whose first token is text[start:end], or those of the token if there is
// no such term. The term must not start before from, where the previous token ended.
func (t terms) widen(text string, from, start, end int) (int, int) {
	var buffer [96]byte
	for _, candidate := range t[string(word.AppendFolded(buffer[:0], text[start:end]))] {
		first := start - candidate.lead
		last := first + len(candidate.text)
		if first < from || last < end || last > len(text) || !strings.EqualFold(text[first:last], candidate.text) {
			continue
		}
		// It must not end inside a word: e-mail is no part of e-mailer.
		next, nextEnd := start, end
		for nextEnd <= last && next < len(text) {
			next, nextEnd = word.NextToken(text, nextEnd)
		}
		if next >= last {
			return first, last
		}
	}
	return start, end
}
