package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/word"
)

func write(t testing.TB, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// counted is a text with each spelling as a lemma.
type counted struct {
	*Text
	*Counts
}

func countWithin(t testing.TB, paths []string, options Options, limits budget, maxCells int) (counted, error) {
	text, err := read(t.Context(), paths, options, limits)
	if err != nil {
		return counted{}, err
	}
	defer text.Close()
	counts, err := text.count(t.Context(), text.AsLemmas(), maxCells)
	return counted{text, counts}, err
}

func mustCount(t testing.TB, options Options, paths ...string) counted {
	t.Helper()
	c, err := countWithin(t, paths, options, newBudget(0), MaxCells)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func countText(t testing.TB, text string, options Options) counted {
	t.Helper()
	return mustCount(t, options, write(t, t.TempDir(), "text.txt", text))
}

// entries lists the vocabulary with rounded frequencies.
func entries(c counted) string {
	var list []string
	for _, e := range c.Vocabulary.Entries() {
		list = append(list, fmt.Sprintf("%s%s:%.0f", e.Entry, e.Gender, e.Frequency))
	}
	return strings.Join(list, " ")
}

func rowOf(c counted, id word.ID) map[string]float32 {
	cells := map[string]float32{}
	for i := c.Starts[id]; i < c.Starts[id+1]; i++ {
		cells[c.Contexts[c.Columns[i]]] = c.Values[i]
	}
	return cells
}

func contextsOf(c counted, entry string) string {
	return strings.TrimPrefix(fmt.Sprint(rowOf(c, c.Vocabulary.ID(word.Parse(entry)))), "map")
}

func TestEntriesOfRawText(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"Govern well, 3 times! We govern. GOVERN, x86 2.5", "govern:3 times:1 We:1 well:1"},
		{"Berlin liegt. In Berlin, BERLIN", "Berlin:3 In:1 liegt:1"},
		{"wir essen, essen das Essen, das Essen. Essen. Essen.", "das:2 essen:3 Essen:3 wir:1"},
		{"a book, a book: Book a Jungle Book", "a:3 book:4 Jungle:1"},
		{"die Straße, STRASSE, die Maße, die Masse", "die:3 Masse:1 Maße:1 Straße:2"},
		{"bu ışık. Işık. IŞIK. İyi, iyi, İYİ", "bu:1 iyi:3 ışık:3"},
		{"ο λόγος. ΛΟΓΟΣ. Λόγος", "λόγος:3 ο:1"},
		{"наш дом. Дом. ДОМ", "дом:3 наш:1"},
		{"हिन्दी है। हिन्दी", "हिन्दी:2 है:1"},
		{"café cafe\u0301 ca\u00adfé _café_", "café:4"},
		{"governor governor’s, don't don't, l'homme homme", "don't:2 governor:2 homme:2"},
		{"well known well-known, ping-pong ping\u2010pong", "known:2 ping-pong:2 well:2"},
		{"ﬁnd find, eﬀort, ĳs, Waſſer, ﻻ", "effort:1 find:2 ijs:1 Wasser:1 لا:1"},
		{"der K&auml;ufer &amp; \x1b[01;31mKäu\x1b[0mfer&nbsp;der", "der:2 Käufer:2"},
		{"by O'Leary's, O'Leary, Leary, Leary, D'Arcy, Arcy, Arcy, l'Arcy", "Arcy:3 by:1 D'Arcy:1 Leary:2 O'Leary:2"},
		{"see <b class=\"x\">this</b><br>one 漢字 one " + strings.Repeat("x", 201), "one:2 see:1 this:1"},
	} {
		if got := entries(countText(t, c.text, Options{})); got != c.want {
			t.Errorf("entries of %q = %s, want %s", c.text, got, c.want)
		}
	}
}

func TestWindowStaysInTheSentence(t *testing.T) {
	c := countText(t, "far a 1 b, c d centre e f g h i beyond. Next centre\nline", Options{})
	if got, want := contextsOf(c, "centre"), "[Next:1 a:1 b:1 c:1 d:1 e:1 f:1 g:1 h:1 i:1]"; got != want || c.Tokens != 16 {
		t.Errorf("contexts of centre = %s in %d tokens, want %s in 16", got, c.Tokens, want)
	}
}

func TestMinCount(t *testing.T) {
	c := countText(t, "cat cat dog. Cat bird bird", Options{MinCount: 3})
	if got, want := entries(c), "cat:3"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
	for tokens, want := range map[int64]int64{100: 1, 1e6: 2, 38e6: 5, 880e6: 21} {
		if got := defaultMinCount(tokens); got != want {
			t.Errorf("defaultMinCount(%d) = %d, want %d", tokens, got, want)
		}
	}
}

const conlluSample = "# text = Cats were in the houses.\n" +
	"1\tCats\tcat\tNOUN\t_\tGender=Fem\t_\t_\t_\t_\n2\twere\tbe\tAUX\t_\t_\t_\t_\t_\t_\n" +
	"3-4\tinthe\t_\t_\t_\t_\t_\t_\t_\t_\n3\tin\t_\tADP\t_\t_\t_\t_\t_\t_\n3.1\tgone\tgo\tVERB\t_\t_\t_\t_\t_\t_\n" +
	"4\thouses\thouse\t_\tNNS\t_\t_\t_\t_\t_\n5\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_\n\n" +
	"1\tcats\tcat\tNOUN\t_\t_\t_\t_\t_\t_\n"

