package lang

import (
	"errors"
	"io/fs"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/rule"
)

const rulesFile, conventionsFile = "derivation.rules", "conventions.rules"

// WithRules returns the codes of the languages that have built-in rules.
func WithRules() []string { return having(rulesFile) }

// Conventions returns the parsed conventions.rules of every language that has that file.
var Conventions = sync.OnceValue(func() (known []rule.Conventions) {
	for _, code := range having(conventionsFile) {
		c, err := rule.ParseConventions(code, read(code, conventionsFile))
		if err != nil {
			panic("lang: " + err.Error())
		}
		known = append(known, c)
	}
	return known
})

// LoadRules reads a set of rules. If file.Path is the code of a language with built-in rules, such as de, it reads
// those. Otherwise it reads the file. To read a file that is named like a language, write ./de.
func LoadRules(file input.File) (set *rule.Set, err error) {
	code := strings.ToLower(file.Path)
	if text := read(code, rulesFile); text != "" {
		if set, err = rule.Parse(file.Name(), text, Conventions()...); err != nil {
			return nil, err
		}
		return set.In(code), nil
	}
	text, err := file.Text()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, file.Errorf(0, "no such file, and no such built-in rule set (there are %s)", strings.Join(WithRules(), ", "))
	} else if err != nil {
		return nil, err
	}
	return rule.Parse(file.Name(), text, Conventions()...)
}
