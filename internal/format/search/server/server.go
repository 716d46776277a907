// Package server runs a throw-away OpenSearch or PostgreSQL on loopback, for tests and benchmarks.
// It starts them with the repository's scripts, which say how each is installed.
package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A process is a running server.
type process struct {
	folder, port string
	// Stop ends the server, and removes its files.
	Stop func()
}

// start runs a script, and returns once the server is ready.
func start(script string, environment []string, isReady func(process) bool) (p process, err error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return p, err
	}
	p.port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	_ = listener.Close()
	if p.folder, err = os.MkdirTemp("", "wordkin-engine"); err != nil {
		return p, err
	}
	var log strings.Builder
	ctx, cancel := context.WithCancel(context.Background())
	command, stopped := exec.CommandContext(ctx, script, p.folder, p.port), make(chan error)
	command.Stdout, command.Stderr, command.Env = &log, &log, append(os.Environ(), environment...)
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 10*time.Second
	go func() {
		stopped <- command.Run()
		close(stopped)
	}()
	p.Stop = func() {
		cancel()
		<-stopped
		_ = os.RemoveAll(p.folder)
	}
	for !isReady(p) {
		select {
		case err := <-stopped:
			p.Stop()
			return p, fmt.Errorf("%s did not start: %w\n%s", script, err, &log)
		case <-time.After(time.Second / 4):
		}
	}
	return p, nil
}

// An OpenSearch is a running server.
type OpenSearch struct{ process }

// StartOpenSearch starts a server and waits until it is ready. It takes the path of the repository's scripts folder.
func StartOpenSearch(scripts string) (OpenSearch, error) {
	p, err := start(filepath.Join(scripts, "opensearch"), nil, func(p process) bool {
		_, err := OpenSearch{p}.Call(http.MethodGet, "_cluster/health?wait_for_status=yellow", "")
		return err == nil
	})
	return OpenSearch{p}, err
}

// Config returns the path of the server's config folder.
func (s OpenSearch) Config() string { return filepath.Join(s.folder, "config") }

// Call sends a request, and returns the answer.
func (s OpenSearch) Call(method, path, body string) ([]byte, error) {
	request, err := http.NewRequest(method, "http://127.0.0.1:"+s.port+"/"+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %.2000s", method, path, answer)
	}
	return answer, err
}

// A Postgres is a running server.
type Postgres struct {
	process
	password string
}

// StartPostgres starts a server and waits until it is ready. It takes the path of the repository's scripts folder.
func StartPostgres(scripts string) (s Postgres, err error) {
	s.password = rand.Text()
	s.process, err = start(filepath.Join(scripts, "postgres"), []string{"PGPASSWORD=" + s.password}, func(p process) bool {
		_, err := Postgres{p, s.password}.Run("SELECT")
		return err == nil
	})
	return s, err
}

// Dictionaries returns the folder from which the server reads text search dictionaries.
func (s Postgres) Dictionaries() string { return filepath.Join(s.folder, "tsearch_data") }

// URL returns the address of the database.
func (s Postgres) URL() string {
	return fmt.Sprintf("postgres://test:%s@127.0.0.1:%s/postgres?client_encoding=UTF8", s.password, s.port)
}

// Run gives psql a script, in the folder of the dictionaries, and returns the rows.
func (s Postgres) Run(sql string) (string, error) {
	var complaints strings.Builder
	command := exec.Command("psql", "-XqAt", "--set=ON_ERROR_STOP=1", "--dbname", s.URL())
	command.Dir, command.Stdin, command.Stderr = s.Dictionaries(), strings.NewReader(sql), &complaints
	rows, err := command.Output()
	if err != nil {
		err = fmt.Errorf("psql: %w: %.2000s", err, complaints.String()[max(0, strings.Index(complaints.String(), "ERROR")):])
	}
	return string(rows), err
}
