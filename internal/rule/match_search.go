package rule

import (
	"context"
	"slices"
	"sync"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A match is a pair of entries that a rule allows.
type match struct {
	base, derived word.ID
	rule          int32
	// odds are the odds that the match is the word's true derivation. Until findings.weighed has run, this is only the
	// factor for letter case.
	odds float32
}

// findings are the matches by derived word, and the counts to weigh them by.
type findings struct {
	matches [][]match
	tallies []tallies // by rule
}

// decoySample is about how many words are also analysed against decoys.
const decoySample = 30_000

// A searcher looks up the bases that rules suggest in a vocabulary.
type searcher struct {
	words    *word.Vocabulary
	analyser *Analyser
	spelled  map[string]span
	decoys   decoys
	// cased and capitalNouns are as caseHabits returns them.
	cased, capitalNouns bool
}

// A span is the entries that share a spelling, letter case aside.
type span struct{ first, end word.ID }

// search runs the rules backwards from every word, and keeps the bases that are entries. It also counts how often each
// rule finds a base, and how often a decoy, which match_chance.go turns into odds.
func search(ctx context.Context, words *word.Vocabulary, rules []Rule) (*findings, error) {
	task := progress.Start(ctx, "applying rules", int64(words.Len()))
	defer task.Finish()
	s := searcher{words: words, analyser: NewAnalyser(rules), spelled: make(map[string]span, words.Len())}
	var spellings []string
	for id, e := range words.Entries() {
		key := word.Fold(e.Lemma)
		if n := len(spellings); n == 0 || spellings[n-1] != key {
			spellings, s.spelled[key] = append(spellings, key), span{first: word.ID(id)}
		}
		s.spelled[key] = span{s.spelled[key].first, word.ID(id + 1)}
	}
	s.cased, s.capitalNouns = caseHabits(words)
	s.decoys = newDecoys(spellings)

	found := &findings{make([][]match, words.Len()), make([]tallies, len(rules))}
	var counted [][]tallies
	var adding sync.Mutex
	err := work.ForWith(ctx, len(spellings), func() func(int) {
		own := make([]tallies, len(rules))
		adding.Lock()
		defer adding.Unlock()
		counted = append(counted, own)
		return func(i int) {
			task.Add(s.analyse(spellings[i], i%(1+len(spellings)/decoySample) == 0, found.matches, own))
		}
	})
	for _, own := range counted {
		for r := range own {
			found.tallies[r].add(&own[r])
		}
	}
	return found, err
}

// analyse finds the matches of all the entries with one spelling, and adds to the rules' counts. sampled says to try
// decoys too. It returns the number of those entries, for the progress report.
func (s *searcher) analyse(spelling string, sampled bool, matches [][]match, counts []tallies) int {
	tried := s.analyser.Shapes(spelling)
	genuine := s.analyser.Analyse(spelling, func(base string) bool { return s.spelled[base].end > 0 })
	var decoyed []Candidate
	if sampled {
		decoyed = s.analyser.Analyse(spelling, func(base string) bool { return s.spelled[s.decoys.of(base)].end > 0 })
		for i := range decoyed {
			decoyed[i].Base = s.decoys.of(decoyed[i].Base)
		}
	}
	length := lengthClass(spelling)
	entries := s.spelled[spelling]
	for id := entries.first; id < entries.end; id++ {
		last := -1
		for _, c := range tried {
			if c.Rule != last && s.caseFactor(c, word.Entry{}, s.words.Entry(id)) == 1 {
				last = c.Rule
				if counts[last][length].tried++; sampled {
					counts[last][length].sampled++
				}
			}
		}
		matches[id] = s.match(genuine, id)
		eachRuleOnce(matches[id], func(r int32) { counts[r][length].hits++ })
		eachRuleOnce(s.match(decoyed, id), func(r int32) { counts[r][length].decoyHits++ })
	}
	return int(entries.end - entries.first)
}

// eachRuleOnce visits the rules that made a match in the expected letter case.
func eachRuleOnce(matches []match, visit func(rule int32)) {
	last := int32(-1)
	for _, m := range matches {
		if m.rule != last && m.odds == 1 {
			last = m.rule
			visit(last)
		}
	}
}

// match turns the candidates' bases, which are only spellings, into entries. If a spelling has several entries, it
// keeps those whose letter case suits the rule best. A match with the factor wrongCase stays only if the word has no
// match in the expected case.
func (s *searcher) match(candidates []Candidate, derived word.ID) []match {
	var matches []match
	for _, c := range candidates {
		if utf8.RuneCountInString(c.Base) < 2 {
			continue
		}
		start, best := len(matches), float32(0)
		for id, end := s.spelled[c.Base].first, s.spelled[c.Base].end; id < end; id++ {
			factor := s.caseFactor(c, s.words.Entry(id), s.words.Entry(derived))
			if id == derived || factor == 0 || factor < best || factor < 1 && s.spelled[c.Base] == s.spelled[word.Fold(s.words.Lemma(derived))] {
				continue
			}
			if factor > best {
				matches, best = matches[:start], factor
			}
			matches = append(matches, match{base: id, derived: derived, rule: int32(c.Rule), odds: factor})
		}
	}
	if slices.ContainsFunc(matches, func(m match) bool { return m.odds == 1 }) {
		return slices.DeleteFunc(matches, func(m match) bool { return m.odds == wrongCase })
	}
	return matches
}

func cutFirst(s string) (first rune, rest string) {
	first, size := utf8.DecodeRuneInString(s)
	return first, s[size:]
}
