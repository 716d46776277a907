package input

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"wordkin.example/wordkin/internal/word"
)

// A tableCase wants the rows joined by "; ", or the start of an error.
type tableCase struct{ content, want string }

func checkTable[T any](t *testing.T, read func(File) ([]T, error), show func(T) string, cases []tableCase) {
	t.Helper()
	for _, c := range cases {
		rows, err := read(holding(c.content))
		var shown []string
		for _, row := range rows {
			shown = append(shown, show(row))
		}
		got := strings.Join(shown, "; ")
		if err == nil && got != c.want || err != nil && (!strings.HasPrefix(c.want, "f") || !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("reading %.80q = %q, %v, want %q", c.content, got, err, c.want)
		}
	}
}

func showWord(w word.Counted) string {
	return strings.TrimSuffix(fmt.Sprintf("%s%s %.10g", w.Entry, w.Gender, w.Frequency), " 0")
}

func TestWordsAsPeopleSaveThem(t *testing.T) {
	const want = "grün_A 1200; Käufer_N 3.5"
	var cases []tableCase
	for _, content := range []string{
		"lemma\tpos\tfrequency\ngrün\tA\t1200\nKäufer\tN\t3.5\n",
		"grün\tA\t1200\nKäufer\tN\t3.5",
		"grün\t1200\tADJA\nKäufer\t3.5\tNN\n",
		"grün_A\t1200\nKäufer_N\t3.5\n",
		"\ufeffFreq;Word;Part of speech\r\n1.200;grün;adjective\r\n;;\r\n3,5;Käufer;Noun\r\n",
		"sep=,\n\"Lemma\",\"UPOS\",\"Count\"\n\"grün\",\"ADJ\",\"1,200\"\n\"Käufer\",\"NOUN\",\"3.5\"\n",
		"My words, May\n\nlemma,note,pos,freq\ngru\u0308n,\"two\nlines\",JJ,1 200\nKa\u0308ufer,,NNS,3.5\n",
		"My words\ngrün\tJ\t1200\nKäufer\tN\t3.5\n",
		"   1200 grün_A\n    3.5 Käufer_N\n",
		"grün_A 1200\nKäufer_N 3,5\n",
		"1\tgrün\tA\t1200\n2\tKäufer\tN\t3.5\n",
		"\"lemma\" \"pos\" \"freq\"\n\"1\" \"grün\" \"A\" 1200\n\"2\" \"Käufer\" \"N\" 3.5\n",
		"# by me\nlemma\tpos\tfreq\ngrün\tA\t1200\nlemma\tpos\tfreq\nKäufer\tN\t3.5\nTotal\t\t1203.5\n",
	} {
		cases = append(cases, tableCase{content, want})
	}
	checkTable(t, Words, showWord, cases)
}

