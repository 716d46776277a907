package rule

import (
	"regexp"
	"slices"
	"strings"
)

// This file parses a transform, the part of a rule that changes the spelling, such as sfx "ness" & try (rsfx "y" "i").

// Limits on one transform, with the definitions that it uses written out.
const (
	maxDepth = 64
	maxSize  = 2000
)

// expression reads alternatives: sequence { (.|. or .||.) sequence }.
func (p *parser) expression() *transform {
	start := p.at
	t := p.sequence()
	for {
		switch {
		case p.accept(".||."):
			t = p.limited(start, combine(orElse, t, p.sequence()))
		case p.accept(".|."):
			t = p.limited(start, combine(both, t, p.sequence()))
		default:
			return t
		}
	}
}

// sequence reads term { & term }. The terms are applied from right to left.
func (p *parser) sequence() *transform {
	start := p.at
	t := p.term()
	for p.accept("&") {
		t = p.limited(start, then(p.term(), t))
	}
	return t
}

// limited returns t, or reports an error at start if t is too large.
func (p *parser) limited(start int, t *transform) *transform {
	if t.size > maxSize || t.depth > maxDepth {
		p.failAt(start, "this transform is too large: the limits are %d operators and pairs, nested %d deep", maxSize, maxDepth)
		return identity
	}
	return t
}

var places = map[string]operator{"pfx": atStart, "sfx": atEnd, "ifx": inside}

func (p *parser) term() *transform {
	// Printing "try (f)" takes two levels of terms for one of depth.
	if p.nesting++; p.nesting > 2*maxDepth+2 {
		p.failAt(p.at, "this transform is nested more than %d deep", maxDepth)
		return identity
	}
	defer func() { p.nesting-- }()
	start := p.at
	if p.accept("(") {
		defer p.expect(")")
		return p.expression()
	}
	if p.accept("$") {
		return p.expression()
	}
	name := p.peekIdentifier()
	if !isOperator(name) {
		if t, ok := p.definitions[name]; ok {
			p.accept(name)
			return t
		}
		p.want(`a transform, such as sfx "er", or a name defined above by let`)
		return identity
	}
	p.accept(name)
	switch name {
	case "nul":
		return identity
	case "try":
		return p.limited(start, combine(orElse, p.term(), identity))
	case "opt":
		return p.limited(start, combine(both, p.term(), identity))
	case "when":
		return p.condition(when)
	case "unless":
		return p.condition(unless)
	}
	return p.limited(start, p.replacement(name))
}

func isOperator(name string) bool {
	switch name {
	case "nul", "try", "opt", "when", "unless", "sfx", "pfx":
		return true
	}
	return len(name) == 4 && strings.ContainsAny(name[:1], "dra") && places[name[1:]] != keep
}

// replacement reads the arguments of an operator that changes letters. The name's last three letters say where: pfx at
// the start, sfx at the end, ifx inside. A letter before them says how: d deletes, r replaces, and a takes a list of
// alternative replacements. Without such a letter, the operator adds its argument.
func (p *parser) replacement(name string) *transform {
	start := p.at
	var pairs [][2]string
	switch name[0] {
	case 'd':
		pairs = [][2]string{{p.quoted(), ""}}
	case 'r':
		pairs = [][2]string{{p.quoted(), p.quoted()}}
	case 'a':
		pairs = p.pairs()
	default:
		pairs = [][2]string{{"", p.quoted()}}
	}
	place := places[name[len(name)-3:]]
	if place == inside && slices.ContainsFunc(pairs, func(pair [2]string) bool { return pair[0] == "" }) {
		p.failAt(start, "%s needs something to replace: empty text is found everywhere", name)
	}
	return replaceAny(place, pairs)
}

func (p *parser) pairs() [][2]string {
	var pairs [][2]string
	p.expect("[")
	for more := true; more; more = p.accept(",") {
		p.expect("(")
		old := p.quoted()
		p.expect(",")
		pairs = append(pairs, [2]string{old, p.quoted()})
		p.expect(")")
	}
	p.expect("]")
	return pairs
}

func (p *parser) condition(op operator) *transform {
	start := p.at
	source := p.quoted()
	if p.patterns[source] == nil {
		pattern, err := regexp.Compile(source)
		if err != nil {
			p.failAt(start, "%v", err)
			return identity
		}
		p.patterns[source] = pattern
	}
	return &transform{op: op, pattern: p.patterns[source], size: 1}
}

// class reads names of classes joined by ++, in parentheses or not.
func (p *parser) class() class {
	var c class
	open := 0
	for more := true; more; more = p.accept("++") {
		for p.accept("(") {
			open++
		}
		c |= p.className()
		for open > 0 && p.accept(")") {
			open--
		}
	}
	if open > 0 {
		p.want(")")
	}
	return c
}

func (p *parser) className() class {
	name := p.peekIdentifier()
	for _, named := range classNames {
		if strings.EqualFold(name, named.name) {
			p.accept(name)
			return named.class
		}
	}
	p.want("a word class (nouns, mNouns, fNouns, nNouns, verbs, adjectives, adverbs, others or words)")
	return anyWord
}
