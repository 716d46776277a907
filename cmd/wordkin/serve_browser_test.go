package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

type step = chromedp.Action[chromedp.Void]

// A visit is a browser, and a real wordkin process that serves a small lexicon.
type visit struct {
	*testing.T
	browser context.Context
	folder  string
	server  *exec.Cmd
	url     string
}

const markup = "<img src=x onerror=alert(1)>"

func smallLexicon() string {
	links := "govern\tgovernor\t-or\ngovern\tgovernment\t-ment\ncorn\tcorner\t-er\n" +
		"kaufen\tKäufer\t-er\nscript\t<script>\t" + markup + "\n"
	for _, verb := range trainingVerbs {
		links += fmt.Sprintf("%s\t%[1]ser\t-er\n%[1]sa\t%[1]salogy\t-logy\n", verb)
	}
	return links
}

// serve builds a lexicon from links, and starts a server for it in place of any other.
func (v *visit) serve(links string, flags ...string) {
	v.write("links.tsv", "base\tderived\trule\n"+links)
	v.run(append([]string{"build", "--links", "links.tsv", "-o", "test.wk"}, flags...)...)
	if v.server != nil {
		v.kill()
	}
	v.start()
}

var trainingVerbs = strings.Fields("walk talk sing read paint teach work play hunt farm jump kick lend mend build")

func (v *visit) command(args ...string) *exec.Cmd {
	cmd := exec.Command("wordkin", args...) // TestMain put it on the path
	cmd.Dir = v.folder
	return cmd
}

func (v *visit) run(args ...string) string {
	out, err := v.command(args...).CombinedOutput()
	if err != nil {
		v.Fatalf("wordkin %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// start takes any port at first, and then the same one.
func (v *visit) start() { v.startOn("--lexicon=test.wk") }

func (v *visit) startOn(lexicon string) {
	address := cmp.Or(strings.Trim(strings.TrimPrefix(v.url, "http:"), "/"), ":0")
	v.server = v.command("serve", lexicon, "--addr", address, "--format", "json")
	v.server.Stderr = os.Stderr
	out, err := v.server.StdoutPipe()
	v.must(err)
	v.must(v.server.Start())
	var announced struct{ URL string }
	v.must(json.NewDecoder(out).Decode(&announced))
	v.url = announced.URL
}

// kill gives the server no chance to save anything.
func (v *visit) kill() {
	_ = v.server.Process.Kill()
	_ = v.server.Wait()
}

func (v *visit) must(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v *visit) write(name, content string) {
	v.must(os.WriteFile(filepath.Join(v.folder, name), []byte(content), 0o666))
}

func (v *visit) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(v.folder, name))
	return string(content)
}

func (v *visit) holds(name, want string) {
	v.Helper()
	if got := v.read(name); got != want {
		v.Errorf("%s holds %q, want %q", name, got, want)
	}
}

// hasLabels takes rows with spaces for tabs.
func (v *visit) hasLabels(rows ...string) {
	v.Helper()
	v.holds("test.labels.tsv", strings.ReplaceAll(strings.Join(append([]string{"lemma1 lemma2 class"}, rows...), "\n")+"\n", " ", "\t"))
}

func (v *visit) do(steps ...step) {
	v.Helper()
	ctx, cancel := context.WithTimeout(v.browser, time.Minute)
	defer cancel()
	v.must(chromedp.Do(ctx, steps...))
}

// doOnNode looks for the node again if the page was redrawn between finding it and acting on it.
func (v *visit) doOnNode(act step) {
	v.Helper()
	ctx, cancel := context.WithTimeout(v.browser, time.Minute)
	defer cancel()
	err := chromedp.Do(ctx, act)
	if err != nil && strings.Contains(err.Error(), "Could not find node with given id") {
		err = chromedp.Do(ctx, act)
	}
	v.must(err)
}

func (v *visit) open(path string) {
	v.Helper()
	v.front()
	v.do(chromedp.Navigate(v.url + path))
	v.see("main h1", "")
}

func (v *visit) press(keys string) {
	v.Helper()
	v.do(chromedp.KeyEvent(keys))
}

// label presses the keys of some classes, such as "RRN".
func (v *visit) label(classes string) {
	v.Helper()
	v.press(strings.NewReplacer("R", "1", "M", "2", "N", "3", "L", "4", "C", "5").Replace(classes))
}

func (v *visit) undo() {
	v.Helper()
	_, err := chromedp.Call(v.browser, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "z", Modifiers: 2}) // Ctrl
	v.must(err)
}

func (v *visit) focus(selector string) {
	v.Helper()
	v.doOnNode(chromedp.Focus(chromedp.CSS(selector)))
}