func TestWords(t *testing.T) {
	checkTable(t, Words, showWord, []tableCase{
		{"govern\nice cream\n\n  don’t \n", "govern; ice cream; don't"},
		{"\"stray\ncat\nquote\"\n", "\"stray; cat; quote\""},
		{"\"\t5\ncat\t4\n\"\t3\n", "\" 5; cat 4; \" 3"},
		{"a\nn\nv\n", "a; n; v"},
		{"govern\ngovernor\tN\n", "govern; governor_N"},
		{"cat,\ndog,\n", "cat; dog"},
		{"Kiefer\tN\tf,m\ngrün\tA\t-\n", "Kiefer_Nmf; grün_A"},
		{"'-ness\n'tis\n", "-ness; 'tis"},
		{"Words of the week:\ncat\ndog\n", "cat; dog"},

		{"word\ncat\ndog\n", "cat; dog"},
		{"Lemma\nzebra\ncat\n", "zebra; cat"},
		{"word\nwording\nword\n", "wording; word"},
		{"word\ncat\nwording\n", "word; cat; wording"},
		{"lemma\nmouse\nzebra\n", "lemma; mouse; zebra"},
		{"word\tN\t5\ncat\tN\t4\n", "word_N 5; cat_N 4"},
		{"word,n\ncat,4\n", "cat 4"},
		{"word,n\ncat,n\n", "word_N; cat_N"},
		{"type\tNOUN\ncat\tNOUN\n", "type_N; cat_N"},

		{"1\tthe\t1200\n2\tgovern\t350\n4\tgovernor\t12\n", "the 1200; govern 350; governor 12"},
		{"1,the,9\n1,of,9\n3,cat,2\n", "the 9; of 9; cat 2"},
		{"the\t1\t1200\ncat\t5\t12\n", "the 1200; cat 12"},
		{"      1 cat\n      2 dog\n", "cat 1; dog 2"},
		{"1\tcat\n1\tdog\n7\tthe\n", "cat 1; dog 1; the 7"},
		{"1\tthe\n2\tgovern\n4\tgovernor\n", "f:1: this table can be read in two ways; name its columns, in a header or as one of these:\n" +
			"  --columns frequency,lemma  (frequency \"1\", lemma \"the\")\n  --columns -,lemma  (lemma \"the\")"},
		{"9\tcat\t40\n2\tdog\t350\n", "f:1: this table can be read in two ways"},
		{"      3 \n      2 cat\n      5 dog\n", "cat 2; dog 5"},
		{"cat 1\ndog 1\nsum 2\n", "cat 1; dog 1; sum 2"},
		{"cat 1\ndog 1\nTotal 2\n", "cat 1; dog 1"},
		{"cat 60\ndog 40\ntotal 100\n", `f:3: this table can be read in two ways: "total" may be a word`},
		{"Katze 1\nHund 1\nSumme 2\n", `f:3: this table can be read in two ways: "Summe" may be a word`},
		{"maja\tS\nminema\tV\n", `f:1:2: "S" is a noun in some tag sets`},
		{"huge\tS\ncat\tN\n", "huge_A; cat_N"},
		{"caf&#233;\t2\n\x1b[01;31m\x1b[Kﬁ\x1b[m\x1b[Knd\t3\n", "café 2; find 3"},

		{"a\t1,234\nb\t1,234,567\n", "a 1234; b 1234567"},
		{"a\t1,234\nb\t0,5\n", "a 1.234; b 0.5"},
		{"a\t1,234\nb\t12\n", `f:1:2: frequency: "1,234" may have decimals or a thousands separator`},
		{"a\t1.5\nb\t2,5\n", `f:2:2: frequency: "2,5" does not fit the decimal mark`},
		{"lemma,freq\na,1,5\n", "f:2: this row has more cells than the first"},
		{"a\t1\nb\t2\nc\tmany\n", `f:3:2: frequency: "many" is not a number`},
		{"a\t-3\n", "f:1:2: the frequency -3 is negative"},
		{"lemma\tpos\na\tNomn\n", `f:2:2: "Nomn" is no known part of speech`},
		{"lemma\tgender\na\tx\n", `f:2:2: "x" is no gender`},
		{"\tN\t4\n\tV\t2\n", `f:1: the first column is empty, and column 2 ("N") holds parts of speech`},
		{"N\tcat\nV\tgo\n", "cat_N; go_V"},
		{"lemma\tpos\n\tN\n", `f:2:1: the cell for "lemma" is empty`},
		{"lemma\tpos\n\"two\nlines\"\tN\n", `f:2:1: "two\nlines" holds a tab or line break`},
		{"lemma\tpos\tPOS\na\tN\tV\n", `f:1: two columns are named "POS"`},
		{"cat\n" + strings.Repeat("é", 201), `f:2:1: "` + strings.Repeat("é", 40) + `…" is longer than the limit of 200`},
		{"cats\tcat\ndogs\tdog\n", `f:1: cannot tell what column 2 ("cat") holds`},
		{"base\tderived\na\tb\n", "f:1: this is the header of a link table, not of a word list"},
		{"It was the best of times, it was the worst of times.\nWe had everything before us.\n",
			"f: this looks like running text, not a word list"},
		{"# sent_id = 1\n1\tCats\tcat\tNOUN\t_\t_\t0\troot\t_\t_\n", "f: this looks like a CoNLL-U corpus"},
		{"{\"text\": \"cat\"}\n", "f: this looks like JSON"},
		{"\n\n", "f: there are no words in it"},
	})
}

