package repository

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Python's packaging library rejects a wheel whose name lists its platform tags out of order.
func TestWheelTagsAreSorted(t *testing.T) {
	script, err := os.ReadFile("scripts/release")
	sets := regexp.MustCompile(`\) echo (\w+(?:\.\w+)+) ;;`).FindAllStringSubmatch(string(script), -1)
	if len(sets) == 0 {
		t.Fatalf("found no set of tags: %v", err)
	}
	for _, set := range sets {
		if !slices.IsSorted(strings.Split(set[1], ".")) {
			t.Errorf("%s is not sorted", set[1])
		}
	}
}
