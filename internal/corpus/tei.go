package corpus

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"

	"wordkin.example/wordkin/internal/input"
)

var (
	// apparatus lists the elements that are left out: what the editors say of a text, what the printer added, and what was
	// struck out.
	apparatus = setOf(
		"teiHeader facsimile standOff fw del surplus rdg rdgGrp wit witDetail figDesc desc formula code eg egXML binaryObject index speaker")
	// asWritten are the elements that hold the source's own spelling. Inside a choice, we take the editor's reading instead.
	asWritten = setOf("sic orig abbr am")
	// teiInWord lists the elements that may hold a part of a word. Every other, such as a name or a date, holds whole
	// words.
	teiInWord = setOf("hi emph c g m pc seg add supplied unclear damage restore retrace mod corr sic reg orig abbr expan am ex " +
		"choice subst app lem anchor milestone ptr lb pb cb handShift metamark")
	teiBlocks = setOf("text front body back div div1 div2 div3 div4 div5 div6 div7 p ab s head lg list item label table row cell sp u stage " +
		"opener closer salute signed dateline byline trailer argument epigraph " +
		"titlePage titlePart docAuthor docImprint castItem figure entry bibl line")
)

// A teiReader follows the elements of a document.
type teiReader struct {
	prose
	open     []string
	skipping int // the depth of the element that is being passed over, or 0
	// aside holds the paragraphs that the open notes interrupt. Each is taken up again when its note ends.
	aside []prose
	// chosen says, for each open <choice>, whether one of its alternatives has been read. The others are then skipped.
	chosen []bool
	// joined says that the current <w> or <pc> is marked as having no space after it.
	joined bool
}

// copyTEI writes the text of a TEI document, a paragraph a line.
func copyTEI(u *unwrapper, file input.File, document io.Reader) error {
	decoder := xml.NewDecoder(document)
	// The entities that a DTD defines are left in the text, for input.Unescape.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	r := &teiReader{prose: prose{out: u}}
	for {
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return file.Errorf(syntax.Line, "not well-formed XML: %s", syntax.Msg)
		} else if errors.Is(err, io.EOF) {
			return r.endBlock()
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = r.start(token)
		case xml.EndElement:
			err = r.end()
		case xml.CharData:
			if r.skipping == 0 && len(r.open) > 0 && !r.within("choice") && !r.within("subst") {
				r.add(string(token))
			}
		}
		if line, _ := decoder.InputPos(); len(r.open) > maxNesting {
			return file.Errorf(line, "elements are nested deeper than the limit of %d", maxNesting)
		} else if len(r.text) > input.MaxLine {
			return file.Errorf(line, "a paragraph is longer than the limit of %d MiB", input.MaxLine>>20)
		} else if err != nil {
			return err
		}
	}
}

func (r *teiReader) within(name string) bool { return len(r.open) > 0 && r.open[len(r.open)-1] == name }

func (r *teiReader) start(element xml.StartElement) error {
	name, isChoice := element.Name.Local, r.within("choice")
	has := func(attribute string, values ...string) bool {
		return slices.ContainsFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == attribute && slices.Contains(values, a.Value) })
	}
	if r.open = append(r.open, name); r.skipping > 0 {
		return nil
	}
	if apparatus[name] || isChoice && (asWritten[name] || r.chosen[len(r.chosen)-1]) {
		r.skipping = len(r.open)
		return nil
	}
	if isChoice {
		r.chosen[len(r.chosen)-1] = true
	}
	if name != "note" { // a note may stand inside a word, and must not split it
		r.openElement(!teiInWord[name])
	}
	switch name {
	case "choice":
		r.chosen = append(r.chosen, false)
	case "note":
		r.aside, r.prose = append(r.aside, r.prose), prose{out: r.out}
	case "lb", "pb", "cb":
		if has("break", "no") || has("type", "inWord", "worddiv") {
			r.glue()
		} else {
			r.add("\n")
		}
	case "w", "pc":
		r.joined = has("join", "right", "both")
	case "l":
		r.text = append(r.text, '\n')
	case "gap", "space":
		r.add(" ")
	}
	if teiBlocks[name] {
		return r.endBlock()
	}
	return nil
}

func (r *teiReader) end() (err error) {
	depth := len(r.open)
	name := r.open[depth-1]
	switch r.open = r.open[:depth-1]; {
	case r.skipping > 0:
		if r.skipping == depth {
			r.skipping = 0
		}
	case name == "choice":
		r.chosen = r.chosen[:len(r.chosen)-1]
	case name == "note":
		err = r.endBlock()
		r.prose, r.aside = r.aside[len(r.aside)-1], r.aside[:len(r.aside)-1]
	case (name == "w" || name == "pc") && r.joined:
		r.glued = true
	case name == "w":
		r.add(" ")
	case teiBlocks[name]:
		err = r.endBlock()
	default:
		r.closeElement(!teiInWord[name])
	}
	return err
}
