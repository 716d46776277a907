package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// Some treebanks mark the joints inside a lemma, that is, the boundaries between the parts of a compound or before a
// suffix: tiede#kunta, foto_pood, 가능+성, kiire=lt. This file reads such lemmas.

const jointMarks = "#_+="

// splitLemma returns the parts of a lemma, or nil if it has no joints. A mark that the form has too is part of the
// spelling, and no joint.
func splitLemma(form, lemma string) []string {
	if !strings.ContainsAny(lemma, jointMarks) {
		return nil
	}
	var parts []string
	start := 0
	for i, r := range lemma {
		if strings.ContainsRune(jointMarks, r) && !strings.ContainsRune(form, r) {
			parts, start = append(parts, lemma[start:i]), i+1
		}
	}
	if parts = append(parts, lemma[start:]); len(parts) == 1 || slices.Contains(parts, "") {
		return nil
	}
	return parts
}

// spellLemma returns a lemma without its marks, as it would be written in a text. A mark may stand for a hyphen or for
// linking letters, which only the form shows. So tasa#arvo gives tasa-arvo, and zede_delinquent gives zedendelinquent.
func spellLemma(form, lemma string, pos word.POS) string {
	parts := splitLemma(form, lemma)
	if parts == nil {
		return lemma
	}
	closed := strings.Join(parts, "")
	// A form that is much shorter than its lemma abbreviates it. That does not hold for a verb, whose particle may stand apart.
	abbreviated := pos != word.Verb && (2*utf8.RuneCountInString(form) <= utf8.RuneCountInString(closed)+1 || strings.Contains(form, "."))
	if strings.Contains(lemma, "_") && (abbreviated || strings.Contains(form, " ")) {
		return strings.Join(parts, " ")
	}
	rest, spelled := []rune(word.Fold(strings.TrimLeft(form, "-"))), ""
	for i, part := range parts[:len(parts)-1] {
		own := []rune(word.Fold(part))
		n := findJoint(rest, own, []rune(word.Fold(parts[i+1])))
		if n == 0 {
			return closed
		}
		shared := word.SharedLength(own, rest[:n])
		// Letters between the parts of a verb are inflection, and no linking element: the ge in aan-ge-boden.
		if link := string(rest[shared:n]); pos != word.Verb || shared == len(own) && link == "-" {
			part = string([]rune(part)[:shared]) + link
		}
		spelled, rest = spelled+part, rest[n:]
	}
	return spelled + parts[len(parts)-1]
}

// findJoint returns the index in form at which next begins, given that form starts with something like part. It allows
// for a linking element or a dropped letter between them, and returns 0 if it finds no such place.
func findJoint(form, part, next []rune) (joint int) {
	best := 0
	// A linking element has up to two letters, and the part's last letter may be doubled before it: sigaret-t-en-lucht.
	for _, shift := range [...]int{0, 1, 2, 3, -1} {
		at := len(part) + shift
		if at < 1 || at >= len(form) || shift == 3 && form[len(part)] != part[len(part)-1] || 2*word.SharedLength(part, form[:at]) < len(part) {
			continue
		}
		if form[at] == '-' {
			at++
		}
		if n := word.SharedLength(next, form[at:]); n > best && (n > 1 || shift == 0 || !unicode.IsLetter(form[at-1])) {
			joint, best = at, n
		}
	}
	return joint
}

// A Compound is a lemma with the words that a treebank says it is made of.
type Compound struct {
	Word  word.Entry
	Parts []string
}

// compoundParts returns the words that a lemma is made of. A suffix, which = marks, stays on its word.
func compoundParts(form, lemma string) []string {
	if strings.ContainsRune(form, '=') {
		return nil
	}
	return splitLemma(form, strings.ReplaceAll(lemma, "=", ""))
}
