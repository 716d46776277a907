// Command train makes every model and lexicon that ships, or measures how well
// their recipes do on data that they have not seen. From the root of the repository:
//
//	go run ./cmd/train -data $DATA                        # all steps, in order
//	go run ./cmd/train -data $DATA validation lexicons    # only these
//	go run ./cmd/train -data $DATA -measure discovery
//
// docs/data.md describes the data.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const seed = 1

func newRandom(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }

var (
	data       = flag.String("data", os.Getenv("WORDKIN_DATA"), "the `folder` of development data")
	workFolder = flag.String("work", filepath.Join(os.TempDir(), "wordkin-train"),
		"a `folder` for what one run keeps for the next; a run of all steps starts afresh")
	wordNet        = flag.String("wordnet", "/usr/share/wordnet", "WordNet's `folder`")
	hunspellFolder = flag.String("hunspell", "/usr/share/hunspell", "the `folder` of Hunspell dictionaries")
	measurement    = flag.String("measure", "",
		"write nothing that ships, but print a `table`: "+strings.Join(slices.Sorted(maps.Keys(measurements)), ", "))
	modelPath = flag.String("o", "", "write the one step's model to this `file`")
	without   = flag.String("without", "",
		"for validation, a test `file` whose words to leave out; for -measure combined, some of metrics,edits,discovery")
	sampleSize = flag.Int("sample", 0, "for -measure combined, this many words a language (default: all)")
)

// A step makes one thing that ships.
type step struct {
	name, path string
	fit        func(context.Context, []language) (model []byte, err error)
}

// steps are in order: each uses the models before it.
var steps = []step{
	{"inflection", "internal/inflect/model.json", fitInflection},
	{"discovery", "internal/discover/model.json", fitDiscovery},
	{"combined", "internal/metric/combined.json", fitCombined},
	{"bases", "internal/tree/chooser.json", fitBases},
	{"validation", "internal/validate/default.model", fitValidation},
	{name: "lexicons"},
}

var measurements = map[string]func(context.Context, []language) error{
	"inflection": measureInflection, "discovery": measureDiscovery, "combined": measureCombined, "expansion": measureExpansion,
	"bases": measureBases, "validation": onValidationData(measureHeldOut), "languages": onValidationData(measureLanguages),
	"ablation": onValidationData(measureAblation), "graded": onValidationData(measureGraded),
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background(), flag.Args()); err != nil {
		log.Fatal("train: ", err)
	}
}

func run(ctx context.Context, names []string) (err error) {
	if *data == "" {
		return errors.New("give -data, or set WORDKIN_DATA")
	}
	if *data, err = filepath.Abs(*data); err != nil {
		return err
	}
	languages, err := readLanguages()
	if err := cmp.Or(err, os.MkdirAll(*workFolder, 0o755)); err != nil {
		return err
	}
	if measure, known := measurements[*measurement]; known {
		return measure(ctx, languages)
	} else if *measurement != "" {
		return fmt.Errorf("unknown measurement %q", *measurement)
	}
	chosen := slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return len(names) > 0 && !slices.Contains(names, s.name) })
	switch {
	case len(chosen) < len(names):
		return fmt.Errorf("not all of %v are steps", names)
	case len(chosen) > 1:
		return runApart(chosen)
	case chosen[0].fit == nil: // each lexicon's package has its recipe
		return goTool("generate", "./...")
	}
	model, err := chosen[0].fit(ctx, languages)
	if err != nil {
		return err
	}
	return os.WriteFile(cmp.Or(*modelPath, chosen[0].path), model, 0o644)
}

// runApart compiles the command anew for each step, so that it has the models just written.
func runApart(chosen []step) error {
	if len(chosen) == len(steps) {
		stale, _ := filepath.Glob(filepath.Join(*workFolder, "*"+keptSuffix))
		for _, path := range stale {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	for _, s := range chosen {
		log.Print("step ", s.name)
		err := goTool("run", "./cmd/train", "-data", *data, "-work", *workFolder, "-wordnet", *wordNet, "-hunspell", *hunspellFolder, s.name)
		if err != nil {
			return err
		}
	}
	return nil
}

func goTool(args ...string) error {
	command := exec.Command("go", args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), "DATA="+*data, "WORDNET="+*wordNet), os.Stdout, os.Stderr
	return command.Run()
}

func marshalLine[T any](model T) ([]byte, error) {
	encoded, err := json.Marshal(model)
	return append(encoded, '\n'), err
}
