package main

import (
	"fmt"
	"os/exec"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These scenes of TestExplorerInBrowser label and correct.

func labelSurvivesKill(v *visit) {
	v.open("")
	v.press("/goverment")
	v.see("[role=option]:first-child", "government") // not in the list for what was typed a moment ago
	v.press(kb.ArrowDown + kb.Enter)
	v.see(".tree .node", "governor")
	v.focus(".node[aria-current]")
	v.press("w")
	v.see(".verdict", "probability")
	v.until(`location.search === "?a=govern&b=government"`)
	v.label("M")
	v.see("#label-status", "Saved as M")

	v.kill()
	v.start()
	v.open("pair?a=govern&b=government")
	v.see("[aria-pressed=true]", "Morphological")
	v.hasLabels("govern government M")
}

func labelsOutlastAnOutage(v *visit) {
	v.open("review?rule=-er")
	v.kill()
	v.label(strings.Repeat("R", 17)) // all that it has
	v.see("#unsaved", "Not saved yet: R for ")
	v.see("#unsaved", "14 more changes")
	v.see(".question", "Waiting for the server")
	v.start()
	v.see(".question", "Nothing is left")
	v.see("aside h2", "17 labels")
	v.until(`!document.querySelector(".notices p")`)

	// What a closed tab could not save, the next one does.
	v.open("pair?a=govern&b=governor")
	v.kill()
	v.label("M")
	v.see("#unsaved", "M for govern and governor")
	v.do(chromedp.Navigate("about:blank"))
	v.start()
	v.open("pair?a=govern&b=governor")
	v.see("#label-status", "Saved as M")
}

func twoTabs(v *visit) {
	other := v.secondTab()
	v.open("review?rule=-er")
	other.open("review?rule=-er")
	v.front()
	v.label("RRRRR")
	v.see("aside h2", "5 labels")
	other.front()
	other.label("NNNNN")
	other.see("aside h2", "10 labels")

	// With one pair left they must meet. The second is told, and cannot undo the first's label.
	v.open("review?rule=-or")
	other.open("review?rule=-or")
	other.label("R")
	other.see("#label-status", "Saved R")
	before := v.read("test.labels.tsv")
	v.front()
	v.label("R")
	v.see("#notice", "Not saved: R for govern and governor")
	v.undo()
	v.see("#label-status", "Nothing to undo")
	v.holds("test.labels.tsv", before)
}

func undoAfterChangeOfMind(v *visit) {
	v.open("review?rule=-or")
	v.label("N")
	v.see(".recent", "governor")
	v.click(".recent a")
	v.see("#label-status", "Saved as N")
	v.label("R")
	v.see("#label-status", "Saved as R")
	v.evaluate("history.back()")
	v.see(".question", "Nothing is left")
	v.undo()
	v.see("#label-status", "Undone")
	v.see(".question", "governor")
	v.hasLabels()
}

func typedWordIsNoLabel(v *visit) {
	v.write("test.labels.tsv", "lemma1\tlemma2\tclass\ngovern\tgovernor\tM\n")
	for _, path := range []string{"pair?a=govern&b=governor", "review"} {
		for _, w := range []string{"run", "unhappy", "sum", "Lunch", "-ness", "mp3"} {
			v.open(path)
			if path == "review" { // so that there is something to undo
				v.press("0")
			}
			v.press(w)
			v.until(fmt.Sprintf(`document.querySelector("#find input").value === %q`, w))
			v.see("#label-status", map[bool]string{true: "Skipped", false: "Saved as M"}[path == "review"])
			v.press(kb.Enter)
			v.until(fmt.Sprintf(`location.pathname === "/family" && location.search.endsWith(%q)`, w))
		}
	}
	v.hasLabels("govern governor M")
}

func closedMenu(v *visit) {
	v.open("review")
	v.focus(".filters select")
	v.press(kb.ArrowDown + kb.ArrowDown)
	v.see(".prompt", "Press Enter")
	v.until(`location.search === "" && document.activeElement.matches("select") && document.activeElement.selectedIndex === 2`)
	v.press(kb.Tab)
	v.until(`document.querySelector(".filters select").value === ""`)

	v.focus(".filters select")
	v.press("-ment1")
	v.until(`location.search === "" && document.activeElement.value === "-ment"`)
	v.press(kb.Enter)
	v.see(".progress", "0 of 1 link judged")
	v.holds("test.labels.tsv", "")
	v.label("R")
	v.see("#label-status", "Saved R")
	v.hasLabels("govern government R")
}

func splitWaitsWithLabels(v *visit) {
	v.open("pair?a=govern&b=governor")
	v.see(".values", "DPW")
	v.kill()
	v.label("M")
	v.see("#unsaved", "M for govern and governor")
	v.click("#apart")
	v.see("#unsaved", "splitting govern and governor")
	v.start()
	v.see(".verdict", "probability 0.00")
	v.hasLabels("govern governor M")

	// The next tab saves it, if this one is closed.
	v.open("pair?a=corn&b=corner")
	v.kill()
	v.click("#apart")
	v.see("#unsaved", "splitting corn and corner")
	v.do(chromedp.Navigate("about:blank"))
	v.start()
	v.open("pair?a=corn&b=corner")
	v.see(".verdict", "probability 0.00")
	v.holds("test.corrections.txt", "apart govern governor\napart corn corner\n")
}

// runShown runs the command that the page shows, in a shell.
func (v *visit) runShown() {
	v.Helper()
	line := v.text(".command pre")
	if out, err := exec.Command("sh", "-c", line).CombinedOutput(); err != nil {
		v.Fatalf("%s: %v\n%s", line, err, out)
	}
}

func commandAfterUndo(v *visit) {
	v.open("pair?a=corn&b=corner")
	v.label("N")
	v.see("#label-status", "Saved as N")
	v.undo()
	v.see("#label-status", "No label yet")
	v.click("#apart")
	v.see(".verdict", "probability 0.00")
	v.open("corrections")
	v.runShown()
	if score := v.run("why", "-l", "test.corrected.wk", "corn", "corner"); !strings.Contains(score, "probability 0.00") {
		v.Errorf("the pair that was split has\n%s", score)
	}
}

func quickKeys(v *visit) {
	v.open("review")
	v.label("RNMRN")
	v.undo()
	v.label("LCC")
	v.see(".counts", "R2M1N1L1C2")

	// The correction is held back, so that the key surely falls within the regrouping.
	v.open("pair?a=governor&b=government")
	v.evaluate(`{
		const send = fetch, held = new Promise((resume) => (window.release = resume));
		window.fetch = async (address, options) => (address.includes("corrections") && await held, send(address, options));
	}`)
	v.click("#apart")
	v.label("NM")
	v.evaluate("release()")
	v.see(".verdict", "probability 0.00")
	v.see("#label-status", "Saved as M")
}

func reviewOneRule(v *visit) {
	v.open("review")
	v.choose(".filters select", "-ment")
	v.see(".progress", "0 of 1 link judged")
	v.label("R")
	v.see(".progress", "1 of 1 link judged")
	v.choose(".filters select", "-or")
	v.see(".question", "governor")
	v.undo()
	v.see("#label-status", "Nothing to undo")
	v.hasLabels("govern government R")
	v.press("0")
	v.see(".question", "You skipped 1 pair")
	v.click(".question button")
	v.see(".question", "governor")
}

func reviewAndRetrain(v *visit) {
	labels := "lemma1,lemma2,class\n"
	for i, verb := range trainingVerbs {
		labels += fmt.Sprintf("%s,%[1]ser,%c\n%[1]sa,%[1]salogy,R\n", verb, "RRRRN"[i%5])
	}
	v.write("test.labels.tsv", labels)
	v.open("review?rule=-or")
	v.label("R")
	v.see("aside h2", "31 labels")
	v.undo()
	v.see("aside h2", "30 labels")
	v.holds("test.labels.tsv", labels)

	v.click("#retrain")
	v.see("#scores", "no better than")
	v.click("#retrain + button")
	v.see(".command", "--model")
	v.run("train", "-l", "test.wk", "test.labels.tsv", "-o", "same.model")
	v.holds("test.retrained.model", v.read("same.model"))

	v.kill()
	v.start()
	for _, path := range []string{"review", "corrections"} {
		v.open(path)
		v.see(".command", "--model")
		v.runShown()
		if why := v.run("why", "-l", "test.corrected.wk", "paint", "painter"); !strings.Contains(why, "not related: probability 0.00") {
			v.Errorf("after the command of %s, the pair that was labelled N has\n%s", path, why)
		}
	}
}

func splitAndJoin(v *visit) {
	v.open("pair?a=corn&b=corner")
	v.click("#apart")
	v.see(".verdict", "probability 0.00")
	v.click("h1 a")
	v.see(".node.apart", "corner")
	v.evaluate("history.back()")
	v.click("#join")
	v.see("dialog", "apart corn corner")
	v.click("dialog .primary")
	v.see(".verdict", "probability 1.00")
	v.click(`nav [href="/corrections"]`)
	v.see("h1", "Corrections")
	v.click("td button")
	v.see(".heading", "None yet")
}

func contradictions(v *visit) {
	v.write("test.corrections.txt", "join state_V stately_A statement_N station_N\n")
	v.serve("state_N\tstate_V\tconversion\nstate_N\tstately_A\t-ly\nstate_V\tstatement_N\t-ment\nstate_V\tstation_N\t-ion\n")
	v.open("pair?a=state_V&b=station_N")
	v.click("#apart")
	v.see("dialog pre:last-of-type", "join state_V stately_A statement_N")
	v.click("dialog .primary")
	v.see(".verdict", "probability 0.00")
	v.open("pair?a=station_N&b=state_V")
	v.click("#apart")
	v.see("#notice", "now kept apart")
	v.holds("test.corrections.txt",
		"# replaced: join state_V stately_A statement_N station_N\njoin state_V stately_A statement_N\napart state_V station_N\n")

	v.open("pair?a=state_N&b=state_V")
	v.click("#apart")
	v.see(".verdict", "probability 0.00")
	v.see("#notice", "does not hold in full") // a key cannot tell homographs apart
	v.click("#join")
	v.see("dialog", "apart state_N state_V")
	v.open("corrections")
	v.see("section li", "apart state_N state_V")
}
