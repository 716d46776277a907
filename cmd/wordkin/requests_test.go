package main

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"testing"
)

// badLines are what an application's users may type or paste. Each must get one answer, and leave the next line's alone.
var badLines = []string{
	"\xff\xfe cats", "cats\rdogs", "\r\r", "cats\x00dogs", "caf\xe9\tcafe", "cut\xc3", "", "\t", "alone", "# note", `"open` + "\tquote",
	"\x1b[", "\x1b]0;title", "%PDF-1.4", "a\u2028b\u0085c", `{"a": 1}`, "base\tderived", "a b,c;d|e", "a\tb\tN\tV\tx\ty",
	strings.Repeat("x", 300) + "\ty", strings.Repeat("cat é ", 200_000),
}

// A command that holds an answer back makes this hang, until go test gives up.
func TestEachRequestGetsOneAnswer(t *testing.T) {
	for _, c := range []struct{ command, request, want, stderr string }{
		{"expand --lang sv --to opensearch", "hästar", `"häst"`, "not UTF-8"},
		{"expand --lang sv --to postgres", "hästar", `'häst'`, "lone CRs"},
		{"expand --lang sv --to opensearch --operators --match all", "hästar", `"häst"`, "overlong queries"},
		{"expand --lang sv --to bleve", "hästar", `"häst"`, "longer than 1 MiB"},
		{"stem --lang sv --text", "Hästarna, EU:s", "häst, EU\n", "not UTF-8"},
		{"score --lang sv", "läsa\tläsare", "läsa\tläsare\t0.", "standard input:1: a word has a byte that is not UTF-8"},
	} {
		cmd, complaints := exec.Command("wordkin", strings.Fields(c.command)...), &strings.Builder{}
		cmd.Stderr = complaints
		stdin, inErr := cmd.StdinPipe()
		stdout, outErr := cmd.StdoutPipe()
		if inErr != nil || outErr != nil || cmd.Start() != nil {
			t.Fatal("cannot start wordkin")
		}
		answers := bufio.NewReader(stdout)
		expect := func(after, want string) {
			if got, err := answers.ReadString('\n'); err != nil || !strings.Contains(got, want) {
				t.Fatalf("%s: after %.40q comes %.100q, %v; want %q\n%s", c.command, after, got, err, want, complaints)
			}
		}
		for _, line := range badLines {
			_, _ = io.WriteString(stdin, line+"\n")
			expect(line, "")
			_, _ = io.WriteString(stdin, c.request+"\n")
			expect(line, c.want)
		}
		go func() { // and the same all at once
			_, _ = io.WriteString(stdin, strings.Join(badLines, "\n"+c.request+"\r\n")+"\n"+c.request)
			_ = stdin.Close()
		}()
		for _, line := range badLines {
			expect(line, "")
			expect(line, c.want)
		}
		rest, _ := io.ReadAll(answers)
		err := cmd.Wait()
		if len(rest) > 0 || !strings.Contains(complaints.String(), c.stderr) || (err != nil) != strings.HasPrefix(c.command, "score") {
			t.Errorf("%s ends with %.100q, %v and %s", c.command, rest, err, complaints)
		}
	}
}
