package main

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These scenes of TestExplorerInBrowser show and correct what words are made of.

func (v *visit) serveWithForms() {
	v.write("forms.tsv", "form\tlemma\ngovernments\tgovernment\ngoverned\tgovern\ngovernors\tgovern\nleaves\tleaf\nleaves\tleave\n")
	v.serve(smallLexicon()+"government\tgovernmental\t-al\n", "--forms", "forms.tsv")
}

func wordMorphology(v *visit) {
	v.serveWithForms()
	v.open("family?word=governments")
	v.see(".morphemes", "governroot-mentsuffixsinflection")
	v.see(".paradigm", "governments")
	v.see(".morphology section:last-child ul", "governments")

	// The page shows the weights and reasons that the command gives.
	v.write("word.txt", "leaves\n")
	terms := strings.Split(strings.TrimSpace(v.run("expand", "--reasons", "-l", "test.wk", "word.txt")), "\n")
	if len(terms) < 2 {
		v.Fatalf("leaves expands to %q alone", terms)
	}
	v.open("family?word=leaves")
	for _, term := range terms[1:] {
		cells := strings.Fields(term)
		v.until(fmt.Sprintf(
			`[...document.querySelectorAll(".morphology .hint + ul li")].some((shown) => shown.textContent === %q + (%s).toFixed(2) + %q)`,
			cells[1], cells[2], " "+cells[3]))
	}
}

func paradigmTables(v *visit) {
	v.serveWithForms()
	v.open("family?word=governed")
	v.click(`.tabs [href^="/forms"]`)
	v.see(".lexeme .inline", "governed") // without features, a plain list
	v.until(`!document.querySelector(".grid")`)

	// With features they are a table, which is cut into several on a narrow screen.
	forms := "form\tlemma\tpos\tfeatures\n"
	for _, c := range []string{"Nom", "Dat"} {
		for _, g := range []string{"Masc", "Fem", "Neut"} {
			for _, n := range []string{"Sing", "Plur"} {
				forms += fmt.Sprintf("governed%[1]s%[2]s%[3]s\tgoverned\tADJ\tAspect=Perf|Case=%[1]s|Gender=%[2]s|Number=%[3]s\n", c, g, n)
			}
		}
	}
	v.write("forms.tsv", forms)
	v.serve(smallLexicon(), "--forms", "forms.tsv")
	v.do(chromedp.EmulateViewport(360, 700))
	v.open("family?word=governedNomMascSing")
	v.click(`.tabs [href^="/forms"]`)
	v.see(".lexeme .heading", "perfective")
	v.see(".grid tbody tr:last-child", "governedDatFemPlur")
	v.see(".grid tbody tr:last-child", "dative")
	v.within(".grid .word", ".grids")
	v.until(`document.querySelectorAll(".grid .word").length === 12`)
	v.do(chromedp.EmulateViewport(1600, 900))
	v.until(`document.querySelector(".grid").querySelectorAll(".word").length >= 6`)
}

func compoundParts(v *visit) {
	v.kill()
	v.startOn("--lang=de")
	v.open("family?word=Krankenhaus")
	v.see(".heading", "a compound of")
	v.click(".parts a:last-child")
	v.see("h1", "Haus")
	v.see(".compounds", "Krankenhaus")

	// A new compound has its head's paradigm, in which each form is marked as predicted.
	v.open("family?word=Pinguinhaus")
	v.see(".heading", "not in the lexicon · a compound of")
	v.click(`.tabs [href^="/forms"]`)
	v.see(".grid", "*Pinguinhäusern")
}

func correctFromFamily(v *visit) {
	v.serveWithForms()
	amend := func(w string) {
		v.open("family?word=" + w)
		v.focus(".node[aria-current]")
		v.press("e")
		v.see("dialog", "Made from")
	}
	enter := func(field, text string) {
		v.focus(`dialog [placeholder^="` + field + `"]`)
		v.evaluate("document.activeElement.select()") // what was refused is still there
		v.press(text + kb.Enter)
	}

	amend("governmental")
	enter("Another base", "govrnor")
	v.see("dialog [role=alert]", "govrnor is not in the lexicon")
	enter("Another base", "governor")
	v.see(".label", "governor → governmental")
	v.until(`!document.querySelector('.label[href$="a=government&b=governmental"]')`)

	amend("corner")
	v.click("#root")
	v.see(".heading", "no known relatives")
	v.until(`document.querySelector(".morphemes").textContent === "cornerroot"`)

	amend("govern")
	v.click(`dialog [aria-label^="governed "]`)
	v.until(`!document.querySelector("dialog, [aria-busy]") && !document.querySelector(".paradigm").textContent.includes("governed")`)
	amend("governor")
	enter("Missing forms", "governors")
	v.click("dialog .primary")
	v.see(".paradigm", "governors")
	amend("walker")
	enter("It is itself", "walk")
	v.until(`!document.querySelector("dialog, [aria-busy]") && /walk(?!er)/.test(document.querySelector(".paradigm")?.textContent)`)
	v.holds("test.corrections.txt",
		"base governmental governor\nroot corner\napart govern governed\nform governor governors\nform walk walker\n")

	v.open("corrections")
	v.click(`[aria-label="Remove root corner"]`)
	v.see(".heading", "4 corrections")
	v.open("family?word=corner")
	v.see(".label", "corn → corner")
}

