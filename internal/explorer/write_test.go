package explorer

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/validate"
)

func TestReviewAndUndo(t *testing.T) {
	c := newClient(t, "")
	queue := func() string { return derivedWords(ask[reviewAnswer](c, "GET /api/review?limit=3").Pairs) }
	label := func() string { return ask[pairAnswer](c, "GET /api/pair?a=department&b=depart").Label }
	expect(c, "queue", queue(), "department_N Käufer_N government_N")
	expect(c, "queue of a rule", derivedWords(ask[reviewAnswer](c, "GET /api/review?rule=-er").Pairs), "Käufer_N corner_N")

	ask[labelled](c, `POST /api/labels {"a":"depart","b":"department","class":"N"}`)
	ask[labelled](c, `POST /api/labels {"a":"department","b":"depart","class":"m"}`)
	expect(c, "file", c.read(c.Files.Labels), "lemma1\tlemma2\tclass\ndepart_V\tdepartment_N\tN\ndepartment_N\tdepart_V\tM\n")
	c.restart()
	expect(c, "queue", queue(), "Käufer_N government_N corner_N")
	expect(c, "labels", ask[labelsAnswer](c, "GET /api/labels"), labelsAnswer{
		1, map[string]int{"M": 1}, []labelled{{"department_N", "depart_V", "M"}},
		"wordkin correct --labels " + c.Files.Labels + " -o 'my lexicon.wk'",
	})

	for _, want := range []string{"N", ""} {
		ask[labelled](c, "DELETE /api/labels?a=depart&b=department")
		expect(c, "label after undo", label(), want)
	}
	expect(c, "queue", queue(), "department_N Käufer_N government_N")
	c.refuses("DELETE /api/labels?a=depart&b=department", http.StatusNotFound, "no label")
}

func TestReviewersGetDifferentPairs(t *testing.T) {
	c := newClient(t, "")
	queue := func(query string) string { return derivedWords(ask[reviewAnswer](c, "GET /api/review?"+query).Pairs) }
	expect(c, "first", queue("limit=2&reviewer=1"), "department_N Käufer_N")
	expect(c, "second", queue("limit=2&reviewer=2"), "government_N corner_N")
	expect(c, "first again", queue("limit=2&reviewer=1"), "department_N Käufer_N")
	expect(c, "without a name", queue("limit=1"), "department_N")
	expect(c, "when all are taken", queue("rule=-ment&reviewer=3"), "government_N department_N")
	queue("limit=0&reviewer=1")
	expect(c, "after the first has left", queue("limit=1&reviewer=3"), "department_N")
}

func TestLabelsAreNotOverriddenUnseen(t *testing.T) {
	c := newClient(t, "")
	const label = `POST /api/labels {"a":"corn","b":"corner","class":%q,"expect":%q}`
	ask[labelled](c, fmt.Sprintf(label, "N", ""))
	c.refuses(fmt.Sprintf(label, "R", ""), http.StatusConflict, `"label":"N"`)
	ask[labelled](c, fmt.Sprintf(label, "M", "N"))
	c.refuses("DELETE /api/labels?a=corn&b=corner&expect=N", http.StatusConflict, `"label":"M"`)
	expect(c, "history", ask[pairAnswer](c, "GET /api/pair?a=corn&b=corner").Labels, []string{"N", "M"})
	ask[labelled](c, "DELETE /api/labels?a=corn&b=corner&expect=M&all=true")
	expect(c, "file", c.read(c.Files.Labels), "lemma1\tlemma2\tclass\n")
}

func TestLabelIsNotAcknowledgedUnlessSaved(t *testing.T) {
	c := newClient(t, "")
	c.Files.Labels += "/no/such/folder"
	c.restart()
	c.refuses(`POST /api/labels {"a":"corn","b":"corner","class":"N"}`, http.StatusInternalServerError, "cannot write")
}

