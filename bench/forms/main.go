// Command forms measures how often a search engine gives a word form the same term as its lemma, as it should for ging
// and gehen. It compares an engine that was set up by the steps which wordkin prints with the engine's own stemmers. Run
// it in the repository's root, once .ci/run has installed the engines:
//
//	go build -o wordkin ./cmd/wordkin
//	go run ./bench/forms -wordkin ./wordkin -data $DATA de fr sv ru
//
// It starts each engine on loopback, one at a time, and reads LANGUAGE/forms.tsv.zst, a table of forms and lemmas. Words
// with anything but letters are left out, and so are those that any of the analyzers drops as a stop word.
//
// Each analyzer's cell has two figures. The first is the share of the pairs of a form and its lemma that get one term,
// and should be high. The second is the share of the forms that get the term of a lemma which is not theirs, and should
// be low. It counts true kin as false merges too, such as a verb and its action noun.
//
// The last two columns count the errors that come only from combining wordkin's table with the engine's stemmer. A pair
// is "parted" if Snowball and wordkin stem would each merge it, but the engine does not. A form has "collided" if the
// engine merges it with another lemma, although neither of those two would.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/input"
)

var (
	program = flag.String("wordkin", "wordkin", "the command to measure")
	data    = flag.String("data", "", "the folder that has a folder for each language")
	formats = flag.String("to", "opensearch,solr,postgres,postgres-table", "the exports to measure")
	level   = flag.String("level", "search", "export's --level")
)

func main() {
	if flag.Parse(); *data == "" || flag.NArg() == 0 {
		log.Fatal("usage: forms [-wordkin COMMAND] [-to FORMAT,...] [-level LEVEL] -data FOLDER LANGUAGE...")
	}
	var samples []sample
	for _, code := range flag.Args() {
		s, err := readSample(code)
		if err != nil {
			log.Fatal(err)
		}
		samples = append(samples, s)
	}
	fmt.Println("| engine | language | pairs | stock analyzer | Snowball | wordkin | MB | parted | collided |")
	fmt.Println("|---|---" + strings.Repeat("|---:", 7) + "|")
	for format := range strings.SplitSeq(*formats, ",") {
		if err := measure(format, samples); err != nil {
			log.Fatalf("%s: %v", format, err)
		}
	}
}

// A sample is a language's forms and lemmas, in small letters.
type sample struct {
	code     string
	lemmasOf map[string][]string
	// words lists all the forms and lemmas. keys has the key that wordkin stem gives each.
	words []string
	keys  terms
}

// terms gives each word its term. A stop word has none.
type terms map[string]string

func readSample(code string) (sample, error) {
	s := sample{code: code, lemmasOf: map[string][]string{}, keys: terms{}}
	err := input.File{Path: filepath.Join(*data, code, "forms.tsv.zst")}.Lines(func(_ int, line string) error {
		cells := strings.Split(strings.ToLower(line), "\t")
		if len(cells) < 2 || strings.ContainsFunc(cells[0]+cells[1], func(r rune) bool { return !unicode.IsLetter(r) }) {
			return nil
		}
		for _, w := range cells[:2] {
			if !slices.Contains(s.lemmasOf[w], cells[1]) {
				s.lemmasOf[w] = append(s.lemmasOf[w], cells[1])
			}
		}
		return nil
	})
	if err != nil {
		return s, err
	}
	s.words = slices.Sorted(maps.Keys(s.lemmasOf))
	keyed, err := run(strings.Join(s.words, "\n"), *program, "stem", "--lang", code, "--level", *level, "--text")
	for i, key := range strings.Split(strings.ToLower(keyed), "\n") {
		if i < len(s.words) {
			s.keys[s.words[i]] = key
		}
	}
	return s, err
}

func measure(format string, samples []sample) error {
	start, known := engines[format]
	if !known {
		return fmt.Errorf("want one of %v", slices.Sorted(maps.Keys(engines)))
	}
	e, err := start()
	if err != nil {
		return err
	}
	defer e.stop()
	for _, s := range samples {
		file, setup := filepath.Join(e.folder, s.code+e.extension), filepath.Join(e.folder, s.code+".setup")
		export := []string{"export", "--lang", s.code, "--level", *level, "--to", format, "-o", file, "--setup", setup}
		if _, err := run("", *program, export...); err != nil {
			return err
		}
		code, err := os.ReadFile(setup)
		if err != nil {
			return err
		}
		info, err := os.Stat(file)
		if err != nil {
			return err
		}
		found, err := e.analyse(s.code, string(code), s.words)
		if err != nil {
			return err
		}
		pairs, cells, parted, collided := s.score(found)
		fmt.Printf("| %s | %s | %d | %s | %.1f | %d | %d |\n", e.name, s.code, pairs, cells, float64(info.Size())/1e6, parted, collided)
	}
	return nil
}

// score returns the table's cells for the terms that an engine's analyzers found.
func (s sample) score(found [analyzers]terms) (pairs int, cells string, parted, collided int) {
	isKept := func(w string) bool {
		return found[stock][w] != "" && found[snowball][w] != "" && found[printed][w] != ""
	}
	words := slices.DeleteFunc(slices.Clone(s.words), func(w string) bool { return !isKept(w) })
	var shares []string
	for analyzer, termOf := range found {
		lemmasWith, met, merged := map[string][]string{}, 0, 0
		for _, w := range words {
			if slices.Contains(s.lemmasOf[w], w) {
				lemmasWith[termOf[w]] = append(lemmasWith[termOf[w]], w)
			}
		}
		pairs = 0
		for _, w := range words {
			bySnowball := func(lemma string) bool { return found[snowball][w] == found[snowball][lemma] }
			byStem := func(lemma string) bool { return s.keys[w] == s.keys[lemma] }
			for _, lemma := range s.lemmasOf[w] {
				if lemma == w || !isKept(lemma) {
					continue
				}
				if pairs++; termOf[w] == termOf[lemma] {
					met++
				} else if analyzer == printed && bySnowball(lemma) && byStem(lemma) {
					parted++
				}
			}
			isOwn := func(lemma string) bool { return slices.Contains(s.lemmasOf[w], lemma) }
			others := slices.DeleteFunc(slices.Clone(lemmasWith[termOf[w]]), isOwn)
			merged += min(len(others), 1)
			if analyzer == printed && slices.ContainsFunc(others, func(l string) bool { return !bySnowball(l) && !byStem(l) }) {
				collided++
			}
		}
		shares = append(shares, fmt.Sprintf("%.3f; %.3f", float64(met)/float64(pairs), float64(merged)/float64(len(words))))
	}
	return pairs, strings.Join(shares, " | "), parted, collided
}

func run(stdin, name string, arguments ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.Command(name, arguments...)
	command.Stdin, command.Stderr = strings.NewReader(stdin), &complaints
	stdout, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", command, err, &complaints)
	}
	return string(stdout), err
}
