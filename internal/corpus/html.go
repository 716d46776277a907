package corpus

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// This file reads a web page as a flat list of tags and texts, and builds no tree. In a browser's tree, an element that
// lacks its end tag takes in the rest of the page. After an unclosed <code>, readers still see all that text, but we
// would leave it out as code. So here an element hides its content only if it is closed.

var (
	// notProse lists the elements whose content is left out: what a page does not show, or shows as code, as controls or as
	// struck out.
	notProse = setOf("noscript template iframe noembed noframes svg math canvas object nav select button textarea code kbd samp var del rt rp")
	// typewritten elements hold programs, but also letters and poems, so isProse decides whether to keep their content.
	typewritten = setOf("pre tt")
	// inWord lists the elements that may stand inside a word. Those of inSentence separate words, and all others end a
	// sentence.
	inWord = setOf("a abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr q rb rp rt ruby s small span strike strong " +
		"time u wbr")
	inSentence = setOf("img input label sub sup svg math code kbd samp var tt script style button")
)

// A pageToken is a tag or the text between two tags.
type pageToken struct {
	kind html.TokenType
	data string // a tag's name, or the text
	// end is the index of the tag that closes a start tag, or 0 if none does.
	end    int
	hidden bool
}

// copyPage writes the prose of a web page, a block a line.
func copyPage(u *unwrapper, document io.Reader) error {
	source, err := readDocument(document)
	if err != nil {
		return err
	}
	p := &prose{out: u}
	p.addPage(tokenizePage(source))
	return p.endBlock()
}

// tokenizePage pairs each end tag with the last open tag of its name. It leaves out comments, scripts and styles.
func tokenizePage(source []byte) (tokens []pageToken) {
	open := map[string][]int{}
	closeLast := func(name string) {
		if n := len(open[name]); n > 0 {
			tokens[open[name][n-1]].end, open[name] = len(tokens), open[name][:n-1]
		}
	}
	for z, inScript := html.NewTokenizer(bytes.NewReader(source)), false; z.Next() != html.ErrorToken; {
		t := z.Token()
		if t.Type == html.CommentToken || t.Type == html.DoctypeToken || t.Type == html.TextToken && inScript {
			continue
		}
		// The tokenizer would take all that follows an unclosed <iframe>, or XHTML's <title/>, for one text.
		if inScript = t.Type == html.StartTagToken && (t.Data == "script" || t.Data == "style"); !inScript {
			z.NextIsNotRawText()
		}
		if t.Type != html.TextToken && (t.Data == "ruby" || t.Data == "rb" || t.Data == "rt" || t.Data == "rp") {
			closeLast("rt") // these two need no end tag
			closeLast("rp")
		}
		switch t.Type {
		case html.StartTagToken:
			open[t.Data] = append(open[t.Data], len(tokens))
		case html.EndTagToken:
			closeLast(t.Data)
		}
		isMenu := slices.Contains(t.Attr, html.Attribute{Key: "role", Val: "navigation"})
		tokens = append(tokens, pageToken{kind: t.Type, data: t.Data, hidden: notProse[t.Data] || isMenu})
	}
	return tokens
}

func (p *prose) addPage(tokens []pageToken) {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		switch name := t.data; {
		case t.kind == html.TextToken:
			p.add(t.data)
		case name == "br":
			p.breakLine()
		case inSentence[name]:
			p.add(" ")
		case !inWord[name]:
			_ = p.endBlock() // the last call reports it
		case t.kind == html.EndTagToken:
			p.closeElement(name == "a")
		default:
			p.openElement(name == "a")
		}
		if t.end == 0 || !t.hidden && !typewritten[t.data] {
			continue
		}
		if !t.hidden {
			p.addTypewritten(tokens, i)
		}
		i = t.end - 1
	}
}

// addTypewritten adds the text of the pre or tt element that starts at tokens[start], if it reads as prose.
func (p *prose) addTypewritten(tokens []pageToken, start int) {
	var text strings.Builder
	for i := start + 1; i < tokens[start].end; i++ {
		switch t := tokens[i]; {
		case t.kind == html.TextToken:
			text.WriteString(t.data)
		case t.hidden && t.end > 0:
			text.WriteByte(' ')
			i = t.end - 1
		case !inWord[t.data] && !inSentence[t.data]:
			text.WriteByte('\n')
		}
	}
	switch {
	case !isProse(text.String()):
	case tokens[start].data == "pre":
		_ = p.out.copyString(text.String()) // the last call of endBlock reports it
	default:
		p.add(text.String())
	}
}

// isProse tells a letter or a poem from a program, by its sentence marks and the lack of symbols.
func isProse(text string) bool {
	symbols, marks := 0, 0
	for i, r := range text {
		if strings.ContainsRune(`{}[]=<>$\|/#_`, r) || r == '(' && i > 0 && text[i-1] > ' ' {
			symbols++
		} else if strings.ContainsRune(".,!?", r) && (i+1 == len(text) || text[i+1] <= ' ') {
			marks++
		}
	}
	return marks > 4*symbols
}
