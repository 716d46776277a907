package validate

import (
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// An Example is a labelled pair.
type Example struct {
	Pair
	Class word.Class
	// Grade is the pair's transparency from 1 to 7, or 0 if none was given.
	Grade float32
}

// Related reports whether the example is of class R.
func (x Example) Related() bool { return x.Class == word.Related }

// Examples finds the pair of each label, in order. It keeps the pairs with a word that the lexicon lacks, since those
// can still be scored.
func (e *Evidence) Examples(labels []word.Label) []Example {
	examples := make([]Example, len(labels))
	for i, label := range labels {
		examples[i] = Example{Pair: e.Find(label.A, label.B), Class: label.Class}
	}
	return examples
}

// A Fold is one round of cross-validation, as indexes into the examples.
type Fold struct{ Train, Test []int }

// Folds splits examples for k-fold cross-validation. Each example is tested once, and never in a round that trains on a
// pair with one of its lemmas (letter case and part of speech aside). Training on govern and governor would give away
// too much about govern and government.
//
// Pairs that share a lemma are therefore grouped, and each group goes to the fold that has the fewest so far, the
// largest group first. A group stops growing when it would fill more than one fold. A pair that then shares a lemma
// with another fold's tests is left out of that round's training.
func Folds(examples []Example, k int, seed uint64) []Fold {
	lemmas, count := numberLemmas(examples)
	sets := graph.NewSets(count)
	pairsIn := make([]int, count)
	for _, pair := range lemmas {
		a, b := sets.Find(pair[0]), sets.Find(pair[1])
		if a == b {
			pairsIn[a]++
		} else if joined := pairsIn[a] + pairsIn[b] + 1; joined <= max(1, len(examples)/k) {
			sets.Join(a, b)
			pairsIn[sets.Find(a)] = joined
		}
	}
	groups := make([][]int, count)
	for i, pair := range lemmas {
		root := sets.Find(pair[0])
		groups[root] = append(groups[root], i)
	}
	rand.New(rand.NewPCG(seed, 3)).Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })

	folds := make([]Fold, k)
	for _, group := range groups {
		smallest := &folds[0]
		for f := range folds {
			if len(folds[f].Test) < len(smallest.Test) {
				smallest = &folds[f]
			}
		}
		smallest.Test = append(smallest.Test, group...)
	}
	for f := range folds {
		fold := &folds[f]
		slices.Sort(fold.Test)
		tested := make([]bool, count)
		for _, i := range fold.Test {
			tested[lemmas[i][0]], tested[lemmas[i][1]] = true, true
		}
		for i, pair := range lemmas {
			if !tested[pair[0]] && !tested[pair[1]] {
				fold.Train = append(fold.Train, i)
			}
		}
	}
	return folds
}

func numberLemmas(examples []Example) (lemmas [][2]word.ID, count int) {
	numbers := map[string]word.ID{}
	number := func(t Term) word.ID {
		key := word.Fold(t.Lemma)
		if _, ok := numbers[key]; !ok {
			numbers[key] = word.ID(len(numbers))
		}
		return numbers[key]
	}
	for _, x := range examples {
		lemmas = append(lemmas, [2]word.ID{number(x.A), number(x.B)})
	}
	return lemmas, len(numbers)
}
