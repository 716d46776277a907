package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These scenes of TestExplorerInBrowser look for words and read about them.

// starLinks derives many words from one. Up to rules of them have a rule of their own.
func starLinks(words, rules int) (links string) {
	for i := range words {
		links += fmt.Sprintf("stem\tstem%c%c\t-x%d\n", 'a'+i/26, 'a'+i%26, i%rules)
	}
	return links
}

// leaveAndReturn follows a link and goes back. All that shows must be as it was, and the link in focus.
func (v *visit) leaveAndReturn(link string) {
	v.Helper()
	const place = `JSON.stringify([scrollY, document.activeElement.outerHTML, document.querySelector("main").innerText,
		document.querySelector("#threshold")?.value])`
	v.evaluate(fmt.Sprintf(`document.querySelector(%q).focus(); window.before = %s; window.from = location.href;
		void document.activeElement.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }))`, link, place))
	v.until(`location.href !== from && !document.querySelector("[aria-busy]")`)
	v.evaluate("history.back()")
	v.until(`scrollY > 0 && before === ` + place)
}

func goingBack(v *visit) {
	v.serve(starLinks(215, 120))
	v.open("search?q=stem")
	for _, rows := range []string{"first 100", "first 150", "first 200", "216"} {
		v.click(".rest button")
		v.see("[role=status]", rows+" words")
	}
	v.leaveAndReturn("tbody tr:nth-child(210) a")

	v.open("rules")
	v.click(".rest button")
	v.leaveAndReturn("tbody tr:last-child a")

	v.open("family?word=stem")
	v.focus("#threshold")
	v.press(kb.Home)
	v.see(".heading", "1 coherent family")
	v.click(".node.more")
	v.leaveAndReturn(`.node[data-word="stemhz"]`)
	v.until(`document.activeElement.getAttribute("href") === "/family?word=stemhz&threshold=0"`)
}

func bigFamilyUnfolds(v *visit) {
	const bigFamily = 500
	v.serve(starLinks(bigFamily, 1))

	const words = `document.querySelectorAll(".node[data-word]").length`
	v.open("family?word=stem&threshold=0")
	v.until(words + " < 40")
	v.click(".node.more")
	v.until(fmt.Sprint(words, " === ", 1+bigFamily))
	v.focus("#threshold")
	v.press(kb.End)
	v.see(".heading", fmt.Sprint(bigFamily, " rejected links"))
	v.until(`location.search === "?word=stem&threshold=1&open=stem"`)
}

func otherViews(v *visit) {
	v.open("search")
	v.press("kaufer")
	v.see("tbody tr:first-child", "Käufer")
	v.open("search?q=%5Egov.*t$&regex=true")
	v.see("tbody tr:only-child", "government")
	v.click(`nav [href="/rules"]`)
	v.click(`.rule[href$="=-or"]`)
	v.see(".rows", "governor")
	v.open("neighbours?word=govern")
	v.see(".metrics li:has(.marker)", "governor")
	v.open("family?word=govrenor")
	v.see(".empty a", "governor")
}

func slips(v *visit) {
	v.open("search?q=%5Egov.*or$&regex=false")
	v.see("[role=status]", "No word matches")
	v.click("[role=status] button")
	v.see("tbody tr:only-child", "governor")
	for query, reason := range map[string]string{"rule=-nope": "has no rule", "pos=Q9": "pos must be", "min=high": "from 0 to 1"} {
		v.open("search?" + query)
		v.see("[role=status]", reason)
		v.until(`!document.querySelector("tbody")`)
	}

	// Enter comes before any suggestion can.
	v.evaluate(`{ const input = document.querySelector("#find input"); input.value = "kaufer";
		input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" })); }`)
	v.see("h1", "Käufer")

	v.open("neighbours?word=govrenor")
	v.see(".key", "The lexicon has no entry for this word")
	v.click(".key a")
	v.see(".metrics li:has(.marker.family)", "govern")

	v.focus(".tabs input")
	v.press("goverment" + kb.Enter)
	v.see(".empty", "Compare governor with government")
	v.click(".empty a")
	v.see("h1", "governor and government")

	v.write("test.corrections.txt", "apart govern governor\nform govern goveren\n")
	v.open("corrections")
	v.open("search?q=government")
	v.until(`document.querySelector("tbody td:nth-child(5)").textContent === "1"`) // govern, and not governor
	v.open("neighbours?word=goveren")
	v.see(".heading", "a form of govern")
	v.see(".metrics li:has(.marker.family)", "government")
}

func cutsAndTerms(v *visit) {
	v.write("words.txt", "govern\ngovernor\ngovernment\novergovern\n")
	v.write("test.rules", `-or = sfx "or" verbs nouns
-ment = sfx "ment" verbs nouns
over- = pfx "over" verbs verbs compound
`)
	v.write("test.corrections.txt", "apart govern governor\n")
	v.run("build", "--words", "words.txt", "--rules", "test.rules", "-o", "test.wk")
	v.kill()
	v.start()
	v.open("family?word=govern&threshold=1")
	for cut, w := range map[string]string{"rejected": "government", "apart": "governor", "compound": "overgovern"} {
		v.see(".node."+cut, w)
		v.until(fmt.Sprintf(`document.querySelectorAll(".stage .link.%s").length === 1 && document.querySelector(".legend .link.%[1]s")`, cut))
	}
	v.see(".heading", "1 rejected link, 1 link to a compound, 1 link split by you")
	v.click(".heading .term")
	v.see(".tip:popover-open", "hold together in meaning")

	v.open("pair?a=govern&b=government")
	v.until(`document.querySelector(".reasons li").className === document.querySelector(".verdict").classList[1]`)
	v.until(`!document.querySelector(".folded").open`)
	v.click(".folded summary")
	v.see(".folded", "by the model alone")
	v.see(".values", "DPW")
	v.until(`[...document.querySelectorAll(".values dt, .verdict .hint")].every((named) => named.querySelector(".term")?.title)`)
}

