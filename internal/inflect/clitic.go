package inflect

import (
	"maps"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// withoutClitics counts each word with a clitic towards its host: l'eau towards eau. It returns the words that are left,
// and the host of each word that went. A host that the text lacks is added. Only free words lose a clitic.
func withoutClitics(words []word.Counted, isFree func(w int) bool) (rest []word.Counted, hosts map[string]string) {
	hosts = apostropheHosts(words)
	maps.Copy(hosts, procliticHosts(words))
	places := map[string]int{}
	for w, e := range words {
		if !isFree(w) {
			delete(hosts, e.Lemma)
		}
		if hosts[e.Lemma] == "" {
			places[e.Lemma], rest = len(rest), append(rest, e)
		}
	}
	for _, e := range words {
		host := hosts[e.Lemma]
		for hosts[host] != "" {
			host = hosts[host]
		}
		if host == "" {
			continue
		}
		if _, found := places[host]; !found {
			places[host], rest = len(rest), append(rest, word.Counted{Entry: word.Entry{Lemma: host}})
		}
		hosts[e.Lemma] = host
		rest[places[host]].Frequency += e.Frequency
	}
	return rest, hosts
}

// apostropheHosts returns the host of each word with a clitic at an apostrophe: eau for l'eau, and Ankara for Ankara'da.
// One side of an apostrophe is a clitic if it occurs with several hosts, and many of those occur without it too. So l' is
// one, but the 't of isn't is not, because isn is no word.
func apostropheHosts(words []word.Counted) map[string]string {
	const leastHosts, leastShare, manyHosts = 3, 0.45, 20
	uses := map[string]int{}
	each := func(visit func(spelling, clitic, host string)) {
		for _, e := range words {
			before, after, found := strings.Cut(e.Lemma, "'")
			if !found || strings.Contains(after, "'") {
				continue
			}
			if utf8.RuneCountInString(after) > 1 && !word.IsNamePrefix(before) { // O'Leary is one name
				visit(e.Lemma, word.Fold(before)+"'", after)
			}
			if utf8.RuneCountInString(before) > 1 {
				visit(e.Lemma, "'"+word.Fold(after), before)
			}
		}
	}
	each(func(_, _, host string) { uses[host]++ })
	for _, e := range words {
		if uses[e.Lemma] > 0 {
			uses[e.Lemma]++
		}
	}
	clitics := map[string]learn.Mean{}
	each(func(_, clitic, host string) {
		seen := clitics[clitic]
		seen.Add(learn.Indicator(uses[host] > 1), 1)
		clitics[clitic] = seen
	})
	hosts, strongest := map[string]string{}, map[string]float32{}
	each(func(spelling, clitic, host string) {
		seen := clitics[clitic]
		if (seen.Sum >= leastHosts && seen.Plain() >= leastShare || seen.Sum >= manyHosts) && seen.Sum > strongest[spelling] {
			hosts[spelling], strongest[spelling] = host, seen.Sum
		}
	})
	return hosts
}