func TestFormsAndLinks(t *testing.T) {
	checkTable(t, Forms, func(i word.Inflection) string { return i.Form + " " + i.Entry.String() }, []tableCase{
		{"was\tbe\tV\n", "was be_V"},
		{"was\tVBD\tbe\ncats\tNNS\tcat\n", "was be_V; cats cat_N"},
		{"Lemma;Form\nbe;was\n", "was be"},
		{"word\tword\tN\nwords\tword\tN\n", "word word_N; words word_N"},
		{"walk\twalked\tV;PST\nwalk\twalks\tV;PRS\n", "walked walk_V; walks walk_V"},
		{"V;PST,walked,walk\nV;PRS,walks,walk\n", "walked walk_V; walks walk_V"},
		{"walked\tV;PST\n", `f:1: found no column for "lemma"`},
		{"walk walked V;PST\n", "walked walk_V"},
		{"cat\tcats\tN|PL\tcat|s\ngo\tgone\tV.PTCP;PST\t-\n", "cats cat_N; gone go_V"},
		{"walked\twalk\tV;PST\nwalks\twalk\tV;PRS\n", "walked walk_V; walks walk_V"},
		{"\ufeffwalk\twalked\r\nwalk\twalks\r\ncat\tcats\r\n", "walked walk; walks walk; cats cat"},
		{"mice\tmouse\n", "mice mouse"},
		{"walk\twalked\ncat\tcats\n", "f:1: this table can be read in two ways; name its columns, in a header or as one of these:\n" +
			"  --columns form,lemma  (form \"walk\", lemma \"walked\")\n  --columns lemma,form  (lemma \"walk\", form \"walked\")"},
		{"leaves\tleaf\nleaves\tleave\n", "f:1: this table can be read in two ways"},
		{"cat\ndog\n", `f:1: found no column for "lemma"`},
	})
	checkTable(t, Links, func(l word.Link) string { return strings.TrimSpace(fmt.Sprint(l.Base, " ", l.Derived, " ", l.Rule)) }, []tableCase{
		{"govern_V governor_N or\n", "govern_V governor_N or"},
		{"rule,Derived,Base\nor,governor,govern\n", "govern governor or"},
		{"quick\tquickly\tJ\tR\tly\tsuffix\n", "quick_A quickly_B ly"},
		{"cat\tcatty\nparent\tchild\n", "cat catty; parent child"},
		{"1\tcat\tcatty\n5\t\tdoggy\n9\tgo\tgoer\n", "cat catty; go goer"},
		{"cat\tcatty\n" + strings.Repeat("\tcatlike\n", 4), `f:2:1: the cell for "base" is empty`},
		{"cat catty\nice cream icy\n", "f:2: this row has more cells"},
	})
}

func TestLabelsAndPairs(t *testing.T) {
	checkTable(t, Labels, func(l word.Label) string { return fmt.Sprint(l.A, " ", l.B, " ", l.Class) }, []tableCase{
		{"corn\tcorner\tN\n", "corn corner N"},
		{"R\tgo\tgoer\nM\tlist\tenlist\n", "go goer R; list enlist M"},
		{"corn\tN\tcorner\tN\tN\ngo\tV\tgoer\tN\tR\n", "corn_N corner_N N; go_V goer_N R"},
		{"id,Lemma 1,Lemma 2,Class,note\n1,go,goer,r,\"sure,\nyes\"\n2,a,b,,\n3,'-ish,ish, m \n", "go goer R; -ish ish M"},
		{"go\tgoer\tQ\n", `f:1:3: "Q" is no class`},
		{"lemma1\tlemma2\tclass\na\tb\n", "f: there are no labelled pairs"},
		{"lemma1\tlemma2\trating\na\tb\t4\n", "f:1: this is the header of a table of pairs, not of a label table"},
	})
	graded := func(l word.GradedLabel) string {
		return fmt.Sprint(l.A, " ", l.B, " ", l.Class, " ", l.Grade, " ", l.Immediate)
	}
	const gradedHeader = "lemma1\tlemma2\tclass\tgrade\timmediate\n"
	checkTable(t, GradedLabels, graded, []tableCase{
		{gradedHeader + "go\tgoer\tR\t7\t1\ncorn\tcorner\tN\t1\t0\n", "go goer R 7 true; corn corner N 1 false"},
		{gradedHeader + "go\tgoer\tR\t7.0\t1.0\n", "go goer R 7 true"},
		{gradedHeader + "go\tgoer\tR\t3.7\t1\n", `f:2:4: "3.7" is no grade`},
		{gradedHeader + "go\tgoer\tR\t7\t2\n", `f:2:5: "2" does not say whether the base is immediate`},
	})
	checkTable(t, Pairs, func(p Pair) string { return fmt.Sprint(p.First, " ", p.B, " ", p.Value, p.HasValue) }, []tableCase{
		{"go_v goer_n 3.5 0.25\n", "go_v goer_N 3.5 true"},
		{"left\tright\nup\tdown\n", "left right 0 false; up down 0 false"},
		{"first\tsecond\tordinals\n", "first second 0 false"},
		{"parent,child\n", "parent child 0 false"},
		{"left\tright\trating\ngo\tgoer\t4\n", "go goer 4 true"},
		{"base\tderived\ngo\tgoer\n", "go goer 0 false"},
		{"word1;word2;rating\ngo;goer;4,714\n", "go goer 4.714 true"},
		{"lemma1\tlemma2\tclass\ngo\tgoer\tR\n", "go goer 0 false"},
		{"go\tgoer\tR\ncorn\tcorner\tN\n", "go goer 0 false; corn corner 0 false"},
	})
}

