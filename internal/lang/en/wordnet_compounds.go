package en

import (
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// JudgeSplit returns WordNet's evidence that a word is the compound that split says it is, as a term to add to the log
// odds. It is positive if the word's senses point to one of the parts or name it: sunlight is a light, but a carpet is
// no pet. It is negative if they do not, and 0 if WordNet lacks the word.
func (d *WordNet) JudgeSplit(whole word.Entry, split table.Split) float32 {
	const tied, untied = 6, -6
	if d.senses(whole) == nil {
		return 0
	}
	modifier, head := d.ties(whole, split.Modifier), d.ties(whole, split.Head)
	// If no sense refers to a short last part, that is more likely a suffix (-age, -ant).
	if head.pointed+head.mentioned > 0 ||
		modifier.pointed+modifier.mentioned > 0 && utf8.RuneCountInString(split.Head.Lemma) > table.ShortestPart {
		return tied
	}
	return untied
}
