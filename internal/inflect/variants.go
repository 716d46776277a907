package inflect

import (
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// mergeVariants counts each free spelling that is only another way to type a word towards that word: Geraete towards
// Geräte, and nino towards niño. The variant is then neither an entry nor a form, and the word table finds it by its
// plain spelling. A known word with one of the language's clitics, such as c'est, is counted towards that word too. If a
// full form table has neither of two spellings, as with the names Schlueter and Schlüter, the one with more accents
// stands for both.
func (d *dictionary) mergeVariants(o table.Orthography, formOf []int32, free []bool, hasFullTable bool) {
	// target maps a variant to the form that it counts towards. A known form is preferred to a free one, and then the
	// commoner form.
	target := map[int32]int32{}
	offer := func(variant, f int32) {
		rival, found := target[variant]
		if !found || !free[f] && free[rival] || free[f] == free[rival] && d.forms[f].count > d.forms[rival].count {
			target[variant] = f
		}
	}
	for f, form := range d.forms {
		if before, after, found := strings.Cut(form.spelling, "'"); found && free[f] {
			host, known := d.bySpelling[after]
			if slices.Contains(o.Clitics, "'"+word.Fold(after)) {
				host, known = d.bySpelling[before]
			} else if !slices.Contains(o.Clitics, word.Fold(before)+"'") || word.Capitalised(before) && word.Capitalised(after) {
				continue
			}
			if known && !free[host] {
				offer(int32(f), host)
			}
		}
	}
	// We compare spellings twice: by the replacements in Typed, and then by those in AlsoTyped as well.
	both := table.Orthography{Typed: map[string]string{}}
	maps.Copy(both.Typed, o.Typed)
	maps.Copy(both.Typed, o.AlsoTyped)
	for i, orthography := range []table.Orthography{o, both} {
		if len(o.Typed) == 0 || i > 0 && len(o.AlsoTyped) == 0 {
			break
		}
		plain, byPlain := table.New(table.Parts{Settings: table.Settings{Orthography: orthography}}).Plain, map[string][]int32{}
		for f, form := range d.forms {
			if free[f] || form.count > 0 && len(form.readings) == 1 && !d.lemmas[form.readings[0].lemma].listed {
				key := plain(word.Fold(form.spelling))
				byPlain[key] = append(byPlain[key], int32(f))
			}
		}
		for f, form := range d.forms {
			folded := word.Fold(form.spelling)
			known := !free[f] && len(form.readings) > 0 && d.lemmas[form.readings[0].lemma].listed
			for _, variant := range byPlain[plain(folded)] {
				other := word.Fold(d.forms[variant].spelling)
				if other != folded && (known || hasFullTable && i == 0 && free[f] && other == plain(folded)) {
					offer(variant, int32(f))
				}
			}
		}
	}
	final := func(f int32) int32 {
		for next, found := target[f]; found; next, found = target[f] {
			f = next
		}
		return f
	}
	for variant := range int32(len(d.forms)) {
		if to := final(variant); to != variant {
			own := &d.forms[variant]
			d.forms[to].count += own.count
			d.lemmas[own.readings[0].lemma].listed, own.count, free[variant] = false, 0, false
		}
	}
	for i, f := range formOf {
		formOf[i] = final(f)
	}
}
