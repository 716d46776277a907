//go:build unix

package search

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestPostgres(t *testing.T) {
	server := startPostgres(t)
	index := func(tr trial, documents []string) {
		_, code := tr.export(t, Postgres, filepath.Join(server.dictionaries, tr.name+".syn"))
		server.query(t, code+fmt.Sprintf(`
			CREATE TABLE %s (body text, "Its ""terms" tsvector GENERATED ALWAYS AS (to_tsvector('%[1]s', %[1]s_words(body))) STORED);
			CREATE INDEX ON %[1]s USING gin ("Its ""terms");
			INSERT INTO %[1]s SELECT unnest(string_to_array(:'documents', '|'));`, tr.name), "documents="+strings.Join(documents, "|"))
	}
	const column = `d.Its "terms`
	search := func(tr trial, clauses ...string) [][]string {
		var sql strings.Builder
		for _, c := range clauses {
			fmt.Fprintf(&sql, "SELECT array_to_string(ARRAY(SELECT body FROM %s d %s), E'\\t');\n", tr.name, c)
		}
		return cells(server.query(t, sql.String()))
	}
	for _, tr := range trials(t) {
		index(tr, tr.words())
		var plain, ready []string
		for _, w := range tr.words() {
			plain = append(plain, fmt.Sprintf(`WHERE "Its ""terms" @@ websearch_to_tsquery('%s', %[1]s_words(%s))`, tr.name, quoteSQL(w, "'")))
			ready = append(ready, expanded(t, column, w, expanding(tr.stemmer, nil)).Postgres(tr.name))
		}
		tr.check(t, "plain", search(tr, plain...))
		tr.check(t, "expanded", search(tr, ready...))
	}

	index(waters, watersTexts)
	for text, want := range map[string][]string{syntax: watersRanked, "?!": nil, "lake " + strings.Repeat("a", 3000): {"lake water"}} {
		checkRanking(t, text, search(waters, expanded(t, column, text, watersKin).Postgres(waters.name))[0], want)
	}
	for query, want := range map[string][]string{
		`websearch_to_tsquery('waters', waters_words('water -rivers -"millrace water"'))`: {"lake water"},
		`to_tsquery('waters', 'rivers-water')`:                                         {"river water"}, // the configuration alone
	} {
		checkRanking(t, query, search(waters, `WHERE "Its ""terms" @@ `+query)[0], want)
	}
}

// A postgres is a throw-away server on loopback.
type postgres struct {
	psql, url    string
	dictionaries string
}

// startPostgres runs the server from a copy of its installation, since it
// reads dictionaries only from there and a test must leave the real one alone.
func startPostgres(t *testing.T) postgres {
	needEngine(t, "PostgreSQL")
	installed := strings.Split(strings.TrimSpace(run(t, exec.Command("pg_config", "--bindir", "--sharedir", "--pkglibdir"))), "\n")
	root := publicFolder(t)
	bin, share, lib := installed[0], installed[1], installed[2]
	run(t, exec.Command("sh", "-ec", `
		mkdir -p "$0$1" "$0$2" "$0$3"
		cp "$1/postgres" "$1/initdb" "$1/pg_ctl" "$0$1"
		cp -RP "$2/." "$0$2"
		ln -s "$3"/* "$0$3"`, root, bin, share, lib))
	password := rand.Text()
	write(t, filepath.Join(root, "password"), password)

	var owner syscall.SysProcAttr
	if os.Getuid() == 0 { // the server refuses to run as root
		const nobody = 65534
		owner.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		if err := os.Chown(root, nobody, nobody); err != nil {
			t.Fatal(err)
		}
	}
	asOwner := func(program string, arguments ...string) {
		command := exec.Command(filepath.Join(root, bin, program), append(arguments, "-D", "data")...)
		command.Dir, command.SysProcAttr = root, &owner
		run(t, command)
	}
	port := freePort(t)
	asOwner("initdb", "--no-sync", "--encoding=UTF8", "--locale=C.UTF-8", "--username=test", "--auth=scram-sha-256", "--pwfile=password")
	asOwner("pg_ctl", "start", "--log=log", "-o", fmt.Sprintf("-F -h 127.0.0.1 -p %d -k ''", port))
	t.Cleanup(func() { asOwner("pg_ctl", "stop", "--mode=immediate") })
	return postgres{
		psql:         filepath.Join(bin, "psql"),
		url:          fmt.Sprintf("postgres://test:%s@127.0.0.1:%d/postgres?client_encoding=UTF8", password, port),
		dictionaries: filepath.Join(root, share, "tsearch_data"),
	}
}

// query runs SQL with psql variables, each name=value, and returns its rows.
func (p postgres) query(t *testing.T, sql string, variables ...string) string {
	command := exec.Command(p.psql, "-XqAt", "--set=ON_ERROR_STOP=1", "--dbname", p.url)
	for _, variable := range variables {
		command.Args = append(command.Args, "--set", variable)
	}
	command.Stdin = strings.NewReader(sql)
	return run(t, command)
}
