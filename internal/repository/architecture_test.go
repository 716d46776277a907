package repository

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "wordkin.example/wordkin"

// documentedRows returns the patterns in each row of the table of packages, as folders.
func documentedRows(t *testing.T) (rows [][]string) {
	t.Helper()
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| packages | job |")
	table, _, _ = strings.Cut(table, "\n#")
	for _, row := range regexp.MustCompile("(?m)^\\| (`[^|]*) \\|").FindAllStringSubmatch(table, -1) {
		names := strings.Split(strings.ReplaceAll(row[1], "`", ""), ", ")
		for i, name := range names {
			if names[i] = path.Clean(name); !strings.ContainsAny(name, "./") {
				names[i] = "internal/" + name
			}
		}
		rows = append(rows, names)
	}
	return rows
}

func goList(t *testing.T, args ...string) string {
	t.Helper()
	listed, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(listed)
}

func TestPackagesImportOnlyFromRowsBelow(t *testing.T) {
	rows := documentedRows(t)
	rowOf := func(pkg string) int {
		return slices.IndexFunc(rows, func(patterns []string) bool {
			return slices.ContainsFunc(patterns, func(pattern string) bool {
				matches, _ := path.Match(pattern, path.Join(".", strings.TrimPrefix(pkg, module)))
				return matches
			})
		})
	}
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		names := strings.Fields(line)
		if rowOf(names[0]) < 0 {
			t.Errorf("%s is in no row of docs/architecture.md", names[0])
		}
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, module) && rowOf(imported) <= rowOf(names[0]) {
				t.Errorf("%s imports %s, which is not below it", names[0], imported)
			}
		}
	}
}

func TestTheLibraryImportsNothingHeavy(t *testing.T) {
	for _, heavy := range []string{module + "/english", "modernc.org/sqlite", "gonum.org/v1/plot", "github.com/blevesearch/snowballstem"} {
		if slices.Contains(strings.Fields(goList(t, "-deps", ".")), heavy) {
			t.Errorf("package wordkin depends on %s", heavy)
		}
	}
}

func TestTheBuiltInLexiconsTakeAtMost60MB(t *testing.T) {
	lexicons, _ := filepath.Glob("*/*.wk")
	tables, _ := filepath.Glob("stemmer/*/*.wkt")
	var total int64
	for _, path := range slices.Concat(lexicons, tables) {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
		}
	}
	if len(lexicons) != 10 || len(tables) != 10 || total > 60e6 {
		t.Errorf("%v and %v take %d bytes", lexicons, tables, total)
	}
}

func TestAStemmerImportsLittle(t *testing.T) {
	own := []string{"stemmer", "stemmer/ru", "stemmer/internal/embedded", "internal/table", "internal/automaton", "internal/word"}
	imported := strings.Fields(goList(t, "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "./stemmer/ru"))
	for _, pkg := range imported {
		if !slices.Contains(own, strings.TrimPrefix(pkg, module+"/")) && !strings.HasPrefix(pkg, "golang.org/x/text/") &&
			!strings.HasPrefix(pkg, "github.com/clipperhouse/uax29/") {
			t.Errorf("a program that only stems imports %s", pkg)
		}
	}
	if len(imported) > 20 {
		t.Errorf("it imports %d packages outside the standard library", len(imported))
	}
}
