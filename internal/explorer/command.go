package explorer

import (
	"os"
	"runtime"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// command returns the `wordkin correct` command line that writes the user's corrections, labels and model into a
// lexicon, or "" if there are none yet. It looks at what each file holds, and not only at whether it exists: undo can
// leave a label file with no labels, and `correct` would refuse that file.
func (e *explorer) command() string {
	var work []string
	// A file that cannot be read is still named. The command will then report the fault, instead of silently leaving that
	// work out.
	if corrections, err := e.corrections.Read(); len(corrections) > 0 || err != nil {
		work = append(work, e.Files.Corrections)
	}
	if labels, err := e.labels.Read(); len(labels) > 0 || err != nil {
		work = append(work, "--labels", e.Files.Labels)
	}
	if model, err := os.Stat(e.Files.Model); err == nil && model.Size() > 0 {
		work = append(work, "--model", e.Files.Model)
	}
	if work == nil {
		return ""
	}
	arguments := slices.Concat([]string{"wordkin", "correct"}, e.Source, work, []string{"-o", e.Corrected})
	for i, argument := range arguments {
		if arguments[i] = shellescape.Quote(argument); runtime.GOOS == "windows" && arguments[i] != argument {
			arguments[i] = `"` + argument + `"` // a Windows path cannot hold a quotation mark, so nothing needs escaping
		}
	}
	return strings.Join(arguments, " ")
}
