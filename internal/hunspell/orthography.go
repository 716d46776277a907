package hunspell

import (
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// An orthography turns words into the dictionary's inner spelling and back. The inner spelling is the one that its stems
// and affixes have. A word gets there by the replacements of the ICONV table, such as ’ to ', and by losing the
// characters that IGNORE lists.
type orthography struct {
	input, output conversion
	ignored       string
	// mirrored is set by COMPLEXPREFIXES, which allows two prefixes and one suffix. We then keep all text backwards, so
	// that prefixes become suffixes, and the search for two suffixes finds them.
	mirrored bool
	// dottedI says that the capital of i is İ and that of ı is I, as in Turkish.
	dottedI bool
	// checkSharps lets SS stand for ß in a word in capitals.
	checkSharps bool
	// decomposed says that ICONV takes letters apart, as the Korean dictionary does with syllables. We must then leave
	// the dictionary's own text decomposed too, or no word would match it.
	decomposed bool
}

// inward turns a word into the inner spelling. It does not mirror it yet, since letter case must be dealt with first.
func (o *orthography) inward(spelling string) string {
	return o.withoutIgnored(o.input.apply(spelling))
}

func (o *orthography) outward(inner string) string {
	text := o.mirror(inner)
	if converted := o.output.apply(text); converted != text || o.decomposed {
		return word.Compose(converted)
	}
	return text
}

func (o *orthography) withoutIgnored(text string) string {
	if o.ignored == "" {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(o.ignored, r) {
			return -1
		}
		return r
	}, text)
}

func (o *orthography) mirror(text string) string {
	if !o.mirrored {
		return text
	}
	letters := []rune(text)
	slices.Reverse(letters)
	return string(letters)
}

// A conversion is an ICONV or OCONV table. An underscore ties a pattern to the
// start or the end of a word.
type conversion struct {
	replacements map[string]string
	longest      int
	starts       [256]bool // the bytes that patterns start with
}

func (c *conversion) add(pattern, replacement string) {
	letters := strings.TrimPrefix(pattern, "_")
	// A rule that changes nothing can still matter, by keeping a shorter rule from applying to its letters. With only
	// one letter it cannot, so we drop it.
	if letters == "" || pattern == replacement && len([]rune(pattern)) == 1 {
		return
	}
	if c.replacements == nil {
		c.replacements = map[string]string{}
	}
	c.replacements[pattern] = replacement
	c.longest = max(c.longest, len(letters))
	c.starts[letters[0]] = true
}

// apply replaces the longest pattern at each place, from left to right.
func (c *conversion) apply(text string) string {
	var converted []byte
	copied := 0
	for at := 0; at < len(text); at++ {
		if !c.starts[text[at]] {
			continue
		}
		for end := min(len(text), at+c.longest); end > at; end-- {
			if replacement, found := c.find(text[at:end], at == 0, end == len(text)); found {
				converted = append(append(converted, text[copied:at]...), replacement...)
				copied, at = end, end-1
				break
			}
		}
	}
	if copied == 0 {
		return text
	}
	return string(converted) + text[copied:]
}

func (c *conversion) find(letters string, first, last bool) (replacement string, found bool) {
	if first && last {
		replacement, found = c.replacements["_"+letters+"_"]
	}
	if !found && last {
		replacement, found = c.replacements[letters+"_"]
	}
	if !found && first {
		replacement, found = c.replacements["_"+letters]
	}
	if !found {
		replacement, found = c.replacements[letters]
	}
	return replacement, found
}
