package corpus

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
)

// A markup is a kind of document that is told by its first tag.
type markup uint8

const (
	noMarkup markup = iota
	webPage
	tei
	otherXML
)

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

// pageStarts are the first tags that show a file to be a web page. Extracted text may start with doc, p or b, so those
// are not here.
var pageStarts = setOf(
	"html head body title meta link base script style noscript div section article main header nav table center form svg")

// markupOf judges a document by its start.
func markupOf(head []byte) markup {
	if !bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n\ufeff"), []byte("<")) {
		return noMarkup
	}
	found := noMarkup
	for tokens := html.NewTokenizer(bytes.NewReader(head)); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return found
		case html.TextToken:
			if found != otherXML && len(bytes.Trim(tokens.Raw(), " \t\r\n\ufeff")) > 0 { // in XML, the end of a DOCTYPE
				return noMarkup
			}
		case html.CommentToken:
			if bytes.HasPrefix(tokens.Raw(), []byte("<?xml")) {
				found = otherXML
			}
		case html.DoctypeToken:
			switch name := strings.ToLower(string(tokens.Text())); {
			case strings.HasPrefix(name, "html"):
				return webPage
			case strings.HasPrefix(name, "tei"):
				return tei
			}
			found = otherXML
		default:
			name, _ := tokens.TagName()
			switch root := string(name[bytes.IndexByte(name, ':')+1:]); {
			case root == "tei" || root == "tei.2" || root == "teicorpus" || root == "teicorpus.2":
				return tei
			case root == "html" || found == noMarkup && pageStarts[root]:
				return webPage
			}
			return found
		}
	}
}
