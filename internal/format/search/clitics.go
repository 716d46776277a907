package search

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// findClitics returns the clitics that stand before an apostrophe (the l of l'eau) and after one (the s of John's),
// without the apostrophe. It finds them in three ways:
//
//   - From the words alone. Several words keep their key when they lose the clitic, and they are at least half of the
//     words that have it.
//   - A clitic on any language's list is accepted if some word has it.
//   - The list that fits the words best is accepted whole. This is because a build counts c'est as est, so the words may
//     show few of their language's clitics. If no language was declared, they must show a third of that list.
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

// countClitics tries each side of each apostrophe as a clitic: l'eau gives l' and 'eau. For each of these, seen counts
// the words that have it, and hosts those that have the same key without it.
func countClitics(words []Word, stemmer Stemmer) (seen, hosts map[string]int) {
	seen, hosts = map[string]int{}, map[string]int{}
	for _, w := range words {
		left, right, found := strings.Cut(word.Fold(w.Spelling), "'")
		if !found || !isLetters(left) || !isLetters(right) {
			continue
		}
		for clitic, host := range map[string]string{left + "'": right, "'" + right: left} {
			// So short a host may itself be the clitic: in Mardin'de that is 'de, and not Mardin'.
			if utf8.RuneCountInString(host) < utf8.RuneCountInString(clitic) {
				continue
			}
			if seen[clitic]++; stemmer.Knows(host) && stemmer.Stem(host) == w.Key {
				hosts[clitic]++
			}
		}
	}
	return seen, hosts
}