// choose picks from a menu as a mouse does.
func (v *visit) choose(menu, value string) {
	v.Helper()
	v.evaluate(fmt.Sprintf(`{ const menu = document.querySelector(%q); menu.value = %q;
		menu.dispatchEvent(new Event("change")); }`, menu, value))
}

// front brings the tab forward, as a user must to work in it.
func (v *visit) front() {
	_, err := chromedp.Call(v.browser, page.BringToFront, cdp.Empty{})
	v.must(err)
}

func (v *visit) evaluate(script string) {
	v.Helper()
	v.do(chromedp.Evaluate[chromedp.Void](script))
}

func (v *visit) text(selector string) string {
	v.Helper()
	text, err := chromedp.Run(v.browser, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).textContent", selector)))
	v.must(err)
	return text
}

func (v *visit) click(selector string) {
	v.Helper()
	v.doOnNode(chromedp.Click(chromedp.CSS(selector)))
}

// until waits for a condition in the page.
func (v *visit) until(condition string) {
	v.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if met, _ := chromedp.Run(v.browser, chromedp.Evaluate[bool]("Boolean("+condition+")")); met {
			return
		}
	}
	text, _ := chromedp.Run(v.browser, chromedp.Evaluate[string]("location.href + '\\n' + document.body.innerText"))
	v.Fatalf("never true: %s\nat %s", condition, text)
}

func (v *visit) see(selector, text string) {
	v.Helper()
	v.until(fmt.Sprintf(
		`!document.querySelector("[aria-busy]") && [...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))`, selector, text))
}

// program finds one that the browser tests need. They run only with WORDKIN_FULL=1.
func program(t *testing.T, name string) string {
	if os.Getenv("WORDKIN_FULL") == "" {
		t.Skip("set WORDKIN_FULL=1 to test with " + name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func startBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(2*time.Minute), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	return newTab(allocator, t)
}

func newTab(browser context.Context, t *testing.T) context.Context {
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// secondTab returns a visit to the same server.
func (v *visit) secondTab() *visit {
	return &visit{T: v.T, browser: newTab(v.browser, v.T), folder: v.folder, url: v.url}
}

func newVisit(browser context.Context, t *testing.T) *visit {
	v := &visit{T: t, folder: t.TempDir(), browser: browser}
	v.serve(smallLexicon())
	t.Cleanup(v.kill)
	return v
}

func TestExplorerInBrowser(t *testing.T) {
	browser := startBrowser(t)
	for _, scene := range []struct {
		name string
		play func(*visit)
	}{
		{"a label survives a kill", labelSurvivesKill},
		{"labels outlast an outage", labelsOutlastAnOutage},
		{"two tabs", twoTabs},
		{"undo after a change of mind", undoAfterChangeOfMind},
		{"a typed word is no label", typedWordIsNoLabel},
		{"quick keys", quickKeys},
		{"one rule", reviewOneRule},
		{"retraining and its command", reviewAndRetrain},
		{"split and join", splitAndJoin},
		{"contradictions", contradictions},
		{"going back", goingBack},
		{"a big family", bigFamilyUnfolds},
		{"search, rules and neighbours", otherViews},
		{"slips", slips},
		{"cuts and terms are explained", cutsAndTerms},
		{"markup stays text", markupStaysText},
		{"a tree on a phone", treeOnAPhone},
		{"review on a phone", reviewOnAPhone},
		{"nothing is cut off", nothingIsCutOff},
		{"names in the plot", namesInThePlot},
		{"the threshold in an outage", thresholdInAnOutage},
		{"a view in an outage", viewInAnOutage},
		{"a split waits with the labels", splitWaitsWithLabels},
		{"a closed menu", closedMenu},
		{"the command after undo", commandAfterUndo},
		{"the fields of the dialog", dialogFields},
		{"headings say what is shown", headings},
		{"a word's morphology", wordMorphology},
		{"correcting from the family", correctFromFamily},
		{"a paradigm as tables", paradigmTables},
		{"a compound's parts", compoundParts},
		{"affixes", affixPages},
		{"right to left", rightToLeft},
		{"switching languages", switchLanguages},
	} {
		t.Run(scene.name, func(t *testing.T) { scene.play(newVisit(newTab(browser, t), t)) })
	}
}

func TestMainPathInFirefox(t *testing.T) {
	firefox, node, v := program(t, "firefox-esr"), program(t, "node"), newVisit(t.Context(), t)
	if out, err := exec.CommandContext(t.Context(), node, "../../internal/explorer/firefox.js", firefox, v.url).CombinedOutput(); err != nil {
		t.Fatalf("%v (has npm ci run in internal/explorer?)\n%s", err, out)
	}
	v.hasLabels("govern government M", "govern governor R")
	v.holds("test.corrections.txt", "apart govern government\n")
}
