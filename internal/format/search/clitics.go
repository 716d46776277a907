package search

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// findClitics returns those that stand before an apostrophe and after one, without it. A clitic
// is what several words can lose and keep their key, as most that have it do; or it is on a language's
// list, and a word shows it. A build counts c'est as est, so the list that fits best is taken whole.
func findClitics(words []Word, stemmer Stemmer, declared bool, lists [][]string) (before, after []string) {
	const leastHosts = 3
	seen, hosts := countClitics(words, stemmer)
	clitics := map[string]bool{}
	for clitic, n := range hosts {
		if n >= leastHosts && 2*n >= seen[clitic] {
			clitics[clitic] = true
		}
	}
	var best []string
	most := -1
	for _, list := range lists {
		shown := 0
		for _, clitic := range list {
			if seen[clitic] > 0 {
				clitics[clitic], shown = true, shown+1
			}
		}
		if shown > most && (declared || 3*shown >= len(list)) {
			best, most = list, shown
		}
	}
	for _, clitic := range best {
		clitics[clitic] = true
	}
	for _, clitic := range slices.Sorted(maps.Keys(clitics)) {
		if elided, found := strings.CutSuffix(clitic, "'"); found {
			before = append(before, elided)
		} else {
			after = append(after, clitic[1:])
		}
	}
	return before, after
}

// countClitics counts, for each side of an apostrophe, the words that have it, and those that keep their key without it.
func countClitics(words []Word, stemmer Stemmer) (seen, hosts map[string]int) {
	seen, hosts = map[string]int{}, map[string]int{}
	for _, w := range words {
		left, right, found := strings.Cut(word.Fold(w.Spelling), "'")
		if !found || !isLetters(left) || !isLetters(right) {
			continue
		}
		for clitic, host := range map[string]string{left + "'": right, "'" + right: left} {
			if utf8.RuneCountInString(host) < utf8.RuneCountInString(clitic) { // it may be the true clitic, as in Mardin'de
				continue
			}
			if seen[clitic]++; stemmer.Knows(host) && stemmer.Stem(host) == w.Key {
				hosts[clitic]++
			}
		}
	}
	return seen, hosts
}