func markupStaysText(v *visit) {
	v.open("pair?a=script&b=%3Cscript%3E")
	v.see(".rule", markup)
	v.click("h1 a")
	v.see(".node", "<script>")
	v.until(`!document.querySelector("main script, main img")`)
	saved := v.saveDrawing("script.svg")
	if !strings.Contains(saved, "&lt;script&gt;") || strings.Contains(saved, "<script") || !strings.Contains(saved, `fill="rgb(`) {
		v.Errorf("the saved drawing is %q, want the word as text, and its colours", saved)
	}

	v.serve(starLinks(60, 1))
	v.open("family?word=stem&threshold=0")
	saved = v.saveDrawing("stem.svg")
	for text, wanted := range map[string]bool{"threshold 0.00": true, "less likely": true,
		"more words are below": true, "button": false, "tabindex": false, "Click": false} {
		if strings.Contains(saved, text) != wanted {
			v.Errorf("%q is in the saved drawing: %t, want %t", text, !wanted, wanted)
		}
	}
}

func (v *visit) saveDrawing(name string) string {
	_, err := chromedp.CallBrowser(v.browser, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: v.folder})
	v.must(err)
	v.click("#save")
	for deadline := time.Now().Add(time.Minute); !strings.HasSuffix(v.read(name), "</svg>") && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	return v.read(name)
}

func thresholdInAnOutage(v *visit) {
	v.open("family?word=govern&threshold=0")
	v.kill()
	v.focus("#threshold")
	v.press(kb.End)
	v.see(".lag", "still the families at threshold 0.00")
	if saved := v.saveDrawing("govern.svg"); !strings.Contains(saved, "threshold 0.00") {
		v.Errorf("the drawing made at threshold 0 is saved as %q", saved)
	}
	v.start()
	v.see(".heading", "2 rejected links")
	v.until(`!document.querySelector(".notices p, .stale") && !document.querySelector(".lag").textContent`)
}

func viewInAnOutage(v *visit) {
	v.open("")
	v.kill()
	v.click(`nav [href="/rules"]`)
	v.see("h1", "Waiting for the server")
	v.until(`document.title.startsWith("Waiting for the server")`)
	v.start()
	v.see("tbody", "-ment")

	v.open("search")
	v.kill()
	v.press("corner")
	v.see("#outage", "does not answer")
	v.until(`document.querySelector(".stale tbody")`)
	v.start()
	v.see("tbody tr:first-child", "corner")
	v.until(`!document.querySelector(".notices p, .stale")`)
}

func headings(v *visit) {
	v.serveWithForms()
	v.open("pair?a=governed&b=govern")
	v.see("h1", "governed and govern")
	v.see(".verdict", "One word")
	v.open("pair?a=govern&b=governments")
	v.see(".heading", "governments is a form of government")

	v.open("family?word=govern&threshold=1")
	v.see(".heading", "2 words in 2 coherent families, 2 words set apart")
	v.until(`document.querySelectorAll(".stage .card").length === 2`)

	v.serve("wolny\twolność\t-ość\npisać\tpisadło\t-dło\n")
	for typed, rule := range map[string]string{"OSC": "-ość", "dlo": "-dło"} {
		v.open("rules?q=" + typed)
		v.see("tbody tr:only-child", rule)
	}
}

func switchLanguages(v *visit) {
	v.open("")
	v.until(`!document.querySelector("#language")`)
	v.kill()
	v.startOn("--lang=sv")
	v.open("")
	v.see("main", "Swedish")
	other := v.secondTab()
	other.open("")

	v.front()
	v.choose("#language", "fr")
	v.see("main", "French")
	v.until(`[...document.querySelectorAll("a[href^='/']")].every((link) => link.search.includes("lang=fr"))`)
	v.open("pair?a=chanter_V&b=chanteur_N&lang=fr")
	v.label("R")
	v.see("#label-status", "Saved as R")
	v.holds("french.labels.tsv", "lemma1\tlemma2\tclass\nchanter_V\tchanteur_N\tR\n")
	v.holds("swedish.labels.tsv", "")

	// The other tab stays in its language.
	other.open("family?word=böcker")
	other.see("main", "bokning")
	other.until(`[...document.querySelectorAll(".word, .tree .lemma, #find input")].every((word) => word.matches(":lang(sv)"))`)

	v.open("rules?order=best&lang=tlh")
	v.see("main h1", "no language")
	v.click(`main [href*="lang=fr"]`)
	v.see("h1", "Rules")

	// The keys browse the closed menu, and the choice keeps the view and the focus.
	v.open("rules?order=best&lang=FR")
	v.until(`document.querySelector("#language").value === "fr"`)
	v.focus("#language")
	v.press(kb.ArrowDown + kb.End)
	v.see(".prompt", "Press Enter")
	v.press(kb.Enter)
	v.until(`location.href.endsWith("/rules?lang=sv&order=best") && document.activeElement.id === "language"`)
}
