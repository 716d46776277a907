package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"wordkin.example/wordkin"
)

// describeSkipped tells the user what input was not read. The paths are whole files that were skipped in a folder, and
// the omissions are parts of files. Only the first few of each are named.
func describeSkipped(paths []string, omissions []wordkin.Omission) string {
	const pathsShown, omissionsShown = 3, 10
	var text strings.Builder
	if len(paths) > 0 {
		fmt.Fprintf(&text, "Skipped %s. To read such a file, name it on its own.\n", shortList(paths, pathsShown))
	}
	for _, o := range omissions[:min(len(omissions), omissionsShown)] {
		place := ""
		if o.File != "" {
			place = " in " + o.File
		}
		if o.Line > 0 {
			place += fmt.Sprintf(", from line %d", o.Line)
		}
		fmt.Fprintf(&text, "Skipped %s: %s%s\n", o.What, humanize.Comma(int64(o.Count)), place)
	}
	if len(omissions) > omissionsShown {
		rest := 0
		for _, o := range omissions[omissionsShown:] {
			rest += o.Count
		}
		fmt.Fprintf(&text, "Skipped %s more in other places\n", humanize.Comma(int64(rest)))
	}
	return text.String()
}
