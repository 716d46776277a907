package inflect

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// This file lets corrections decide which words are entries. Without them, a noun whose every form is a verb's too
// may get too few tokens to be one, and would then have no family.

// A Declared is a lemma that corrections name, with the forms that they give it.
type Declared struct {
	word.Entry
	Forms []string
	// Own says that the lemma's spelling is freed from other words too, as French sortie is from the participle of sortir.
	Own bool
}

// markDeclared notes the declared lemmas. If the form table has a spelling as a noun and as an adjective, and the
// correction has no tag, both are meant.
func (d *dictionary) markDeclared(declared []Declared) {
	for _, named := range declared {
		for _, i := range d.byLemma[named.Lemma] {
			if l := &d.lemmas[i]; l.complete && l.Agrees(named.Entry) {
				l.declared = true
			}
		}
	}
}

// creditDeclared gives all the tokens of a freed lemma's named spellings to that lemma, so that it has the frequency and
// the contexts of the word that the correction means. It runs after the tokens have been shared out. If it ran before,
// the lemma would grow, and win spellings that no correction names: the Dutch noun gebruik would take the verb gebruiken.
func (d *dictionary) creditDeclared(declared []Declared) {
	for _, named := range declared {
		if !named.Own {
			continue
		}
		for _, spelling := range append(slices.Clip(named.Forms), named.Lemma) {
			if f, found := d.bySpelling[spelling]; found {
				d.creditForm(d.forms[f], named.Lemma)
			}
		}
	}
}

// creditForm divides all of a form's tokens among the declared lemmas that are spelled so, if it is a form of any.
func (d *dictionary) creditForm(f form, lemma string) {
	isNamed := func(r reading) bool { return d.lemmas[r.lemma].declared && d.lemmas[r.lemma].Lemma == lemma }
	total := 0.0
	for _, r := range f.readings {
		if isNamed(r) {
			total += r.share
		}
	}
	if total == 0 {
		return
	}
	for i, r := range f.readings {
		share := 0.0
		if isNamed(r) {
			share = r.share / total
		}
		d.lemmas[r.lemma].frequency = max(0, d.lemmas[r.lemma].frequency+(share-r.share)*f.count)
		f.readings[i].share = share
	}
}

// withDeclaredNouns gives a lexeme of its own to each declared noun that the table has only as a form of another noun.
// A Spanish dictionary lists fruta as the feminine of fruto. If fruta is declared with the form frutas, the rows of those
// two spellings move from fruto to the new lemma, and keep their features.
func withDeclaredNouns(table []word.Inflection, declared []Declared) []word.Inflection {
	nouns := map[string]Declared{}
	for _, d := range declared {
		if d.Own && d.Agrees(word.Entry{Lemma: d.Lemma, POS: word.Noun}) {
			nouns[d.Lemma] = d
		}
	}
	if len(nouns) == 0 {
		return table
	}
	var hosts []word.Inflection
	for _, row := range table {
		if row.Entry.POS != word.Noun {
			continue
		}
		delete(nouns, row.Entry.Lemma)
		if _, isDeclared := nouns[row.Form]; isDeclared {
			hosts = append(hosts, row)
		}
	}
	newLemma := map[[2]string]string{} // by a row's lemma and form
	for _, host := range hosts {
		if d, isNew := nouns[host.Form]; isNew {
			for _, form := range append(slices.Clip(d.Forms), d.Lemma) {
				if form != host.Entry.Lemma {
					newLemma[[2]string{host.Entry.Lemma, form}] = d.Lemma
				}
			}
		}
	}
	if len(newLemma) > 0 {
		table = slices.Clone(table)
	}
	for i, row := range table {
		if lemma, moves := newLemma[[2]string{row.Entry.Lemma, row.Form}]; moves && row.Entry.POS == word.Noun {
			table[i].Entry = word.Entry{Lemma: lemma, POS: word.Noun}
		}
	}
	return table
}
