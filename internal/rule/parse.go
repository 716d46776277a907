package rule

import (
	_ "embed" // for the prelude
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// Limits on a rule file.
const (
	maxRules   = 100_000
	maxClauses = 64
	// maxFileSize bounds the sizes of all transforms together, since a short
	// file can use a large definition many times.
	maxFileSize = 1_000_000
)

// Conventions are what a language's rule files take for granted. They are its definitions, and how a lemma becomes the
// stem that rules see. German rules, for example, see a verb without its -en.
type Conventions struct {
	language string
	parsed   *parser
}

// ParseConventions reads a language's conventions from a file that has statements but no rules.
func ParseConventions(language, text string) (Conventions, error) {
	p := newParser()
	p.file(language, text)
	return Conventions{language, p}, p.err
}

func newParserWith(known []Conventions) *parser {
	p := newParser()
	for _, c := range known {
		maps.Copy(p.definitions, c.parsed.definitions)
	}
	return p
}

// Parse reads a rule file. The path is for its errors, which are *input.Error. The file may use the definitions of the
// known conventions. If it has no stem or lemma statement, we cannot tell which language it is for, so the set holds its
// rules once under each of the known conventions, and once as written.
func Parse(path, text string, known ...Conventions) (*Set, error) {
	p := newParserWith(known)
	p.file(path, norm.NFC.String(text))
	if len(p.rules) == 0 {
		p.failAt(0, "there is no rule in this file")
	}
	set, asWritten := &Set{Source: text}, p.finish(p.conventions)
	for i := 0; i < len(known) && !p.declared; i++ {
		set.readings = append(set.readings, reading{known[i].language, p.finish(known[i].parsed.conventions)})
	}
	set.readings = append(set.readings, reading{"", asWritten})
	return set, p.err
}

type parser struct {
	scanner
	conventions
	declared    bool // the file has a stem or lemma statement
	definitions map[string]*transform
	patterns    map[string]*regexp.Regexp
	nesting     int
	rules       []Rule
	starts      map[string]int // where each rule stands, by name
}

// conventions are what a file's stem, lemma and capitalNouns statements say. They hold for all its rules.
type conventions struct {
	// By part of speech, stem turns a lemma into what rules see, and lemma turns their result into a lemma again.
	stem, lemma  [word.Other + 1]*transform
	capitalNouns bool
}

func newParser() *parser {
	p := &parser{definitions: map[string]*transform{}, patterns: map[string]*regexp.Regexp{}, starts: map[string]int{}}
	for pos := range p.stem {
		p.stem[pos], p.lemma[pos] = identity, identity
	}
	return p
}

// statementWords start a statement other than a rule. The last four are the
// Haskell that stands around the rules in DErivBase's source.
var statementWords = map[string]bool{
	"let": true, "stem": true, "lemma": true, "capitalNouns": true,
	"module": true, "import": true, "dPattern": true, "dPatterns": true,
}

func (p *parser) file(path, text string) {
	p.scanner = scanner{path: path, text: text}
	for p.advance(0); !p.done(); {
		if keyword := p.peekName(); statementWords[keyword] {
			p.statement(keyword)
		} else {
			p.rule()
		}
		if !p.onNewLine() {
			p.want("the end of the line")
		}
	}
}

func (p *parser) statement(keyword string) {
	switch keyword {
	case "let":
		p.accept(keyword)
		name := p.peekIdentifier()
		if name == "" || isOperator(name) {
			p.want("a new name")
		}
		p.accept(name)
		p.expect("=")
		p.definitions[name] = p.expression()
	case "stem":
		p.accept(keyword)
		p.convention(&p.stem)
	case "lemma":
		p.accept(keyword)
		p.convention(&p.lemma)
	case "capitalNouns":
		p.accept(keyword)
		p.capitalNouns = true
	case "dPatterns":
		p.advance(max(len(p.restOfLine()), strings.IndexByte(p.rest(), ']')+1))
	default:
		p.advance(len(p.restOfLine()))
	}
}

// convention reads the rest of a stem or lemma statement, and sets its transform for each part of speech that it names.
func (p *parser) convention(byPOS *[word.Other + 1]*transform) {
	start := p.at
	c := p.class()
	if c&nouns != 0 && c&nouns != nouns {
		p.failAt(start, "a stem or lemma statement is for all nouns, not for one gender")
	}
	p.expect("=")
	t := p.expression()
	for pos := word.Noun; pos <= word.Other; pos++ {
		if c&posClasses[pos] != 0 {
			byPOS[pos] = t
		}
	}
	p.declared = true
}

var (
	derivBaseID = regexp.MustCompile(`^d[NVA]{2}\d+(\.\d+)?$`)
	// bodyOnLine tells a rule's body from a remark that follows a DErivBase id.
	bodyOnLine = regexp.MustCompile(`^(=|dPattern|[($ ]*(nul|try|opt|when|unless|p?uml|[dra]?[spi]fx)\b)|(ouns|verbs|adjectives)\W*$`)
)

func (p *parser) rule() {
	start := p.at
	name := p.peekName()
	if name == "" {
		if !strings.HasPrefix(p.rest(), `"`) {
			p.want("a rule's name")
		}
		name = p.quoted()
	} else {
		p.accept(name)
	}
	if earlier, taken := p.starts[name]; taken {
		p.failAt(start, "a rule named %s already stands on line %d", name, 1+strings.Count(p.text[:earlier], "\n"))
	}
	if name == "" || len(name) > maxString || !utf8.ValidString(name) {
		p.failAt(start, "a rule needs a name, in UTF-8 and of at most %d bytes", maxString)
	}
	if len(p.rules) == maxRules {
		p.failAt(start, "a file holds at most %d rules", maxRules)
	}
	p.starts[name] = start

	if !p.onNewLine() {
		p.accept(":")
	}
	if derivBaseID.MatchString(name) && !p.onNewLine() && !bodyOnLine.MatchString(p.restOfLine()) {
		p.advance(len(p.restOfLine()))
	}
	p.accept("=")
	if p.acceptWord("dPattern") {
		p.quoted()
	}
	r := p.body()
	r.Name = name
	p.rules = append(p.rules, r)
}

var affixList = regexp.MustCompile(`^(?:(?:-[^ |]+|[^ |]+-)(?:[ |]|$))+$`)

// body reads clauses, separated by semicolons, and the marks after them.
func (p *parser) body() Rule {
	var r Rule
	for more := true; more; more = p.accept(";") {
		if len(r.clauses) == maxClauses {
			p.failAt(p.at, "a rule has at most %d clauses", maxClauses)
		}
		c := clause{change: p.expression(), from: p.class()}
		if !p.acceptWord("same") {
			c.to = p.class()
		}
		r.clauses = append(r.clauses, c)
	}
	for !p.onNewLine() {
		switch {
		case p.acceptWord("opposite"):
			r.Opposite = true
		case p.acceptWord("inflection"):
			r.Inflection = true
		case p.acceptWord("compound"):
			r.Compound = true
		case p.acceptWord("learned"):
			r.Learned = true
		case p.acceptWord("variant"):
			r.Variant = true
		case p.acceptWord("sibling"):
			r.Sibling = true
		case p.acceptWord("as"):
			start := p.at
			if r.Affix = p.quoted(); !affixList.MatchString(r.Affix) {
				p.failAt(start, `want affixes such as "un-", "-able -ity" or "-ban|-ben"`)
			}
		case p.acceptWord("means"):
			i := slices.IndexFunc(graph.Meanings, func(m graph.Meaning) bool { return p.acceptWord(string(m)) })
			if i < 0 {
				p.want(fmt.Sprintf("one of the meanings %v", graph.Meanings))
			}
			r.Meaning = graph.Meanings[max(i, 0)]
		case p.acceptWord("capitalNouns"):
			r.CapitalNouns = true
		default:
			p.want("opposite, inflection, compound, learned, variant, sibling, as, means, a semicolon or the end of the line")
		}
	}
	return r
}

// finish returns the rules with the conventions built into each clause, so that they work on whole lemmas.
func (p *parser) finish(v conventions) []Rule {
	rules, size := slices.Clone(p.rules), 0
	for i, r := range rules {
		var clauses []clause
		for _, c := range r.clauses {
			clauses = append(clauses, v.onWholeLemmas(c)...)
		}
		for _, c := range clauses {
			size += p.limited(p.starts[r.Name], c.change).size
		}
		if size > maxFileSize {
			p.failAt(p.starts[r.Name], "with their definitions written out, the rules up to here have over %d operators and pairs", maxFileSize)
		}
		if len(clauses) > maxClauses {
			p.failAt(p.starts[r.Name], "a rule has at most %d clauses", maxClauses)
		}
		rules[i].clauses, rules[i].CapitalNouns = clauses, r.CapitalNouns || v.capitalNouns
	}
	return rules
}

// onWholeLemmas turns a clause on stems into clauses on lemmas. Each takes the base to its stem, applies the change,
// and makes a lemma of the result. A clause for several parts of speech becomes several clauses if their conventions
// differ, as those of German nouns and verbs do.
func (v *conventions) onWholeLemmas(c clause) []clause {
	var clauses []clause
	for _, from := range v.split(c.from) {
		if c.to == same {
			clauses = append(clauses, clause{then(then(from.stem, c.change), from.lemma), from.class, same})
			continue
		}
		for _, to := range v.split(c.to) {
			clauses = append(clauses, clause{then(then(from.stem, c.change), to.lemma), from.class, to.class})
		}
	}
	return clauses
}

// A stemClass is a class whose words all have the same stem and lemma transforms.
type stemClass struct {
	class
	stem, lemma *transform
}

func (v *conventions) split(c class) []stemClass {
	var parts []stemClass
next:
	for pos := word.Noun; pos <= word.Other; pos++ {
		part := stemClass{c & posClasses[pos], v.stem[pos], v.lemma[pos]}
		if part.class == 0 {
			continue
		}
		for i := range parts {
			if parts[i].stem == part.stem && parts[i].lemma == part.lemma {
				parts[i].class |= part.class
				continue next
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// ParseBody reads one rule without a name, which works on whole lemmas and may
// use the conventions' definitions. The path is for messages.
func ParseBody(path, text string, known ...Conventions) (Rule, error) {
	return newParserWith(known).parseOne(path, norm.NFC.String(text))
}

// parseOne parses a text that holds just one rule's body. An empty text gives a rule that matches nothing.
func (p *parser) parseOne(path, text string) (r Rule, err error) {
	p.scanner = scanner{path: path, text: text}
	if p.advance(0); !p.done() {
		r = p.body()
	}
	if !p.done() {
		p.want("the end of the rule")
	}
	if p.err != nil {
		return Rule{}, p.err
	}
	return r, nil
}

// stored parses a rule as a lexicon stores it. It is the inverse of Rule.Graph.
func (p *parser) stored(stored graph.Rule) (Rule, error) {
	r, err := p.parseOne("rule "+stored.Name, stored.Definition)
	r.Name, r.Opposite, r.Inflection, r.Compound, r.Learned = stored.Name, stored.Opposite, stored.Inflection, stored.Compound, stored.Learned
	r.Variant, r.Sibling, r.Affix, r.Meaning = stored.Variant, stored.Sibling, stored.Affix, stored.Meaning
	return r, err
}