func TestFolderOfDocuments(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"a.md":         "---\ntitle: hidden\n---\n# one\n\n*two* [three](http://hidden.example)\nfour `hidden` caf&eacute;\n\n```\nhidden\n```\n",
		"sub/b.jsonl":  `{"id": "hidden", "body": "<p>one caf&eacute;</p>"}`,
		"sub/c.csv":    "id,body\nhidden,\"one, two\"\n",
		"sub/wiki_00":  "one",
		"picture.png":  "\x89PNG",
		".git/HEAD":    "hidden",
		"sub/none.txt": "",
	} {
		write(t, folder, name, content)
	}
	c := mustCount(t, Options{Field: "body"}, folder)
	if got, want := entries(c), "café:2 four:1 one:4 three:1 two:2"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
	if got, want := contextsOf(c, "four"), "[café:1 three:1 two:1]"; got != want {
		t.Errorf("contexts of four = %s, want %s", got, want)
	}
	if got, want := strings.Join(c.Skipped, " "), filepath.Join(folder, "picture.png"); got != want {
		t.Errorf("skipped %s, want %s", got, want)
	}
	write(t, folder, "all.counts", countFile(t, "one two"))
	if _, _, err := Files([]string{folder}, ""); err == nil || !strings.Contains(err.Error(), "both text") {
		t.Errorf("a folder with text and its counts gives %v, want a refusal", err)
	}
}

func TestBookOnOneLine(t *testing.T) {
	c := countText(t, strings.Repeat("Elephants remember everything. ", 80_000), Options{})
	if got, want := contextsOf(c, "remember"), "[Elephants:80000 everything:80000]"; got != want {
		t.Errorf("contexts = %s, want %s", got, want)
	}
}

func TestRefusals(t *testing.T) {
	var list strings.Builder
	for i := range 60 {
		fmt.Fprintf(&list, "word%c%c\n", 'a'+i/26, 'a'+i%26)
	}
	for _, c := range []struct{ name, content, want string }{
		{"a.txt", "12 34 ...", "a.txt: there are no words in the corpus"},
		{"a.txt", "我们在北京学习中文。", "a.txt: most of the text is in a script without spaces"},
		{"a.txt", "ภาษาไทยไม่มีช่องว่าง", "a.txt: most of the text is in a script without spaces"},
		{"a.txt", "one\n" + strings.Repeat("x", blockSize), "a.txt:2: a whole megabyte without a space"},
		{"a.txt", strings.Repeat("one two\n", 200_000) + "gr\xfcn", "a.txt:200001: byte 0xFC is not UTF-8"},
		{"a.conllu", strings.Repeat(conlluSample+"\n", 5000) + "1\tcat\n",
			"a.conllu:55001: CoNLL-U has 10 tab-separated columns, and this line has 2"},
		{"a.txt", list.String(), "a.txt: this looks like a word list, not a corpus; give it with --words"},
		{"a.tsv", "form\tlemma\tpos\nwas\tbe\tV\n", "a.tsv: this looks like a form table, not a corpus; give it with --forms"},
		{"a.txt", "<?xml version=\"1.0\"?>\n<urlset><loc>Some of the words</loc></urlset>\n",
			"a.txt: this is XML, but neither TEI nor a web page"},
		{"a.xml", "<TEI>\n<text><p>Some of\nthe words", "a.xml:3: not well-formed XML"},
		{"a.xml", "<TEI>" + strings.Repeat("<hi>", 300), "a.xml:1: elements are nested deeper than the limit of 200"},
		{"a.cupt", "# global.columns = ID LEMMA\n1\tcat\n", "a.cupt:1: the columns must include FORM"},
		{"a.cupt", "# global.columns = ID FORM\n1\tcat\n\n# global.columns = FORM ID\n", "a.cupt:4: the columns change here"},
		{"a.md", strings.Repeat("> ", 300) + "deep", "a.md: lists or quotations are nested deeper than the limit"},
		{"a.docx", "PK\x03\x04", "a.docx: this is a zip archive"},
		{"a.wkc", "", "a.wkc: the count file is cut short or damaged"},
	} {
		_, err := Read(t.Context(), []string{write(t, t.TempDir(), c.name, c.content)}, Options{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Count(%.30q) = %v, want %s", c.content, err, c.want)
		}
	}
}

func FuzzCorpus(f *testing.F) {
	f.Add("The governor's well-known <b>ışık</b>. IŞIK!\n", false)
	f.Add(conlluSample, true)
	f.Add("A line that is long enough to be the govern-\nment's, it is said.\n", false)
	f.Add("<html><p>a<br>b-\nc<pre>d.</pre>", false)
	f.Add("<TEI><choice><sic>a</sic><corr>b</corr></choice><note>c-<lb break='no'/>d</note></TEI>", false)
	f.Add("# global.columns = FORM LEMMA\ntasa-arvon\ttasa#arvo\n", false)
	f.Add("<s>\nCats\tNNS\tcat\n</s>\n", true)
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, withForms bool) {
		options := Options{}
		if withForms {
			options.Known = []string{"cat", "Cats"}
		}
		c, err := countWithin(t, []string{write(t, folder, "text", text)}, options, newBudget(0), MaxCells)
		if err != nil {
			return
		}
		if sorted := word.NewVocabulary(c.Vocabulary.Entries()); entries(counted{Counts: &Counts{Vocabulary: sorted}}) != entries(c) {
			t.Errorf("the entries of %q are not sorted and distinct: %s", text, entries(c))
		}
	})
}
