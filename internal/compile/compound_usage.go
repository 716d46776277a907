package compile

import (
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// The cosine between a compound's vector and that of its nearer part is about 0.4. For a word and the nearer of two
// random words, it is about 0.1. Each 0.1 by which the cosine falls short of usualCosine takes 1 from a split's log
// odds.
const usualCosine, cosineWeight = 0.2, 10

// doubtFromUsage returns the log odds against a split of an entry that come from how the three words are used.
// Letters alone cannot tell a compound from a loanword that happens to hold two words, but two things can:
//
//   - A compound is seldom commoner than its parts. Swedish kontakt is a thousand times as common as kont.
//   - It is used somewhat like one of them. porträtt has nothing in common with port or rätt.
func doubtFromUsage(in Input, whole word.ID, s table.Split) (doubt float32) {
	words, nearest, compared := in.Vocabulary, float32(-1), false
	for _, part := range [...]word.Entry{s.Modifier, s.Head} {
		id, frequency := words.Exactly(part), 0.0
		if id != word.None {
			frequency = frequencyOf(words, id)
		}
		// A function word's count often goes to a homograph, and says little.
		if part.POS != word.Other {
			doubt += max(0, learn.Ln(float32((words.Frequency(whole)+1)/(frequency+1))))
		}
		if id != word.None && in.Space != nil {
			if cosine, known := in.Space.Similarity(whole, id); known {
				nearest, compared = max(nearest, cosine), true
			}
		}
	}
	if compared {
		doubt += cosineWeight * max(0, usualCosine-nearest)
	}
	return doubt
}
