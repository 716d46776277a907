package wordkin

import (
	"context"

	"wordkin.example/wordkin/internal/analogy"
	"wordkin.example/wordkin/internal/word"
)

// A Factor is one piece of each of the four strings of an analogy A : B = C : D. In a factor, either A = B and C = D, or
// A = C and B = D. The analogy walk : walker = talk : talker has two: (walk, walk, talk, talk) and ("", er, "", er).
type Factor = analogy.Factor

// A WordPair is one side of an analogy, such as walk : walker.
type WordPair = analogy.Pair

// An Analogy is the verdict on A : B = C : D under two definitions, which agree
// on ordinary words and differ on some odd strings.
type Analogy struct {
	// Holds says that the strings can be cut into factors. Factors is then a way to do so with as few as possible.
	Holds   bool     `json:"holds"`
	Factors []Factor `json:"factors,omitempty"`
	// Lepage says that the strings meet Lepage's conditions. The edit distance from A to B equals that from C to D, the
	// distance from A to C equals that from B to D, and A and D together have the same letters as B and C together.
	Lepage bool `json:"lepage"`
}

// CheckAnalogy reports whether a is to b as c is to d in spelling, as in walk : walker = talk : talker.
func CheckAnalogy(a, b, c, d string) (Analogy, error) {
	if err := normalizeTerms(&a, &b, &c, &d); err != nil {
		return Analogy{}, err
	}
	factors, holds := analogy.Factorise(a, b, c, d)
	return Analogy{holds, factors, analogy.MeetsLepage(a, b, c, d)}, nil
}

// SolveAnalogy finds the string that is to c as b is to a: govern, governable and accept give acceptable. It returns up
// to 100 solutions, those with the fewest factors. Any that meet Lepage's conditions come first.
func SolveAnalogy(a, b, c string) ([]string, error) {
	if err := normalizeTerms(&a, &b, &c); err != nil {
		return nil, err
	}
	return analogy.Solve(a, b, c), nil
}

func normalizeTerms(terms ...*string) error {
	for _, term := range terms {
		*term = word.Parse(*term).Lemma
		if err := checkLength(*term); err != nil {
			return err
		}
	}
	return nil
}

// Analogies finds the pairs of words in the list that differ as a and b do: for happy and happiness, such pairs as lazy
// and laziness. It returns every other pair C : D for which a : b = C : D can be cut into factors or, if lepage is set,
// meets Lepage's conditions. Those with the fewest factors come first.
func (s *Similarity) Analogies(a, b string, lepage bool) ([]WordPair, error) {
	if err := normalizeTerms(&a, &b); err != nil {
		return nil, err
	}
	if a, b = s.metrics.Spell(a), s.metrics.Spell(b); lepage {
		return s.metrics.Analogies().Analogies(a, b, analogy.MeetsLepage), nil
	}
	return s.metrics.Analogies().Analogies(a, b, analogy.Holds), nil
}

// Clusters calls visit with each analogical cluster in the list that has at least fewest pairs, the largest first. A
// cluster is a set of pairs of which any two meet Lepage's conditions, such as walk : walker, talk : talker and so on.
// The time grows with the square of the list's length.
func (s *Similarity) Clusters(ctx context.Context, fewest int, visit func([]WordPair) error) error {
	return s.metrics.Analogies().Clusters(ctx, fewest, visit)
}
