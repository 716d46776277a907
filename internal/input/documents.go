package input

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Document is one of a test collection's documents or queries.
type Document struct{ ID, Text string }

var (
	idNames   = strings.Fields("_id id docid doc_id docno qid query_id query-id")
	textNames = strings.Fields("text contents body query question")
)

// Documents visits the records of JSON Lines or a JSON array, or the rows of a table. Each has an id and a text. A title,
// if there is one, is put before the text. No id may come twice.
func Documents(f File, visit func(Document) error) error {
	f, err := f.Hold()
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	add := func(id, title, text string, line func() int) error {
		switch {
		case id == "":
			return f.Errorf(line(), "the record has no id")
		case seen[id]:
			return f.Errorf(line(), "the id %s was used before", quote(id))
		}
		seen[id] = true
		return visit(Document{id, strings.TrimSpace(title + "\n" + text)})
	}
	if !bytes.HasPrefix(*f.held, []byte(zipMagic)) {
		source, err := f.Open()
		if err != nil {
			return err
		}
		defer source.Close()
		text := bufio.NewReader(source)
		if head, _ := text.Peek(text.Size()); bytes.IndexAny(bytes.TrimSpace(head), "{[") == 0 {
			return jsonDocuments(newJSONStream(f, text), add)
		}
	}
	schema := Schema{Kind: "a table of ids and texts", Fixed: true,
		Columns: []Column{{Names: idNames}, {Names: textNames}, {Names: []string{"title"}, Optional: true}}}
	return f.Table(schema, func(r Row) error { return add(r.Text(0), r.Text(2), r.Text(1), func() int { return r.Line }) })
}

func jsonDocuments(objects *jsonStream, add func(id, title, text string, line func() int) error) error {
	for objects.More() {
		object, err := objects.next()
		if err != nil {
			return err
		}
		body, name := object.firstOf(strings.Join(textNames, ",")), object.firstOf(strings.Join(idNames, ","))
		if body == nil && object.lookUp("title") == nil {
			return objects.file.Errorf(objects.lastLine(), "the record has no field \"text\" (found: %s)",
				quoteAll(slices.Sorted(maps.Keys(object))))
		}
		var id string
		if json.Unmarshal(name, &id) != nil { // a number
			id = string(name)
		}
		text, textErr := objects.text(body, "text")
		title, titleErr := objects.text(object.lookUp("title"), "title")
		if err := cmp.Or(textErr, titleErr); err != nil {
			return err
		}
		if err := add(strings.TrimSpace(id), title, text, objects.lastLine); err != nil {
			return err
		}
	}
	return objects.end()
}

// A Judgment gives a document's relevance to a query.
type Judgment struct {
	Query, Document string
	Gain            float64
	Line            int
}

// spacedJudgment matches a judgment whose columns are set apart by any white space. TREC's second column is a number or Q0.
var spacedJudgment = regexp.MustCompile(`^\s*[^\s,;|"]+\s+((?i:Q?[\d.]+)\s+)?[^\s"]*[^\s,;|"]\s+-?[\d.]+\s*$`)

// withEvenSpacing puts one tab between the columns of judgments that mix tabs and spaces, as trec_eval lets them.
// It leaves other files alone, such as one in which tabs separate ids that hold spaces.
func withEvenSpacing(f File) (File, error) {
	if bytes.HasPrefix(*f.held, []byte(zipMagic)) {
		return f, nil
	}
	text, err := f.Text()
	if err != nil {
		return f, err
	}
	var even []byte
	width := 0
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0 || fields[0] == "#" || width == 0 && !isNumber(fields[len(fields)-1]) && len(fields) != 3 && len(fields) != 4:
			even = append(even, line...)
			continue
		case width == 0 && !isNumber(fields[len(fields)-1]): // a header
		case !spacedJudgment.MatchString(line) || width != 0 && len(fields) != width:
			return f, nil
		default:
			width = len(fields)
		}
		even = append(even, strings.Join(fields, "\t")+"\n"...)
	}
	if width > 0 {
		f.held, f.Encoding = &even, ""
	}
	return f, nil
}

// Judgments reads a test collection's relevance judgments. They have BEIR's three columns (query, document, score), or
// TREC's four, with an unused one after the query.
func Judgments(f File) (judgments []Judgment, err error) {
	if f, err = f.Hold(); err != nil {
		return nil, err
	}
	if f, err = withEvenSpacing(f); err != nil {
		return nil, err
	}
	rows, err := f.Rows()
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	columns := []Column{
		{Names: strings.Fields("query-id qid query topic")}, {Names: strings.Fields("corpus-id doc-id docid docno document pid")},
		{Names: strings.Fields("score relevance rel gain label"), Type: Numbers},
	}
	document := 1
	iteration, last := Column{Names: strings.Fields("iteration iter q0")}, rows[len(rows)-1]
	// Four columns are usually TREC's. But if a header names the document and not TREC's unused column, the file is BEIR's,
	// with a fourth column of the user's own.
	named := func(c Column) bool {
		return slices.ContainsFunc(rows[0], func(cell string) bool { return slices.Contains(c.Names, strings.ToLower(strings.TrimSpace(cell))) })
	}
	if len(strings.Fields(strings.Join(last, " "))) == 4 && len(last) != 3 && (named(iteration) || !named(columns[1])) {
		columns, document = slices.Insert(columns, 1, iteration), 2
	}
	err = f.Table(Schema{Kind: "a table of judgments", Fixed: true, Columns: columns}, func(r Row) error {
		gain, present, err := r.Number(document + 1)
		if err == nil && !present {
			return r.Errorf(document+1, "the judgment has no score")
		} else if r.Text(0) == "" || r.Text(document) == "" {
			return f.Errorf(r.Line, "the judgment lacks its query or its document")
		}
		judgments = append(judgments, Judgment{r.Text(0), r.Text(document), gain, r.Line})
		return err
	})
	return judgments, err
}
