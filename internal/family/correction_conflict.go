package family

import (
	"errors"
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// This file finds corrections that cannot all hold, and what can be kept of them.

// Contradiction checks that the corrections can all hold. If not, it returns the reason and the number of a line that
// is part of it. "join a b" and "join b c" together contradict "apart a c".
func (l Corrections) Contradiction() (line int, err error) {
	if line, err := l.checkOrigins(); err != nil {
		return line, err
	}
	t := l.ties()
	for _, c := range l {
		for a, b := range (Corrections{c}).Pairs(Apart) {
			switch {
			case sameWord(a, b):
				return c.Line, errors.New("a word cannot be kept apart from itself, and letter case does not tell two words apart")
			case t.together(a, b):
				return c.Line, fmt.Errorf("%s and %s cannot be kept apart: other lines bring them together", a, b)
			}
		}
	}
	return 0, nil
}

func sameWord(a, b word.Entry) bool { return word.Fold(a.Lemma) == word.Fold(b.Lemma) && a.Agrees(b) }

// sets is a union-find over any names.
type sets[T comparable] map[T]T

func (s sets[T]) find(x T) T {
	if parent, ok := s[x]; ok {
		s[x] = s.find(parent)
		return s[x]
	}
	return x
}

func (s sets[T]) join(a, b T) {
	if a, b = s.find(a), s.find(b); a != b {
		s[b] = a
	}
}

// ties records which words the join, base and form lines bring together. A stemmer sees only spellings, so for two
// different words we compare spellings. For two homographs, such as walk_N and walk_V, we must compare entries.
type ties struct {
	spellings sets[string]
	entries   sets[word.Entry]
	// named lists, by spelling, the entries that a line gives with a tag or beside a homograph. An entry without a tag could
	// be any of them.
	named map[string][]word.Entry
}

func (l Corrections) ties() ties {
	t := ties{sets[string]{}, sets[word.Entry]{}, map[string][]word.Entry{}}
	for _, kind := range []Directive{Join, Base, Form} {
		for a, b := range l.Pairs(kind) {
			t.spellings.join(word.Fold(a.Lemma), word.Fold(b.Lemma))
			t.entries.join(a, b)
			for _, e := range []word.Entry{a, b} {
				if folded := word.Fold(e.Lemma); (e.POS != word.Untagged || a.Lemma == b.Lemma) && !slices.Contains(t.named[folded], e) {
					t.named[folded] = append(t.named[folded], e)
				}
			}
		}
	}
	return t
}

func (t ties) together(a, b word.Entry) bool {
	x, y := word.Fold(a.Lemma), word.Fold(b.Lemma)
	if x != y {
		return t.spellings.find(x) == t.spellings.find(y)
	}
	for _, p := range t.named[x] {
		for _, q := range t.named[x] {
			if p != q && p.Agrees(a) && q.Agrees(b) && t.entries.find(p) == t.entries.find(q) {
				return true
			}
		}
	}
	return false
}

// An Origin is what a base, form or root line says of one word: that it is made from From, is a form of From, or is
// made from nothing.
type Origin struct {
	Kind       Directive
	Word, From word.Entry
	line       int
}

// IsOwnLemma reports whether the origin only says that a spelling is no other word's form, as "form sortie sortie" does.
func (o Origin) IsOwnLemma() bool { return o.Kind == Form && o.Word.Lemma == o.From.Lemma }

// Origins returns what the base, root and form lines say, word by word.
func (l Corrections) Origins() (all []Origin) {
	for _, c := range l {
		for i, w := range c.Words {
			switch {
			case c.Kind == Root:
				all = append(all, Origin{Root, w, word.Entry{}, c.Line})
			case c.Kind == Base && i == 0:
				all = append(all, Origin{Base, w, c.Words[1], c.Line})
			case c.Kind == Form && i > 0:
				all = append(all, Origin{Form, w, c.Words[0], c.Line})
			}
		}
	}
	return all
}

// checkOrigins returns an error if a word is given two different origins, or if following its origins leads back to it.
func (l Corrections) checkOrigins() (line int, err error) {
	byWord := map[string][]Origin{}
	originOf := func(w word.Entry) (Origin, bool) {
		known := byWord[w.Lemma]
		if i := slices.IndexFunc(known, func(o Origin) bool { return o.Word.Agrees(w) }); i >= 0 {
			return known[i], true
		}
		return Origin{}, false
	}
	for _, o := range l.Origins() {
		if o.IsOwnLemma() {
			continue
		}
		if old, has := originOf(o.Word); has && (old.Kind != o.Kind || old.From.Lemma != o.From.Lemma || !old.From.Agrees(o.From)) {
			return o.line, fmt.Errorf("%s cannot be both %s and %s", o.Word, old.describe(), o.describe())
		}
		seen := map[word.Entry]bool{}
		for above, has := o, true; has && above.Kind != Root; above, has = originOf(above.From) {
			if seen[above.From] || above.From.Lemma == o.Word.Lemma && above.From.Agrees(o.Word) {
				return o.line, fmt.Errorf("%s cannot be %s: it would come from itself", o.Word, o.describe())
			}
			seen[above.From] = true
		}
		byWord[o.Word.Lemma] = append(byWord[o.Word.Lemma], o)
	}
	return 0, nil
}

func (o Origin) describe() string {
	return map[Directive]string{Base: "made from ", Form: "a form of ", Root: "a root"}[o.Kind] + o.From.String()
}

func (l Corrections) allows(more ...Correction) bool {
	_, err := slices.Concat(l, more).Contradiction()
	return err == nil
}

// Over returns the user's corrections l, followed by as much of a language's built-in ones as they leave standing. A
// built-in line gives way only where it says something else of a word's origin, or contradicts them. After the user's
// "form savon savons", the built-in "form savoir savons sais" still holds for sais.
func (l Corrections) Over(builtIn Corrections) Corrections {
	if len(l) == 0 {
		return builtIn
	}
	settled := map[string]bool{}
	for _, o := range l.Origins() {
		settled[word.Fold(o.Word.Lemma)] = true
	}
	isSettled := func(e word.Entry) bool { return settled[word.Fold(e.Lemma)] }
	var offered Corrections
	for _, c := range builtIn {
		switch words := slices.Clone(c.Words); c.Kind {
		case Root:
			c.Words = slices.DeleteFunc(words, isSettled)
		case Form:
			c.Words = slices.Concat(words[:1], slices.DeleteFunc(words[1:], isSettled))
		case Base:
			if isSettled(words[0]) {
				continue
			}
		}
		if len(c.Words) > 1 || c.Kind == Root && len(c.Words) == 1 {
			offered = append(offered, c)
		}
	}
	all, refused := l.Admit(offered)
	for _, c := range refused {
		all = slices.Concat(all, all.Salvage(c))
	}
	return all
}

// Admit adds each of the offered corrections that agrees with those before it, and also returns the ones that it refused.
// It splits the list in halves, which finds a few conflicts among many lines quickly.
func (l Corrections) Admit(offered Corrections) (admitted, refused Corrections) {
	switch {
	case l.allows(offered...):
		return slices.Concat(l, offered), nil
	case len(offered) <= 1:
		return l, offered
	}
	l, first := l.Admit(offered[:len(offered)/2])
	l, second := l.Admit(offered[len(offered)/2:])
	return l, slices.Concat(first, second)
}

// Salvage returns lines that keep as much of a refused line as does not contradict l. If l keeps a from c, "join a b c"
// leaves "join a b".
func (l Corrections) Salvage(refused Correction) (lines Corrections) {
	if refused.Kind == Apart {
		return l.salvageApart(refused.Words)
	}
	for rest := refused.Words; len(rest) > 0; {
		line, left := Correction{Kind: refused.Kind}, []word.Entry(nil)
		for _, w := range rest {
			longer := Correction{Kind: line.Kind, Words: append(slices.Clip(line.Words), w)}
			if line.Kind != Root && line.Words == nil || slices.Concat(l, lines).allows(longer) {
				line = longer
			} else {
				left = append(left, w)
			}
		}
		if len(line.Words) > 1 || line.Kind == Root && line.Words != nil {
			lines = append(lines, line)
		}
		// The words that were left out of a join may still be joined to each other. For the other kinds, nothing more can be kept.
		if rest = left; refused.Kind != Join {
			break
		}
	}
	return lines
}

// salvageApart is Salvage for an apart line. It returns lines that keep every two of the words apart, except the pairs
// that l brings together.
func (l Corrections) salvageApart(words []word.Entry) (lines Corrections) {
	t := l.ties()
	var free, tied []word.Entry
	for _, w := range words {
		if slices.ContainsFunc(words, func(other word.Entry) bool { return other != w && t.together(w, other) }) {
			tied = append(tied, w)
		} else {
			free = append(free, w)
		}
	}
	for i, w := range tied {
		if free != nil {
			lines = append(lines, Correction{Kind: Apart, Words: append([]word.Entry{w}, free...)})
		}
		for _, other := range tied[:i] {
			if !t.together(w, other) {
				lines = append(lines, Correction{Kind: Apart, Words: []word.Entry{other, w}})
			}
		}
	}
	return lines
}
