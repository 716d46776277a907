package query

import (
	"cmp"
	"slices"
	"sort"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A Reading is one way to understand a word: as a lexeme, in one cell of its paradigm.
type Reading struct {
	Lexeme word.Entry
	// ID is word.None if the lexeme is too rare to be an entry, or is new.
	ID          word.ID
	Cell        word.Cell
	Probability float32
	// Predicted says that the lexicon lacks the word, so that this is the analyser's guess.
	Predicted bool
}

// Readings returns every reading of a word, the likeliest first. Their probabilities sum to 1.
func (l *Lexicon) Readings(w string) ([]Reading, error) {
	t, tableErr := l.table()
	forms, formsErr := l.data.Forms()
	rates, err := l.cellRates()
	if err := cmp.Or(tableErr, formsErr, err); err != nil {
		return nil, err
	}
	var readings []Reading
	if path := t.Follow(w); path.Known {
		known := l.knownReadings(t, path.Form)
		// A gender-inclusive spelling such as Arbeiter*innen is looked up as Arbeiter. It is a form of that lexeme, but its
		// case and number are not those of the spelling Arbeiter, so we keep only the part of speech.
		marked := t.Orthography.HasMarkedEnding(w) && !t.Orthography.HasMarkedEnding(path.Form)
		for i, weight := range l.weights(known, forms, rates, word.Normalize(w)) {
			if marked && known[i].Cells != nil {
				known[i].Cells = []word.Cell{{POS: known[i].Cells[0].POS}}
			}
			readings = appendCells(readings, Reading{Lexeme: known[i].Entry, ID: l.idOf(known[i].Entry), Probability: weight}, known[i].Cells, rates)
		}
		if readings == nil { // the table has the spelling only because a correction names it
			spelling, _ := t.Spelling(path.Form)
			readings = []Reading{{Lexeme: word.Entry{Lemma: spelling}, ID: word.None, Probability: 1}}
		}
	} else {
		readings = l.guessedReadings(t, word.Normalize(w), path, rates)
	}
	var total float32
	for _, r := range readings {
		total += r.Probability
	}
	for i := range readings {
		readings[i].Probability /= total
	}
	slices.SortStableFunc(readings, func(a, b Reading) int { return cmp.Compare(b.Probability, a.Probability) })
	return readings, nil
}

// idOf returns the entry of a lexeme of the table, or word.None.
func (l *Lexicon) idOf(lexeme word.Entry) word.ID {
	if id := l.data.Vocabulary.Exactly(lexeme); id != word.None && l.data.Vocabulary.Lemma(id) == lexeme.Lemma {
		return id
	}
	return word.None
}

// knownReadings returns the table's readings of a spelling without letter case, as the corrections have changed them.
func (l *Lexicon) knownReadings(t *table.Table, folded string) []table.Reading {
	overruled, words := l.movedForms()[folded], l.data.Vocabulary
	has := func(forms []word.Form, r table.Reading) bool {
		return slices.ContainsFunc(forms, func(f word.Form) bool { return f.Spelling == r.Spelling && f.Entry == l.idOf(r.Entry) })
	}
	readings := t.Readings(folded)
	var moved []word.Cell
	readings = slices.DeleteFunc(readings, func(r table.Reading) bool {
		gone := has(overruled.Forms, r) && !has(overruled.AddedForms, r)
		if gone && moved == nil {
			moved = r.Cells
		}
		return gone
	})
	for _, f := range overruled.AddedForms {
		if int(f.Entry) >= words.Len() || f.Entry < 0 {
			continue
		}
		if !slices.ContainsFunc(readings, func(r table.Reading) bool { return has([]word.Form{f}, r) }) {
			added := table.Reading{Lexeme: table.Lexeme{Entry: words.Entry(f.Entry)}, Spelling: f.Spelling}
			if len(moved) > 0 && moved[0].POS == input.UniversalTag(added.POS) {
				added.Cells = moved
			}
			readings = append(readings, added)
		}
	}
	return readings
}

// indexMovedForms groups the forms that corrections have removed and added by their spelling without letter case.
func (l *Lexicon) indexMovedForms() map[string]lexicon.Overruled {
	all, bySpelling := l.data.Manifest.Overruled, map[string]lexicon.Overruled{}
	for _, f := range all.Forms {
		own := bySpelling[word.Fold(f.Spelling)]
		own.Forms = append(own.Forms, f)
		bySpelling[word.Fold(f.Spelling)] = own
	}
	for _, f := range all.AddedForms {
		own := bySpelling[word.Fold(f.Spelling)]
		own.AddedForms = append(own.AddedForms, f)
		bySpelling[word.Fold(f.Spelling)] = own
	}
	return bySpelling
}

// A cell's rate says how common the cell is in text. leastRate is used for a cell that the lexicon has no rate for.
const leastRate = 1e-3

// rateOf returns the sum of the cells' rates, or a middling rate if there are no cells.
func rateOf(cells []word.Cell, rates map[word.Cell]float32) (sum float32) {
	for _, cell := range cells {
		sum += cmp.Or(rates[cell], leastRate)
	}
	return cmp.Or(sum, 0.1)
}

// weights returns about how many tokens each reading has in the corpus. For a spelling that the corpus lacks, that is
// what the lexeme's frequency and the rate of its cells predict.
func (l *Lexicon) weights(readings []table.Reading, forms []word.Form, rates map[word.Cell]float32, typed string) []float32 {
	const unseen = 1e-3 // scales the predictions, so that a spelling that has been seen in another letter case comes first
	weights := make([]float32, len(readings))
	for i, r := range readings {
		id := l.idOf(r.Entry)
		first := sort.Search(len(forms), func(i int) bool { return forms[i].Spelling >= r.Spelling })
		var share, frequency float32
		for _, f := range forms[first:] {
			if f.Spelling != r.Spelling {
				break
			}
			if share, frequency = share+f.Share, frequency+f.Frequency; f.Entry == id {
				weights[i] = f.Frequency + unseen*f.Share
			}
		}
		switch {
		case weights[i] > 0:
		case id != word.None:
			weights[i] = unseen * unseen * (float32(l.data.Vocabulary.Frequency(id)) + 1) * rateOf(r.Cells, rates)
		default:
			// This lexeme is too rare to be an entry. Such lexemes divide equally the part of the spelling's tokens that
			// belongs to no entry.
			rare := 0
			for _, other := range readings {
				if other.Spelling == r.Spelling && l.idOf(other.Entry) == word.None {
					rare++
				}
			}
			weights[i] = unseen*unseen*rateOf(r.Cells, rates) + (frequency+unseen*share)*max(1-share, 0)/max(share, 0.01)/float32(rare)
		}
		// Letter case is evidence. A word that has a capital is seldom typed without. The reverse is weaker, since any word can
		// start a sentence.
		if word.Capitalised(r.Spelling) && !word.HasCapital(typed) {
			weights[i] /= 50
		} else if !word.HasCapital(r.Spelling) && word.Capitalised(typed) && !word.InCapitals(typed) {
			weights[i] /= 10
		}
	}
	return weights
}

// appendCells appends a reading once for each cell, and divides its probability among them by their rates.
func appendCells(readings []Reading, r Reading, cells []word.Cell, rates map[word.Cell]float32) []Reading {
	if len(cells) == 0 {
		r.Cell.POS = input.UniversalTag(r.Lexeme.POS)
		return append(readings, r)
	}
	whole, total := r.Probability, rateOf(cells, rates)
	for i, cell := range cells {
		r.Cell, r.Probability = cell, whole*rateOf(cells[i:i+1], rates)/total
		readings = append(readings, r)
	}
	return readings
}

// guessedReadings returns the readings of a word that the table lacks. They all have the lemma that the stemmer guesses
// for the word, so that its readings and its key agree.
func (l *Lexicon) guessedReadings(t *table.Table, typed string, path table.Path, rates map[word.Cell]float32) []Reading {
	r, cells := Reading{Probability: 1, Predicted: true}, t.Cells(path.Form)
	if len(cells) > 0 {
		tag, _ := input.ParseTag(cells[0].POS)
		r.Lexeme.POS = tag.POS
	}
	if r.Lexeme.Lemma = t.AsTyped(typed, path.Lemma); path.LemmaKnown {
		lexemes := t.Lexemes(path.Lemma)
		if ids := l.data.Vocabulary.Find(word.Entry{Lemma: path.Lemma}); ids != nil {
			i := slices.IndexFunc(ids, func(id word.ID) bool { return l.data.Vocabulary.Entry(id).POS == r.Lexeme.POS })
			r.Lexeme = l.data.Vocabulary.Entry(ids[max(i, 0)])
		} else if len(lexemes) > 0 {
			r.Lexeme = lexemes[0].Entry
		}
	}
	r.ID = l.idOf(r.Lexeme)
	return appendCells(nil, r, slices.DeleteFunc(cells, func(c word.Cell) bool {
		tag, _ := input.ParseTag(c.POS)
		return tag.POS != r.Lexeme.POS
	}), rates)
}
