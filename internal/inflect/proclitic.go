package inflect

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// Arabic and Hebrew write articles, conjunctions and prepositions onto the next word. We tell such a proclitic from a
// prefix by its reach: a prefix goes with some words, but a proclitic goes with almost any.
const (
	// A text has proclitics if some prefix is found on at least the share procliticReach of its common words. In twelve
	// other languages, no affix reached half of that. Any prefix that is on 1/rarestProclitic as many words as the most
	// widespread one then counts as a proclitic too.
	procliticReach, rarestProclitic = 0.4, 14
	longestProclitic, shortestHost  = 4, 2
)

// findProclitics returns, for each proclitic, the share of a host's tokens that have it. The empty string stands for the
// bare host. It returns nil if the text has no proclitics.
func findProclitics(counts map[string]float64, words []word.Counted) map[string]float64 {
	common := slices.DeleteFunc(slices.Clone(words), func(e word.Counted) bool { return utf8.RuneCountInString(e.Lemma) < 4 })
	slices.SortStableFunc(common, func(a, b word.Counted) int { return cmp.Compare(b.Frequency, a.Frequency) })
	common = common[:min(len(common)/30, 1000)]
	isCommon := map[string]bool{}
	for _, e := range common {
		isCommon[e.Lemma] = true
	}
	reach, widest := map[string]int{}, 0
	for _, e := range words {
		for clitic, host := range beginnings(e.Lemma, longestProclitic) {
			if clitic != "" && isCommon[host] {
				reach[clitic]++
				widest = max(widest, reach[clitic])
			}
		}
	}
	if widest < 20 || float64(widest) < procliticReach*float64(len(common)) {
		return nil
	}
	rates := map[string]float64{"": 0}
	for clitic, n := range reach {
		if n*rarestProclitic >= widest {
			rates[clitic] = 0
		}
	}
	// We measure the rates on the common words that occur with more than half of the proclitics. Those are surely bare
	// hosts, since a word that has a proclitic already takes few more.
	clitics, hosts := slices.Sorted(maps.Keys(rates)), 0.0
	for _, e := range common {
		taken, total := 0, 0.0
		for _, clitic := range clitics {
			taken, total = taken+int(min(counts[clitic+e.Lemma], 1)), total+counts[clitic+e.Lemma]
		}
		if 2*taken > len(clitics) {
			hosts++
			for _, clitic := range clitics {
				rates[clitic] += counts[clitic+e.Lemma] / total
			}
		}
	}
	for clitic := range rates {
		rates[clitic] = (rates[clitic] + 0.01) / (hosts + 0.1)
	}
	return rates
}

// procliticHosts returns the host of each word that starts with a proclitic. Of the possible hosts it takes the one whose
// count with other proclitics best predicts the word's count. That may be the whole word: وزير (minister) starts like the
// proclitic و (and), but has none.
func procliticHosts(words []word.Counted) map[string]string {
	counts := make(map[string]float64, len(words))
	for _, e := range words {
		counts[e.Lemma] += e.Frequency
	}
	rates := findProclitics(counts, words)
	if rates == nil {
		return nil
	}
	clitics, hosts := slices.Sorted(maps.Keys(rates)), map[string]string{}
	// leaning is, by proclitic, how many of the words that start with it were found to have it.
	leaning, undecided := map[string]learn.Mean{}, map[string]string{}
	for _, e := range words {
		best, most, longest := "", 0.0, ""
		for own, host := range beginnings(e.Lemma, min(longestProclitic, utf8.RuneCountInString(e.Lemma)-shortestHost)) {
			if rates[own] == 0 {
				continue
			}
			// We predict the word's count from the host's counts with the other proclitics. Square roots keep one very
			// common spelling from deciding, since that is more likely a word of its own.
			var seen, expected float64
			for _, other := range clitics {
				if other != own {
					seen, expected = seen+math.Sqrt(counts[other+host]), expected+math.Sqrt(rates[other])
				}
			}
			predicted := math.Sqrt(rates[own]) * seen / expected
			if longest = own; own != "" && predicted*predicted*misfitProclitic < e.Frequency {
				continue
			}
			if predicted > most {
				best, most = own, predicted
			}
		}
		if most == 0 {
			undecided[e.Lemma] = longest
			continue
		}
		seen := leaning[longest]
		seen.Add(learn.Indicator(best == longest), 1)
		if leaning[longest] = seen; best != "" {
			hosts[e.Lemma] = e.Lemma[len(best):]
		}
	}
	// Nothing predicted these words. We take a proclitic of several letters off them if it was nearly always a true one
	// in the words that we could decide.
	for spelling, clitic := range undecided {
		host := spelling[len(clitic):]
		if utf8.RuneCountInString(clitic) > 1 && leaning[clitic].Smoothed(0) > 0.8 && utf8.RuneCountInString(host) > shortestHost {
			hosts[spelling] = host
		}
	}
	return hosts
}

// misfitProclitic is how many times commoner than predicted a word may be, and still have a proclitic.
const misfitProclitic = 400

// beginnings yields each way to cut up to longest letters off the start of a spelling: "" and "walk", then "w" and
// "alk", and so on.
func beginnings(spelling string, longest int) iter.Seq2[string, string] {
	return func(yield func(beginning, rest string) bool) {
		letters := 0
		for at := range spelling + " " {
			if letters++; letters > longest+1 || !yield(spelling[:at], spelling[at:]) {
				return
			}
		}
	}
}
