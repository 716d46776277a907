package format

import (
	"errors"
	"fmt"
	"strings"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// DErivBase 1 has a line for each lemma, with a colon and then its relatives. Each relative may have a score, which is 1
// divided by the number of steps that lead to it.
//
//	Aalener_Nm: Aalen_Nn 1.00 aalen_V 0.50

func isRelatives(lines []string) bool {
	return most(lines, func(line string) bool {
		head, found := strings.CutSuffix(fields(line)[0], ":")
		return found && isTagged(head)
	})
}

// readRelatives reads DErivBase 1, and links the words that are one step apart. If a line has no scores, it takes the
// line as a family, and guesses the links from the spellings.
func readRelatives(file input.File) (*Import, error) {
	imported := &Import{}
	linked, inFamily := map[word.Link]bool{}, map[word.Entry]bool{}
	return imported, eachLine(file, func(_ int, line string) error {
		f := fields(line)
		first, found := strings.CutSuffix(f[0], ":")
		head, err := parseEntry(first)
		if !found || err != nil {
			return errors.New("want a lemma, a colon and its relatives, as in: Aalener_Nm: Aalen_Nn 1.00")
		}
		imported.Words = append(imported.Words, head)
		scored := len(f) > 2 && !isTagged(f[2])
		members := []word.Entry{head}
		for i := 1; i < len(f); i++ {
			e, err := parseEntry(f[i])
			if err != nil || e.POS == word.Untagged || scored && i+1 == len(f) {
				return fmt.Errorf("want a lemma with its tag and, if the others have one, its score; found %.40q", f[i])
			}
			if members = append(members, e); !scored {
				continue
			}
			i++
			score, err := parseProbability(f[i])
			if err != nil {
				return err
			}
			l := word.Link{Base: head, Derived: e}
			if compareSimplicity(head, e) > 0 {
				l.Base, l.Derived = e, head
			}
			if score == 1 && !linked[l] {
				linked[l], imported.Links = true, append(imported.Links, l)
			}
		}
		if len(members) > family.MaxFamily {
			return tooManyMembers(len(members))
		}
		if !scored && !inFamily[head] {
			imported.Links = append(imported.Links, guessTree(members)...)
		}
		for _, e := range members[1:] {
			if !inFamily[e] {
				inFamily[e], imported.Words = true, append(imported.Words, e)
			}
		}
		return nil
	})
}
