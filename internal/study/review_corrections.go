package study

import (
	"context"
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
)

// Corrections is a corrections file, which adds to those that a lexicon has.
type Corrections struct {
	Path string
	// Built are the lexicon's own corrections, which the file must not contradict.
	Built family.Corrections
}

// Read returns the file's corrections.
func (c Corrections) Read() (family.Corrections, error) {
	p, err := readTextFile(c.Path)
	if err != nil {
		return nil, err
	}
	return c.parse(p)
}

func (c Corrections) parse(p textFile) (family.Corrections, error) {
	list, err := family.ReadCorrections(input.File{Path: c.Path}.Holding(p.bytes()))
	if err != nil {
		return nil, err
	}
	if err := contradiction(c.Built, list); err != nil {
		return nil, fmt.Errorf("%s contradicts the corrections built into the lexicon: %w; `wordkin correct --replace` drops those", c.Path, err)
	}
	return list, nil
}

// Add appends a correction, unless the file already says the same. If earlier lines contradict it, a [Refusal] lists
// them. With replace, those lines become comments instead, and whatever else they said is written on new lines.
func (c Corrections) Add(ctx context.Context, added family.Correction, replace bool) error {
	alone := family.Corrections{added}
	if err := contradiction(alone); err != nil {
		return refuse("%v", err)
	}
	if err := contradiction(c.Built, alone); err != nil {
		return refuse("this contradicts the corrections built into the lexicon: %v; `wordkin correct --replace` drops those", err)
	}
	return edit(ctx, c.Path, func(p textFile) (textFile, error) {
		list, err := c.parse(p)
		if err != nil || slices.ContainsFunc(list, func(old family.Correction) bool { return old.Covers(added) }) {
			return p, err
		}
		kept, conflicts := slices.Concat(c.Built, alone).Admit(list)
		var remains family.Corrections
		for _, old := range conflicts {
			p.lines[old.Line-1] = "# replaced: " + p.lines[old.Line-1]
			remains = append(remains, slices.Concat(kept, remains).Salvage(old)...)
		}
		if len(conflicts) > 0 && !replace {
			refusal := refuse("this contradicts earlier corrections: %v", contradiction(c.Built, list, alone))
			refusal.Conflicts, refusal.Remains = asLines(conflicts), asLines(remains)
			return p, refusal
		}
		for _, line := range asLines(append(remains, added)) {
			p = p.with(line)
		}
		if list, err = c.parse(p); err == nil && (len(list) == 0 || !slices.Equal(list[len(list)-1].Words, added.Words)) {
			return p, refuse("a corrections file cannot hold these words: %s", added)
		}
		return p, err
	})
}

func asLines(list family.Corrections) (lines []string) {
	for _, c := range list {
		lines = append(lines, c.String())
	}
	return lines
}

// Remove takes back a correction, by removing each line that has it, with its words in any order. If a person typed a
// line differently from how Add writes it, or added a note, the line is turned into a comment instead.
func (c Corrections) Remove(ctx context.Context, removed family.Correction) error {
	return edit(ctx, c.Path, func(p textFile) (textFile, error) {
		list, err := c.parse(p)
		if err != nil {
			return p, err
		}
		list = slices.DeleteFunc(list, func(old family.Correction) bool { return old.Key() != removed.Key() })
		if len(list) == 0 {
			return p, refuse("%s has no line %q", c.Path, removed)
		}
		for _, old := range slices.Backward(list) {
			if at := old.Line - 1; p.lines[at] == old.String() {
				p = p.without(at)
			} else {
				p.lines[at] = "# removed: " + p.lines[at]
			}
		}
		return p, nil
	})
}

// contradiction says why the lists cannot stand together, if they cannot.
func contradiction(lists ...family.Corrections) error {
	_, err := slices.Concat(lists...).Contradiction()
	return err
}