func dialogFields(v *visit) {
	const missing = `dialog [placeholder^="Missing"]`
	v.serveWithForms()
	v.open("family?word=corn")
	v.click("#amend")
	v.see("dialog", "No other word")
	v.focus(missing)
	v.press("kine, kyne" + kb.Escape)
	v.see("dialog [role=alert]", "Not saved yet: kine, kyne")
	v.click("#close")
	v.click(missing + " + button")
	v.see(".paradigm", "kyne")
	v.holds("test.corrections.txt", "form corn kine kyne\n")

	v.click("#amend")
	v.see("dialog", "kyne")
	v.focus(missing)
	v.press("governed" + kb.Enter)
	v.see("dialog + dialog", "governed belongs to govern.")
	v.click("dialog + dialog button:not(.primary)")
	v.until(`document.querySelectorAll("dialog").length === 1 && document.activeElement.value === "governed"`)
	v.holds("test.corrections.txt", "form corn kine kyne\n")

	v.focus(`dialog [placeholder^="It is itself"]`)
	v.press("er")
	v.until(`document.querySelectorAll("dialog [role=option]").length === 9`)
	v.uncovered("dialog [role=option]")
	v.press(kb.Escape)
	v.click("#close")
	v.click("dialog [role=alert] button")
	v.until(`!document.querySelector("dialog")`)
}

func affixPages(v *visit) {
	v.open("family?word=painter")
	v.click(".morphemes a")
	v.see("h1", "-er")
	v.see(".rows", "painter")
	v.see(".plot [aria-current]", "-er")

	v.click(`nav [href="/affixes"]`)
	v.see("tbody tr:first-child", "-er")
	// More words lie further right, and more transparent ones higher.
	v.evaluate(`void fetch("/api/affixes").then((answer) => answer.json()).then(({ affixes }) => (window.affixes = affixes))`)
	v.until(`window.affixes?.length > 2 && affixes.every((a) => affixes.every((b) => {
		const [p, q] = [a, b].map(({ affix }) =>
			document.querySelector('.plot [href="/affix?' + new URLSearchParams({ name: affix }) + '"] circle'));
		const order = (name) => Math.sign(p.getAttribute(name) - q.getAttribute(name));
		return order("cx") === Math.sign(a.types - b.types) && order("cy") === Math.sign(b.transparency - a.transparency);
	}))`)
}

func rightToLeft(v *visit) {
	v.serve("كتاب\tكتابي\t-ي\nكتاب\tكتابات\t-ات\n")
	v.open("family?word=كتاب&threshold=0")
	leftOf := func(a, b string) {
		v.Helper()
		const leftOf = "document.querySelector(%q).getBoundingClientRect().right <= document.querySelector(%q).getBoundingClientRect().left"
		v.until(fmt.Sprintf(leftOf, a, b))
	}
	leftOf(`[data-word="كتابي"] .lemma`, `[data-word="كتاب"] .lemma`)
	leftOf(`[data-word="كتابي"] .lemma`, `.label[href$="%D9%8A"] .note`)
	v.until(`[...document.querySelectorAll(".stage text")].every((text) => text.getScreenCTM().a === 1)`) // no letter is mirrored
	v.until(`!document.querySelector(".lemma tspan")`)                                                    // nor cut off from the next
	v.focus(".node[aria-current]")
	v.press(kb.ArrowLeft + "w")
	v.see(".step", "←")
	leftOf(".step .word:last-child", ".step .word:first-child")

	v.focus("#find input")
	v.press("كتاب")
	v.until(`document.activeElement.value === "كتاب" && !document.querySelector("#find kbd").checkVisibility()`)
}
