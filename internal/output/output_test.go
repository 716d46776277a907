package output

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "x.wk")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != content || len(files) != 1 {
		t.Errorf("the file holds %q among %d files, want %q alone", got, len(files), content)
	}
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func TestFailureKeepsTheOldFile(t *testing.T) {
	path, full := oldFile(t), errors.New("no space left")
	err := Replace(t.Context(), path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 2<<20))
		return full
	})
	if !errors.Is(err, full) {
		t.Errorf("Replace = %v, want the writer's error", err)
	}
	wantOnly(t, path, "old")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Replace(ctx, path, writeNew); !errors.Is(err, context.Canceled) {
		t.Errorf("Replace = %v, want context.Canceled", err)
	}
	wantOnly(t, path, "old")
}

func TestReplaceFollowsLinksAndKeepsPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	path, link := oldFile(t), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Symlink(path, link), Replace(t.Context(), link, writeNew)); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("permissions are %v, want them kept private", info.Mode())
	}
	if err := Check(link, "", path); err == nil || !strings.Contains(err.Error(), "also an input") {
		t.Errorf("Check of an input under another name = %v, want a refusal", err)
	}
}

func TestCheckProbesWhereALinkLeads(t *testing.T) {
	// No temporary file fits beside a name this long, whoever runs the test.
	folder := t.TempDir()
	target, link := filepath.Join(folder, strings.Repeat("x", 250)), filepath.Join(folder, "link.wk")
	if err := errors.Join(os.WriteFile(target, nil, 0o666), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if Check(link) == nil {
		t.Error("Check passed a path that Replace cannot write")
	}
}

func TestCheck(t *testing.T) {
	path := oldFile(t)
	for output, want := range map[string]string{filepath.Dir(path): "is a folder", filepath.Join(path+"s", "y.wk"): "cannot write"} {
		if err := Check(output); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check(%s) = %v, want %q", output, err, want)
		}
	}
	if err := Check(path, "absent"); err != nil {
		t.Error(err)
	}
	wantOnly(t, path, "old")
}
