package main

import (
	"fmt"
	"os"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/output"
)

// exported is the kind that checkReplacement is given for any file that wordkin writes for other programs, such as an
// export or a plot.
const exported input.Kind = ""

// checkReplacement refuses, before any long work, an output path that would overwrite something valuable. That is
// easily done: if someone forgets the name in "-o NAME corpus/*.txt", the first text becomes the output.
//
// A lexicon, model or count file may replace only a file of its own kind. An export may replace any file except those
// three kinds and the user's labels and corrections. No output may replace one of the inputs.
func checkReplacement(path string, kind input.Kind, inputs ...string) error {
	if err := output.Check(path, inputs...); err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to lose
	}
	file := input.File{Path: path}
	found, err := file.OwnKind()
	if err == nil && found == "" && kind == exported {
		found = userWrittenKind(file)
	}
	switch {
	case err != nil:
		return fmt.Errorf("will not replace a file that cannot be read: %w", err)
	case found == kind:
		return nil
	case found != "":
		return fmt.Errorf("will not replace %s: it is %s; choose another output path, or remove it first", path, found)
	}
	return fmt.Errorf("will not replace %s: it is not %s; choose another output path, or remove it first", path, kind)
}

// userWrittenKind recognises files of labels and corrections, which no program can make again.
func userWrittenKind(file input.File) input.Kind {
	const largest = 64 << 20
	if info, err := os.Stat(file.Path); err != nil || info.Size() > largest {
		return ""
	}
	if corrections, _ := family.ReadCorrections(file); len(corrections) > 0 {
		return "a file of corrections"
	}
	if input.HasLabels(file) {
		return input.LabelTable
	}
	return ""
}
