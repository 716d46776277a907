package dump

import (
	"encoding/json"
	"io"

	"wordkin.example/wordkin/internal/word"
)

type jsonEntry struct {
	entry
	Bases []jsonBase `json:"bases"`
	Parts []string   `json:"parts"`
	Forms []string   `json:"forms"`
}

type jsonBase struct {
	Base        string  `json:"base"`
	Rule        string  `json:"rule"`
	Probability float32 `json:"probability"`
	Accepted    bool    `json:"accepted"`
	Meaning     string  `json:"meaning"`
}

// WriteJSONLines writes a line of JSON for each entry. Every line has all the fields, even those that are empty.
func (s Source) WriteJSONLines(w io.Writer) error {
	forms, err := s.allForms()
	if err != nil {
		return err
	}
	formsOf, partsOf := map[word.ID][]string{}, map[word.ID][]string{}
	for _, form := range forms {
		formsOf[form.Entry] = append(formsOf[form.Entry], form.Spelling)
	}
	for _, compound := range s.Compounds {
		for _, part := range compound.Parts {
			partsOf[compound.Word] = append(partsOf[compound.Word], s.Vocabulary.Name(part))
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for e := range s.entries() {
		line := jsonEntry{e, []jsonBase{}, append([]string{}, partsOf[e.ID]...), append([]string{}, formsOf[e.ID]...)}
		for _, i := range s.Graph.LinksOf(e.ID) {
			if l := s.Graph.Links[i]; l.Derived == e.ID {
				line.Bases = append(line.Bases, jsonBase{s.Vocabulary.Name(l.Base), s.rule(l), l.Probability, s.accepted(l), s.meaning(l)})
			}
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
