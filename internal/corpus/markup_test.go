package corpus

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestProseOfPagesAndTEI(t *testing.T) {
	const page = `<head><title>one</title><style>p { color: red }</style><script>var f = function() { return "<p>" }</script></head>
<body><nav><a href="/">Home</a></nav><!-- hidden --><p title="hidden">two <b>K</b>&auml;ufer
three<p>one <code>hidden()</code><pre>if (x) { hidden = 1; }</pre><pre>two, three.</pre>`
	const edition = `<teiHeader><title>hidden</title></teiHeader><text><body><head>one</head>
<p>two <hi>K</hi>äu-<lb break="no"/><fw>hidden</fw>
fer<note>one two</note> <choice> <sic>thre</sic> <corr>three</corr> </choice><del>hidden</del></p>
<s><w>thr<lb break="no"/>ee</w><pc>.</pc></s></body></text></TEI>`
	for _, c := range []struct{ name, content string }{
		{"a.html", page},
		{"a.txt", "\n<!-- saved -->\n<!DOCTYPE html\nPUBLIC \"-//W3C//DTD HTML 4.01//EN\"><html lang=de>" + page},
		{"a", `<?xml version="1.0"?><html><script src="a.js"/>` + page},
		{"a.htm", "<meta charset=iso-8859-1><p>one<p>two K\xe4ufer three<p>one<br>two<br>three"},
		{"a.htm", "<meta charset=iso-8859-1><p>one<p>two Käufer three<p>one<br>two<br>three"},
		{"a.jsonl", `{"text": "<html><script>hidden</script>one<p>two Käufer\nthree<p>one two three"}`},
		{"a.xml",
			`<?xml version="1.0" encoding="UTF-8"?><?xml-model href="tei.rng"?>` + "\n" + `<TEI xmlns="http://www.tei-c.org/ns/1.0">` + edition},
		{"a.txt", `<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY x "y">]><TEI>` + edition},
		{"a.tei", "<?xml version='1.0' encoding='ISO-8859-1'?><TEI.2><p>one</p><p>two K\xe4ufer thr&#101;e</p><p>one two three</p></TEI.2>"},
	} {
		folder := t.TempDir()
		write(t, folder, c.name, c.content)
		data := write(t, folder, "sitemap.xml", "<?xml version=\"1.0\"?><urlset>hidden</urlset>")
		got := mustCount(t, Options{}, folder)
		if entries(got) != "Käufer:1 one:2 three:2 two:2" || contextsOf(got, "Käufer") != "[three:1 two:1]" ||
			!slices.Equal(got.Skipped, []string{filepath.Clean(data)}) {
			t.Errorf("%s %.50q gives %s, with %s around Käufer, and skips %v",
				c.name, c.content, entries(got), contextsOf(got, "Käufer"), got.Skipped)
		}
	}
}

// wordsOf returns the entries of a one-file corpus, without their counts.
func wordsOf(t *testing.T, name, content string) string {
	t.Helper()
	return strings.ReplaceAll(entries(mustCount(t, Options{}, write(t, t.TempDir(), name, content))), ":1", "")
}

func TestAnUnclosedElementHidesNothing(t *testing.T) {
	for _, tag := range strings.Fields("code tt kbd samp var pre nav button select object canvas svg iframe noscript textarea title del") {
		for _, page := range []string{
			"<p>one <X>two <X> three</p><p>zero</p>",
			"<div><X>one<p>two</div><p>three <code>hidden</code> zero",
		} {
			page = strings.ReplaceAll(page, "X", tag)
			if got := wordsOf(t, "a.html", page); got != "one three two zero" {
				t.Errorf("%s gives %s", page, got)
			}
		}
	}
}

func TestWordsOfMarkup(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.html", strings.Repeat("<font size=2>", 600) + "deep" + strings.Repeat("<div>", 5000) + "deeper", "deep deeper"},
		{"a.html", "<div role=navigation><div>hidden</div>hidden</div><p>shown<script>hidden", "shown"},
		{"a.html", "<p><ruby>ab<rp>(<rt>hidden<rp>)</ruby>c <ruby>d<rt>hidden</rt>e</ruby>", "abc de"},
		{"a.html", "<p>col<del>ou</del><ins>o</ins>r <del>hidden</del><ins>shown</ins>", "color shown"},
		{"a.html", "<p>ask <span>John</span><span>Smith</span> <a>home</a><a>page</a> <b>k</b><i>in</i> <a>dog</a>s",
			"ask dogs home John kin page Smith"},
		{"a.html", "<p>say <tt>ls</tt></p><tt>dear all,<br>hello.</tt>", "all dear hello say"},
		{"a.html", "<pre>dear all,<br>run <code>x = y</code> now.</pre><pre><code>hidden, too.</code></pre>", "all dear now run"},
		{"a.md", "one\n\n<details><summary>two</summary>\nthree <code>hidden</code>\n</details>\n\n<script>\nhidden\n</script>\n",
			"one three two"},
		{"a.xml", "<TEI><p>ask <persName><forename>John</forename><surname>Smith</surname></persName></p></TEI>", "ask John Smith"},
		{"a.xml", "<TEI><p>ask <hi><forename>Jan</forename></hi><nameLink>van</nameLink><surname>Eyck</surname></p></TEI>", "ask Eyck Jan van"},
		{"a.xml", "<TEI><p><cit><quote>one</quote><ref>two</ref></cit> ask John<surname>Smith</surname></p></TEI>", "ask John one Smith two"},
		{"a.xml", "<TEI><p>in <name>Goethe</name>s <hi>W</hi><supplied>er</supplied><unclear>k</unclear></p></TEI>", "Goethes in Werk"},
		{"a.xml", `<TEI><p>in <name>Mc<lb break="no"/></name><name>Coy</name> <w join="right">a</w><w>b</w></p></TEI>`, "ab in McCoy"},
	} {
		if got := wordsOf(t, c.name, c.content); got != c.want {
			t.Errorf("%.120s gives %s, want %s", c.content, got, c.want)
		}
	}
}
