package query

import (
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A Resolution says which entries a word stands for, or is made from.
type Resolution struct {
	// Entries are the entries that the word is a lemma or a form of, the likeliest first. If there are none, it holds the
	// entry that the word is made from: the last base in Derivation, or the head in Parts. It is nil if the word has nothing
	// to do with any entry.
	Entries []word.ID
	// Lemma is the word's lemma. IsForm says that the word is some other form of it, as went is of go.
	Lemma  word.Entry
	IsForm bool
	// Known says that the table has the lemma, even if it is too rare to be an entry.
	Known bool
	// Derivation leads from a lemma that is no entry to the entry that it is derived from, the outermost step first.
	Derivation []table.Step
	// Parts are the modifier and the head of a compound that is no entry.
	Parts []word.Entry
}

// IsEntry reports whether the word is an entry or a form of one, and not just made from one.
func (r Resolution) IsEntry() bool { return r.Entries != nil && r.Derivation == nil && r.Parts == nil }

// Found reports whether the lexicon has the word, or can say what it is made from.
func (r Resolution) Found() bool { return r.Entries != nil || r.Known || r.Parts != nil }

// Resolve finds the entries that a typed word stands for. It tries the word as a lemma (go), as another way to type a
// lemma, and as an inflected form (went). Failing those, it analyses the word as a new derivative (unclickable) or
// compound.
func (l *Lexicon) Resolve(query word.Entry) (r Resolution, err error) {
	words := l.data.Vocabulary
	if r.Entries = words.Find(query); r.Entries != nil {
		return Resolution{Entries: r.Entries, Lemma: words.Entry(r.Entries[0]), Known: true}, nil
	}
	t, err := l.table()
	if err != nil || utf8.RuneCountInString(query.Lemma) > word.MaxLength {
		return r, err
	}
	path := t.Follow(query.Lemma)
	if path.Known {
		if ids := words.Find(word.Entry{Lemma: path.Form, POS: query.POS, Gender: query.Gender}); ids != nil {
			return Resolution{Entries: ids, Lemma: words.Entry(ids[0]), Known: true}, nil
		}
	}
	readings, err := l.Readings(query.Lemma)
	readings = slices.DeleteFunc(readings, func(reading Reading) bool { return !reading.Lexeme.Agrees(query) })
	if len(readings) == 0 {
		return r, err
	}
	for _, reading := range readings {
		if reading.ID != word.None && !slices.Contains(r.Entries, reading.ID) {
			r.Entries = append(r.Entries, reading.ID)
		}
	}
	if r.Lemma, r.Known = readings[0].Lexeme, path.LemmaKnown; r.Entries != nil {
		r.Lemma = words.Entry(r.Entries[0])
	}
	if r.IsForm = t.Plain(word.Fold(r.Lemma.Lemma)) != t.Plain(path.Form); r.Entries != nil {
		return r, nil
	}
	whole := r.Lemma
	if !r.Known { // its tags are only guessed
		whole = word.Entry{Lemma: whole.Lemma}
	}
	steps, split := t.Structure(whole)
	entry := word.None
	if split != nil {
		r.Parts, entry = []word.Entry{split.Modifier, split.Head}, l.idOf(split.Head)
	} else if steps != nil {
		entry = steps[len(steps)-1].Entry(words)
	}
	if entry != word.None {
		r.Entries, r.Derivation = []word.ID{entry}, steps
	}
	return r, nil
}
