package format

import (
	"regexp"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

var uniMorph = input.Schema{
	Kind: "a file of UniMorph's derivations", Fixed: true, IgnoreRest: true, SkipIncomplete: true,
	Columns: []input.Column{
		{Names: []string{"base", "source", "source word"}, Type: input.Entries},
		{Names: []string{"derived", "target", "target word"}, Type: input.Entries},
		{Names: []string{"pos", "tags", "features"}, Optional: true},
		{Names: []string{"affix", "morpheme", "rule"}, Optional: true},
	},
}

var tagPair = regexp.MustCompile(`^([A-Z][A-Z.]*):([A-Z][A-Z.]*)$`)

// readUniMorph reads UniMorph's derivations, in rows such as "kind kindness ADJ:N -ness". It returns nil if the first row
// is not like that.
func readUniMorph(file input.File) (imported *Import, err error) {
	const base, derived, tags, affix = 0, 1, 2, 3
	err = file.Table(uniMorph, func(row input.Row) error {
		pair := tagPair.FindStringSubmatch(row.Text(tags))
		if pair == nil {
			return row.Errorf(tags, "want two parts of speech such as V:N, found %.40q", row.Text(tags))
		}
		if imported == nil {
			imported = &Import{}
		}
		from, _, _ := strings.Cut(pair[1], ".") // V.PTCP
		to, _, _ := strings.Cut(pair[2], ".")
		imported.Links = append(imported.Links, word.Link{
			Base: taggedEntry(row.Text(base), from), Derived: taggedEntry(row.Text(derived), to), Rule: word.Normalize(row.Text(affix)),
		})
		return nil
	})
	return imported, err
}