func TestCorrectionsHoldAtOnce(t *testing.T) {
	c := newClient(t, "")
	together := func() bool { return ask[pairAnswer](c, "GET /api/pair?a=govern&b=governor").SameFamily }
	ask[correctionsAnswer](c, `POST /api/corrections {"kind":"apart","a":"govern","b":"governor"}`)
	expect(c, "together after a split", together(), false)
	c.restart()
	expect(c, "together after a restart", together(), false)

	const join = `POST /api/corrections {"kind":"join","a":"govern","b":"governor","replace":%t}`
	c.refuses(fmt.Sprintf(join, false), http.StatusConflict, `"conflicts":["apart govern_V governor_N"]`)
	ask[correctionsAnswer](c, fmt.Sprintf(join, true))
	expect(c, "together after a join", together(), true)
	expect(c, "file", c.read(c.Files.Corrections), "# replaced: apart govern_V governor_N\njoin govern_V governor_N\n")
	expect(c, "after removal", ask[correctionsAnswer](c, "DELETE /api/corrections?line=join+govern_V+governor_N").Corrections, []corrected{})

	if err := os.WriteFile(c.Files.Corrections, []byte("apart govern governor\njoin depart department\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	ask[correctionsAnswer](c, "GET /api/corrections")
	expect(c, "together after an edit", together(), false)
	expect(c, "first to review", derivedWords(ask[reviewAnswer](c, "GET /api/review?limit=1").Pairs), "Käufer_N")
}

func TestCommandNamesJustTheWorkThatThereIs(t *testing.T) {
	c := newClient(t, "")
	commandIs := func(when string, work ...string) {
		t.Helper()
		want := ""
		if work != nil {
			want = "wordkin correct " + strings.Join(work, " ") + " -o 'my lexicon.wk'"
		}
		expect(c, when+", beside corrections", ask[correctionsAnswer](c, "GET /api/corrections").Command, want)
		expect(c, when+", beside labels", ask[labelsAnswer](c, "GET /api/labels").Command, want)
	}
	ask[labelled](c, aLabel)
	ask[labelled](c, "DELETE /api/labels?a=corn&b=corner")
	commandIs("after undo")
	ask[correctionsAnswer](c, `POST /api/corrections {"kind":"root","a":"corner"}`)
	commandIs("with a correction", c.Files.Corrections)
	ask[correctionsAnswer](c, "DELETE /api/corrections?line=root+corner_N")
	ask[labelled](c, aLabel)
	commandIs("with a label", "--labels", c.Files.Labels)
}

func TestSeveralFormsAtOnce(t *testing.T) {
	const add = `POST /api/corrections {"kind":"form","a":"corn","b":%q}`
	for _, list := range []string{"kine, kyne", "kine;kyne;", " kine / kyne ", "kine، kyne, kine"} {
		c := newClient(t, "")
		ask[correctionsAnswer](c, fmt.Sprintf(add, list))
		expect(c, list, c.read(c.Files.Corrections), "form corn_N kine kyne\n")
	}
	c := newClient(t, "")
	c.refuses(fmt.Sprintf(add, "kine kyne"), http.StatusBadRequest, "put a comma")
	c.refuses(fmt.Sprintf(add, " , "), http.StatusBadRequest, "no form")
}

func TestAnotherWordsFormIsNotTakenUnasked(t *testing.T) {
	c := newClient(t, "")
	const add = `POST /api/corrections {"kind":"form","a":"corn","b":%q,"cautious":%t}`
	c.refuses(fmt.Sprintf(add, "kine, Actor, went", true), http.StatusConflict,
		`"owned":[{"form":"Actor","lemmas":["actor_N"]},{"form":"went","lemmas":["go_V"]}]`)
	ask[correctionsAnswer](c, fmt.Sprintf(add, "kine", true))
	ask[correctionsAnswer](c, fmt.Sprintf(add, "kine", true))
	ask[correctionsAnswer](c, fmt.Sprintf(add, "went", false))
	expect(c, "file", c.read(c.Files.Corrections), "form corn_N kine\nform corn_N went\n")
}

func TestTrainingNeedsLabels(t *testing.T) {
	c := newClient(t, "")
	c.refuses("POST /api/training", http.StatusUnprocessableEntity, fmt.Sprintf("needs %d labels", validate.MinLabels))
	c.refuses("POST /api/model", http.StatusConflict, "no model")
}
