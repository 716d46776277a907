package corpus

import (
	"bytes"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

const (
	maxDocument = 64 << 20
	maxNesting  = 200
)

// readDocument is for the parsers that need all of a document at once.
func readDocument(document io.Reader) ([]byte, error) {
	source, err := io.ReadAll(io.LimitReader(document, maxDocument+1))
	if len(source) > maxDocument {
		return nil, fmt.Errorf("larger than the limit of %d MiB for Markdown or a web page; split it", maxDocument>>20)
	}
	return source, err
}

// prose gathers the text of one block, such as a paragraph, of an HTML, Markdown or TEI document. Any run of white space
// in the source becomes one space.
type prose struct {
	out  *unwrapper
	text []byte
	// glued says that a word was divided, so white space is ignored until its second half comes.
	glued bool
	// closed says that an element has ended since the last text was added. closedWords says that it was one that holds
	// whole words.
	closed, closedWords bool
	// atSeam says that we are at a boundary of elements where a capital after a small letter starts a new word.
	atSeam bool
}

// openElement decides whether neighbouring elements need a space between them, which a style sheet would have supplied.
// Two elements that hold whole words always do: <forename>John</forename><surname>Smith</surname>. Others get one only
// before a capital, because <b>K</b><i>äufer</i> and <name>Goethe</name>s are single words.
func (p *prose) openElement(holdsWords bool) {
	if holdsWords && p.closedWords {
		p.add(" ")
	}
	p.atSeam = p.atSeam || p.closed || holdsWords
}

func (p *prose) closeElement(holdsWords bool) {
	p.closed, p.closedWords = true, p.closedWords || holdsWords
}

func (p *prose) add(text string) {
	if text == "" {
		return
	}
	if p.atSeam && !p.glued {
		last, _ := utf8.DecodeLastRune(p.text)
		if first, _ := utf8.DecodeRuneInString(text); unicode.IsLower(last) && unicode.IsUpper(first) {
			p.text = append(p.text, ' ')
		}
	}
	p.closed, p.closedWords, p.atSeam = false, false, false
	for _, r := range text {
		switch {
		case r == '\n' && !p.glued && p.endsInHyphen():
			p.glue()
		case !unicode.IsSpace(r):
			p.text, p.glued = utf8.AppendRune(p.text, r), false
		case !p.glued && len(p.text) > 0 && p.text[len(p.text)-1] > ' ':
			p.text = append(p.text, ' ')
		}
	}
}

func (p *prose) endsInHyphen() bool {
	_, hyphen := cutHyphen(bytes.TrimRight(p.text, " "))
	return hyphen != 0
}

// breakLine adds a visible line break, such as <br>. The unwrapper decides whether it ends a sentence or only a printed
// line.
func (p *prose) breakLine() { p.text = append(bytes.TrimRight(p.text, " "), '\n') }

// glue handles a line break inside a word, so that the next text continues that word.
func (p *prose) glue() {
	rest, hyphen := cutHyphen(bytes.TrimRight(p.text, " \n"))
	if p.text, p.glued = rest, true; hyphen != 0 && hyphen != softHyphen {
		p.text = append(p.text, brokenHyphen...)
	}
}

func (p *prose) endBlock() error {
	if len(p.text) == 0 {
		return p.out.failure()
	}
	text := string(p.text)
	p.text, p.glued = p.text[:0], false
	return p.out.copyString(text)
}
