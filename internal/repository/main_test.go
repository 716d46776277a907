// Package repository has only tests. They check the repository as a whole, and not any one package: that the imports
// follow the table in docs/architecture.md, that the built-in lexicons stay small, and that releases are named right.
package repository

import (
	"log"
	"os"
	"testing"
)

// TestMain runs the tests in the repository's root.
func TestMain(m *testing.M) {
	if err := os.Chdir("../.."); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
