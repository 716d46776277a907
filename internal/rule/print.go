package rule

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// Write writes a rule file that parses to the same rules. Those without a
// definition become comments. The comment function, which may be nil, gives a
// line to stand above rule i.
func Write(w io.Writer, rules []graph.Rule, comment func(i int) string) error {
	var text strings.Builder
	text.WriteString("-- These rules work on whole lemmas.\nstem words = nul\n")
	for i, r := range rules {
		text.WriteString("\n")
		if comment != nil && comment(i) != "" {
			text.WriteString("-- " + strings.Join(strings.Fields(comment(i)), " ") + "\n")
		}
		if r.Definition == "" {
			text.WriteString("-- " + printName(r.Name) + " is known only by its links.\n")
			continue
		}
		text.WriteString(printName(r.Name) + " = " + r.Definition)
		for i, marked := range []bool{r.Opposite, r.Inflection, r.Compound, r.Learned, r.Variant, r.Sibling, r.Affix != ""} {
			if marked {
				names := []string{" opposite", " inflection", " compound", " learned", " variant", " sibling", " as " + strconv.Quote(r.Affix)}
				text.WriteString(names[i])
			}
		}
		if r.Meaning != "" {
			text.WriteString(" means " + string(r.Meaning))
		}
		text.WriteString("\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// plainName is compiled only when needed, since it would add a tenth to the start of every command.
var plainName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-?[\pL\pN][\pL\pM\pN'./>_-]*$`)
})

func printName(name string) string {
	if plainName().MatchString(name) && !statementWords[name] && !strings.Contains(name, "--") && name == word.Normalize(name) {
		return name
	}
	return strconv.Quote(name)
}

var placeNames = map[operator]string{atStart: "pfx", atEnd: "sfx", inside: "ifx"}

func (t *transform) String() string {
	switch t.op {
	case keep:
		return "nul"
	case when:
		return "when " + strconv.Quote(t.pattern.String())
	case unless:
		return "unless " + strconv.Quote(t.pattern.String())
	case sequence:
		return t.left.operand() + " & " + t.right.operand()
	case both:
		return t.choice("opt", ".|.")
	case orElse:
		return t.choice("try", ".||.")
	}
	return t.replacement()
}

// isChoice reports whether t is printed with .|. or .||. outermost.
func (t *transform) isChoice() bool { return t.op > sequence && t.right.op != keep }

func (t *transform) operand() string {
	if t.isChoice() {
		return "(" + t.String() + ")"
	}
	return t.String()
}

func (t *transform) choice(short, symbol string) string {
	if !t.isChoice() {
		return short + " (" + t.left.String() + ")"
	}
	return t.left.String() + " " + symbol + " " + t.right.operand()
}

func (t *transform) replacement() string {
	place := placeNames[t.op]
	if len(t.pairs) != 1 {
		pairs := make([]string, len(t.pairs))
		for i, pair := range t.pairs {
			pairs[i] = fmt.Sprintf("(%q,%q)", pair[0], pair[1])
		}
		return "a" + place + " [" + strings.Join(pairs, ",") + "]"
	}
	switch old, with := t.pairs[0][0], t.pairs[0][1]; {
	case old == "":
		return fmt.Sprintf("%s %q", place, with)
	case with == "":
		return fmt.Sprintf("d%s %q", place, old)
	default:
		return fmt.Sprintf("r%s %q %q", place, old, with)
	}
}
