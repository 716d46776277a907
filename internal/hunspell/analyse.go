package hunspell

import "slices"

// analyse appends each analysis of a form, in exactly the letter case given. It tries the form as a stem, then with one
// or two suffixes stripped, and then does both again with each prefix stripped. If the dictionary forbids the form, it
// appends none and says so.
func (d *Dictionary) analyse(found []analysis, form string) (_ []analysis, isForbidden bool) {
	start := len(found)
	homonyms := d.homonyms(form)
	for i := range homonyms {
		if a := (analysis{entry: &homonyms[i]}); !d.flags(a.entry).is(forbidden) {
			if d.permits(a) {
				found = append(found, a)
			}
		} else if i == 0 { // Hunspell heeds the flag only on the first homonym
			return found, true
		}
	}

	found = d.stripSuffixes(found, form, nil)
	for prefixes := range d.prefixIndex.matches(form, d.fullStrip) {
		rest := prefixes.strip + form[len(prefixes.add):]
		// The prefixes of a group have different conditions, and most words meet none of them. So we check those before
		// looking up any stem.
		var room [8]*affix
		fitting := d.fitting(room[:0], front, prefixes, rest)
		if len(fitting) == 0 {
			continue
		}
		homonyms := d.homonyms(rest)
		for i := range homonyms {
			found = d.appendPermitted(found, analysis{entry: &homonyms[i]}, fitting)
		}
		if prefixes.crosses {
			found = d.stripSuffixes(found, rest, fitting)
		}
	}

	// The forms of a forbidden entry are forbidden too. As in Hunspell, the first analysis decides.
	if len(found) > start && d.flags(found[start].entry).is(forbidden) {
		return found[:start], true
	}
	return d.dropFrom(found, start, forbidden), false
}

// dropFrom removes the analyses from start on whose entries have one of the unfit traits.
func (d *Dictionary) dropFrom(found []analysis, start int, unfit traits) []analysis {
	kept := slices.DeleteFunc(found[start:], func(a analysis) bool { return d.flags(a.entry).is(unfit) })
	return found[:start+len(kept)]
}

// fitting appends the affixes of a group whose conditions base meets.
func (d *Dictionary) fitting(affixes []*affix, side side, g *group, base string) []*affix {
	for i := range g.affixes {
		if a := &g.affixes[i]; d.conditions[a.condition].matches(side, base) {
			affixes = append(affixes, a)
		}
	}
	return affixes
}

// stripSuffixes appends the analyses of form as a stem with one suffix or two,
// and with one of the prefixes if there are any.
func (d *Dictionary) stripSuffixes(found []analysis, form string, prefixes []*affix) []analysis {
	for last := range d.suffixIndex.matches(form, d.fullStrip) {
		if prefixes != nil && !last.crosses {
			continue
		}
		base := form[:len(form)-len(last.add)] + last.strip
		found = d.matchStem(found, base, prefixes, last, nil, "")
		if !last.follows {
			continue
		}
		for inner := range d.suffixIndex.matches(base, d.fullStrip) {
			if inner.leads {
				found = d.matchStem(found, base[:len(base)-len(inner.add)]+inner.strip, prefixes, inner, last, base)
			}
		}
	}
	return found
}

// matchStem looks up a stem, and appends its analyses with each suffix of inners that it takes. If outers is not nil, a
// suffix from that group must follow. middle is then the stem with only its inner suffix, which must meet the outer
// one's condition.
func (d *Dictionary) matchStem(found []analysis, stem string, prefixes []*affix, inners, outers *group, middle string) []analysis {
	homonyms := d.homonyms(stem)
	if homonyms == nil {
		return found
	}
	for i := range inners.affixes {
		inner := &inners.affixes[i]
		byPrefix := slices.ContainsFunc(prefixes, func(prefix *affix) bool { return d.continuation(prefix).has(inner.flag) })
		for j := range homonyms {
			a := analysis{entry: &homonyms[j], inner: inner}
			if !byPrefix && !d.flags(a.entry).has(inner.flag) {
				continue
			}
			if !d.conditions[inner.condition].matches(back, stem) {
				break
			}
			if outers == nil {
				found = d.appendPermitted(found, a, prefixes)
				continue
			}
			for k := range outers.affixes {
				a.outer = &outers.affixes[k]
				if d.continuation(inner).has(a.outer.flag) && d.conditions[a.outer.condition].matches(back, middle) {
					found = d.appendPermitted(found, a, prefixes)
				}
			}
		}
	}
	return found
}

// appendPermitted tries an analysis with each of the prefixes, or as it is if there are none.
func (d *Dictionary) appendPermitted(found []analysis, a analysis, prefixes []*affix) []analysis {
	if prefixes == nil && d.permits(a) {
		return append(found, a)
	}
	for _, a.prefix = range prefixes {
		if d.permits(a) {
			found = append(found, a)
		}
	}
	return found
}
