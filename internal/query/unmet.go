package query

import (
	"cmp"
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/stemmer"
)

// An Unmet is a correction or label that does not hold in full, such as "root meeting", with the reason why.
type Unmet struct{ Line, Reason string }

// Unmet checks each correction and label against the finished families and keys, and returns those that do not hold.
func (l *Lexicon) Unmet() ([]Unmet, error) {
	corrections, err := l.Corrections()
	if err != nil || corrections == nil && l.data.Manifest.Labels == nil {
		return nil, err
	}
	c, err := l.newChecker()
	if err != nil {
		return nil, err
	}
	var all []Unmet
	note := func(line, reason string) {
		if reason != "" {
			all = append(all, Unmet{line, reason})
		}
	}
	line := func(kind family.Directive, words ...word.Entry) string {
		return family.Correction{Kind: kind, Words: words}.String()
	}
	for a, b := range corrections.Pairs(family.Join) {
		note(line(family.Join, a, b), c.together(a, b, table.Search))
	}
	for a, b := range corrections.Pairs(family.Apart) {
		note(line(family.Apart, a, b), c.apart(a, b, table.Root))
	}
	for _, o := range corrections.Origins() {
		switch o.Kind {
		case family.Root:
			note(line(o.Kind, o.Word), cmp.Or(c.lacks(o.Word), c.root(o.Word)))
		case family.Base:
			note(line(o.Kind, o.Word, o.From), cmp.Or(c.lacks(o.Word), c.lacks(o.From), c.together(o.Word, o.From, table.Family)))
		default:
			note(line(o.Kind, o.From, o.Word), c.form(o.From, o.Word))
		}
	}
	for _, label := range l.data.Manifest.Labels {
		a, b := c.words.Entry(label.A), c.words.Entry(label.B)
		check, level := c.apart, table.Family
		switch label.Class {
		case word.Related:
			check = c.together
		case word.Unrelated:
			level = table.Root
		}
		note(LabelLine(word.Label{A: a, B: b, Class: label.Class}), check(a, b, level))
	}
	return all, nil
}

// LabelLine returns a label as Unmet shows it: "corn_N corner_N N".
func LabelLine(l word.Label) string { return fmt.Sprint(l.A, " ", l.B, " ", l.Class) }

// A checker tests corrections against the families and keys that a user of the lexicon would see. Its methods together,
// apart, root, form and lacks each return a sentence that says what is wrong, or "" if nothing is.
type checker struct {
	words    *word.Vocabulary
	forms    []word.Form
	forest   family.Forest
	stemmers [table.NoLevel]*stemmer.Stemmer
}

func (l *Lexicon) newChecker() (c checker, err error) {
	c = checker{words: l.data.Vocabulary, forest: family.SplitterOf(l.data).Forest(l.data.Threshold())}
	for level := range table.NoLevel {
		if c.stemmers[level], err = l.Stemmer(level); err != nil {
			return c, err
		}
	}
	c.forms, err = l.data.Forms()
	return c, err
}

const overruledCause = "other corrections or newer labels require it"

func (c checker) key(e word.Entry, level table.Level) string { return c.stemmers[level].Stem(e.Lemma) }

// kin reports whether the lexicon has both words, and whether any two entries that they can mean share a coherent family.
func (c checker) kin(a, b word.Entry) (known, shared bool) {
	first, second := c.words.Meanings(c.forms, a), c.words.Meanings(c.forms, b)
	for _, x := range first {
		shared = shared || slices.ContainsFunc(second, func(y word.ID) bool { return c.forest.TreeOf[x] == c.forest.TreeOf[y] })
	}
	return first != nil && second != nil, shared
}

// together checks that two words share a coherent family, and a key at the level.
func (c checker) together(a, b word.Entry, level table.Level) string {
	if known, shared := c.kin(a, b); known && !shared {
		return "they are in different families, since " + overruledCause
	}
	if x, y := c.key(a, level), c.key(b, level); x != y {
		return fmt.Sprintf("their keys are %s and %s, since %s", x, y, c.keyCause(a, b))
	}
	return ""
}

// apart checks that two words share neither a coherent family nor a key at the level.
func (c checker) apart(a, b word.Entry, level table.Level) string {
	if _, shared := c.kin(a, b); shared {
		for _, id := range c.words.Meanings(c.forms, a) {
			if slices.Contains(c.words.Meanings(c.forms, b), id) {
				return "they share a family, since both stand for " + c.words.Name(id)
			}
		}
		return "they share a family, since " + overruledCause
	}
	if key := c.key(a, level); key == c.key(b, level) {
		return fmt.Sprintf("they share the %s key %s, since %s", level, key, c.keyCause(a, b))
	}
	return ""
}

// root checks that a word is the root of its family, and is its own key at the level Family.
func (c checker) root(e word.Entry) string {
	own := c.words.Find(e)
	for _, id := range own {
		if top := c.forest.Root(id); !slices.Contains(own, top) {
			return fmt.Sprintf("%s heads its family, since %s", c.words.Name(top), overruledCause)
		}
	}
	if key := c.key(e, table.Family); word.Fold(key) != word.Fold(e.Lemma) {
		return fmt.Sprintf("its key is %s, since %s", key, c.keyCause(e))
	}
	return ""
}

// form checks that a form has the key of its lemma, and is in the lemma's family.
func (c checker) form(lemma, form word.Entry) string {
	if x, y := c.key(lemma, table.Lemma), c.key(form, table.Lemma); x != y {
		return fmt.Sprintf("their keys are %s and %s, since %s", x, y, c.keyCause(lemma))
	}
	switch known, shared := c.kin(lemma, form); {
	case lemma == form && word.Fold(c.key(lemma, table.Lemma)) != word.Fold(lemma.Lemma):
		return fmt.Sprintf("its key is %s, since %s", c.key(lemma, table.Lemma), c.keyCause(lemma))
	case c.words.Meanings(c.forms, lemma) == nil:
		return fmt.Sprintf("they share a key but have no family, since the lexicon lacks %s", lemma)
	case known && !shared:
		return fmt.Sprintf("they share a key, but %s is also a word with a family of its own", c.words.Name(c.words.Meanings(c.forms, form)[0]))
	}
	return ""
}

// lacks checks that a word is an entry, since a correction can change the family only of an entry.
func (c checker) lacks(e word.Entry) string {
	switch ids := c.words.Meanings(c.forms, e); {
	case ids == nil:
		return fmt.Sprintf("the lexicon lacks %s, so no family changes", e)
	case c.words.Find(e) == nil:
		return fmt.Sprintf("%s is only a form of %s, so no family changes", e, c.words.Name(ids[0]))
	}
	return ""
}

// keyCause says why the keys of some words do not follow their families.
func (c checker) keyCause(words ...word.Entry) string {
	for _, e := range words {
		if lemma := c.key(e, table.Lemma); word.Fold(lemma) != word.Fold(e.Lemma) {
			return fmt.Sprintf("the spelling %s is read as a form of %s", e.Lemma, lemma)
		}
	}
	for _, e := range words {
		for id, end := c.words.Spelled(e.Lemma); id < end; id++ {
			if own := c.words.ID(e); own != word.None && own != id {
				return fmt.Sprintf("a key goes by spelling, and cannot tell %s from %s", c.words.Name(own), c.words.Name(id))
			}
		}
	}
	return overruledCause
}
