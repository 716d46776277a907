package rule

import (
	"regexp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A transform is the part of a rule that changes the spelling, as a tree of operators. It maps a spelling to a set of
// spellings. The set is empty if the transform does not apply, as rsfx "y" "i" does not to kind.
type transform struct {
	op          operator
	pairs       [][2]string    // atStart, atEnd, inside: each old part and its replacement
	pattern     *regexp.Regexp // when, unless
	left, right *transform     // sequence, both, orElse
	// size counts operators and pairs as if printed; depth, levels of parentheses.
	size, depth int
}

// An operator is what one node of a transform does. In the rule language, keep is nul, and atStart, atEnd and inside
// are the pfx, sfx and ifx operators. sequence is &. both is .|., which gives the results of both sides. orElse is
// .||., which tries its right side only if the left gives nothing.
type operator uint8

const (
	keep operator = iota
	atStart
	atEnd
	inside
	when
	unless
	sequence // right first, then left
	both
	orElse
)

var identity = &transform{op: keep, size: 1}

func replace(place operator, old, with string) *transform {
	return replaceAny(place, [][2]string{{old, with}})
}

func replaceAny(place operator, pairs [][2]string) *transform {
	if len(pairs) == 1 && pairs[0] == [2]string{} {
		return identity
	}
	for i, pair := range pairs {
		pairs[i] = [2]string{word.Fold(pair[0]), word.Fold(pair[1])}
	}
	return &transform{op: place, pairs: pairs, size: 1 + len(pairs)}
}

// then returns the transform that does first, then second.
func then(first, second *transform) *transform {
	switch {
	case first.op == keep:
		return second
	case second.op == keep:
		return first
	}
	return combine(sequence, second, first)
}

func combine(op operator, left, right *transform) *transform {
	t := &transform{op: op, left: left, right: right, size: 1 + left.size + right.size}
	t.depth = max(left.depth, right.depth)
	if op != sequence || left.op > sequence || right.op > sequence {
		t.depth++
	}
	return t
}

// A direction says which way a transform is run. Its value is the index, in a pair, of the letters to look for:
// forwards the y of {"y", "i"}, and backwards the i.
type direction int

const (
	forwards  direction = 0
	backwards direction = 1
)

// Bounds on one application of one rule to one word. Results past them are
// dropped; only a rule that stacks many changes inside a word comes near.
const (
	maxResults = 256
	maxSteps   = 20_000
)

// A machine runs transforms. Its stack holds the results so far, and is reused.
type machine struct {
	stack []string
	steps int
}

// run returns the distinct results of t on s. They are valid until the next run.
//
// Backwards, it ignores conditions and tries both sides of .||., since it cannot yet know what the base looked like.
// The results then include every true base of s but also some false ones, and the caller must check each by running it
// forwards.
func (m *machine) run(t *transform, s string, way direction) []string {
	m.stack, m.steps = m.stack[:0], 0
	m.push(t, s, way)
	return m.stack
}

// push adds the results of t on s to the top of the stack.
func (m *machine) push(t *transform, s string, way direction) {
	if m.steps++; m.steps > maxSteps {
		return
	}
	start := len(m.stack)
	switch t.op {
	case keep:
		m.add(start, s)
	case when, unless:
		if way == backwards || t.pattern.MatchString(s) == (t.op == when) {
			m.add(start, s)
		}
	case atStart, atEnd, inside:
		for i := range t.pairs {
			m.pushReplaced(start, t.op, s, t.pairs[i][way], t.pairs[i][1-way])
		}
	case sequence:
		first, second := t.right, t.left
		if way == backwards {
			first, second = second, first
		}
		m.push(first, s, way)
		middle := len(m.stack)
		for i := start; i < middle; i++ {
			m.push(second, m.stack[i], way)
		}
		m.moveDown(start, middle)
	case both, orElse:
		m.push(t.left, s, way)
		if t.op == both || way == backwards || len(m.stack) == start {
			m.push(t.right, s, way)
			m.moveDown(start, start)
		}
	}
}

func (m *machine) pushReplaced(start int, place operator, s, old, with string) {
	switch {
	case place == atStart && strings.HasPrefix(s, old):
		m.add(start, with+s[len(old):])
	case place == atEnd && strings.HasSuffix(s, old):
		m.add(start, s[:len(s)-len(old)]+with)
	case place == inside:
		for i := range s + "." { // each character boundary, the last included
			if strings.HasPrefix(s[i:], old) {
				m.add(start, s[:i]+with+s[i+len(old):])
			}
		}
	}
}

// add puts s into the set of results that begins at start on the stack. A change that leaves no letters gives no
// result.
func (m *machine) add(start int, s string) {
	if set := m.stack[start:]; s != "" && len(set) < maxResults && !slices.Contains(set, s) {
		m.stack = append(m.stack, s)
	}
}

// moveDown replaces the stack from start on with the results that begin at from, without repeats.
func (m *machine) moveDown(start, from int) {
	results := m.stack[from:]
	m.stack = m.stack[:start]
	for _, s := range results {
		m.add(start, s)
	}
}