func workbook(t *testing.T, sheets ...[][]any) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		if _, err := book.NewSheet(name); err != nil {
			t.Fatal(err)
		}
		for r, row := range rows {
			if err := book.SetSheetRow(name, fmt.Sprint("B", r+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestWorkbooks(t *testing.T) {
	checkTable(t, Words, showWord, []tableCase{
		{workbook(t, [][]any{{"Read me first"}}, [][]any{{"Title"}, {}, {"Word", "Count"}, {"grün", 1234}, {"cat", 2.125}}),
			"grün 1234; cat 2.125"},
		{workbook(t, [][]any{{"word"}, {"cat"}, {"dog"}}), "cat; dog"},
		{workbook(t, [][]any{{"cat"}, {true}}), "cat; true"},
		{workbook(t, [][]any{{"cat"}, {"dog"}}, [][]any{{"zebra"}}), "cat; dog; zebra"},
		{workbook(t, [][]any{{"Word", "Count"}, {"cat", 2}}, [][]any{{"Count", "Word"}, {5, "dog"}}, [][]any{{"eel", 3}}), "cat 2; dog 5; eel 3"},
		{workbook(t, [][]any{{"cat"}}, [][]any{{"Word", "Count"}, {"dog", "many"}}), `f[Sheet2]:2:3: frequency: "many" is not a number`},
		{zipMagic + "and no more", "f: this is a zip archive"},
	})
}

func TestFields(t *testing.T) {
	reader := func(field string, read func(File, *bufio.Reader, string, func(string) error) error) func(File) ([]string, error) {
		return func(f File) (texts []string, err error) {
			err = read(f, bufio.NewReader(strings.NewReader(string(*f.held))), field, func(text string) error {
				texts = append(texts, text)
				return nil
			})
			return texts, err
		}
	}
	checkTable(t, reader("", File.TableField), strings.TrimSpace, []tableCase{
		{"id,Text\n1,\"a, \"\"b\"\"\nc\"\n\n2,5\" nails\n", "a, \"b\"\nc; 5\" nails"},
		{"Export\ntext;id\nb, c;1\n", "b, c"},
		{"id,text\n1,a, b\n", "f:2: 3 cells, but the header has 2"},
		{"id,text\n1,a\n2,\"b\n3,c\n", "f:3: a quoted cell is never closed"},
		{"id,body\n", `f:1: no field is named "text"; name the one that holds the text with --field (found: "id", "body")`},
	})
	checkTable(t, reader("doc.body", File.JSONField), strings.TrimSpace, []tableCase{
		{`{"doc": {"body": "gr\u00fcn"}}` + "\n\n" + `{"id": 2}` + "\n" + `{"doc.body": ["a", "b"]}`, "grün; a\nb"},
		{"[\n {\"doc\": {\"Body\": \"a\"}},\n {\"doc\": {\"body\": \"b\"}}\n]\n", "a; b"},
		{"{\"doc.body\": \"a\"}\n{\"doc.body\": 5}\n", `f:2: the field "doc.body" is not text`},
		{"{\"doc.body\": \"a\"}\n{\"doc.body\": \"b\n", "f:2: not valid JSON"},
		{"[{\"doc.body\": \"a\"}", "f:1: not valid JSON"},
		{`{"title": "a"}`, `f: no field is named "doc.body"; name the one that holds the text with --field (found: "title")`},
	})
}

func TestJSONRecordsWithoutTheField(t *testing.T) {
	content := `{"text": "a"}` + "\n" + strings.Repeat(`{"body": "b"}`+"\n", 3)
	for field, want := range map[string]string{
		"":          `a[] f:2: 3 of 4 records have no field "text", and this one has "body"; name all that hold text`,
		"text":      "a[{f records without text 3 2}] <nil>",
		"text,body": "abbb[] <nil>",
	} {
		f, got := File{Path: "f", Skips: &Skips{}}, ""
		err := f.JSONField(bufio.NewReader(strings.NewReader(content)), field, func(text string) error {
			got += text
			return nil
		})
		if got += fmt.Sprint(f.Skips.List(), " ", err); !strings.HasPrefix(got, want) {
			t.Errorf("--field %q gives %s, want %s", field, got, want)
		}
	}
}

func TestGivenColumns(t *testing.T) {
	for list, cases := range map[string][]tableCase{
		"-,lemma":             {{"1\tthe\n2\tcat\n4\tdog\n", "the; cat; dog"}},
		"rank,Word,freq":      {{"9\tcat\t40\n2\tdog\t3\n", "cat 40; dog 3"}, {"Rang;Eintrag;Anz\n9;cat;40\n", "cat 40"}},
		"lemma,frequency":     {{"cat 60\ndog 40\ntotal 100\n", "cat 60; dog 40; total 100"}, {"form\tcount\ncat\t4\n", "cat 4"}},
		"lemma":               {{"word\ncat\n", "word; cat"}},
		"lemma,-,-,frequency": {{"cat\tfelis\t0.5\t7\n", "cat 7"}},
	} {
		checkTable(t, func(f File) ([]word.Counted, error) {
			f.Columns = []string{"lemma,form", list}
			return Words(f)
		}, showWord, cases)
	}
	for _, lists := range [][]string{{"lemma,frequncy"}, {"base,derived"}, {"frequency"}, {"lemma", "-,lemma"}} {
		if CheckColumns(lists, WordList, FormTable) == nil {
			t.Errorf("--columns %q passes, and would have no effect", lists)
		}
	}
}

func TestWhatIsSkippedIsCounted(t *testing.T) {
	for content, want := range map[string]string{
		"My words\nlemma\tfreq\ncat\t2\n\t1\ndog\t3\nTotal\t6\n": "[{f rows taken for a title 1 1} " +
			"{f rows without a word 1 4} {f rows of totals 1 6}]",
		"lemma\tfreq\ncat\t2\n": "[]",
		workbook(t, [][]any{{"Read me first"}}, [][]any{{"cat"}},
			[][]any{{"Base", "Derived"}, {"go", "goer"}}): "[{f[Sheet1] sheets of notes 1 0} {f[Sheet3] sheets that are not a word list 1 0}]",
	} {
		f := holding(content)
		f.Skips = &Skips{}
		if _, err := Words(f); err != nil || fmt.Sprint(f.Skips.List()) != want {
			t.Errorf("reading %.60q skips %v, %v; want %s", content, f.Skips.List(), err, want)
		}
	}
}

// However a pipe cuts a table, its rows are those of the file.
func TestPairsInPieces(t *testing.T) {
	content := "note,lemma2,lemma1\n" + strings.Repeat("\"two\nlines\",goer,go\n,corner,corn\n", sampleRows)
	want, err := Pairs(holding(content))
	var got []Pair
	s := &pairStream{file: holding(""), answer: func(pairs []Pair) error {
		got = append(got, pairs...)
		return nil
	}}
	for line := range strings.Lines(content) {
		s.text = append(s.text, line...)
		err = errors.Join(err, s.flush(false))
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("line by line there are %d pairs, %v; want the %d of the file", len(got), err, len(want))
	}
}

func FuzzTables(f *testing.F) {
	f.Add("lemma\tpos\tfreq\ngrün\tA\t1,5\n")
	f.Add("Title\n\nlemma1;lemma2;class;text\n\"a\";'-b;r;\"x\ny\"\n")
	f.Add(`[{"text": "a"}]`)
	f.Fuzz(func(t *testing.T, content string) {
		file := holding(content)
		words, _ := Words(file)
		for _, w := range words {
			if w.Lemma == "" || strings.ContainsAny(w.Lemma, "\t\n") || !(w.Frequency >= 0) {
				t.Errorf("Words(%q) has %+v", content, w)
			}
		}
		_, _ = Forms(file)
		_, _ = Links(file)
		_, _ = Labels(file)
		_, _ = Pairs(file)
		_ = StreamPairs(file, func([]Pair) error { return nil })
		_ = Unescape(content)
		ignore := func(string) error { return nil }
		_ = file.TableField(bufio.NewReader(strings.NewReader(content)), "", ignore)
		_ = file.JSONField(bufio.NewReader(strings.NewReader(content)), "", ignore)
	})
}
