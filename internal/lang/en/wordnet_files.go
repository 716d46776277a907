package en

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// This file reads the database files of Princeton WordNet 3, as the
// manual pages wndb(5), cntlist(5) and senseidx(5) describe them.

var notice = regexp.MustCompile(`(?m)^ +\d+ +(.*(?i:wordnet).* Copyright \d.*)$`)

// Credit returns the notice that WordNet's licence asks for, as the database in a folder words it.
func Credit(folder string) string {
	const licenceSize = 8 << 10
	if source, err := (input.File{Path: filepath.Join(folder, "data.noun")}).Open(); err == nil {
		defer source.Close()
		head, _ := io.ReadAll(io.LimitReader(source, licenceSize))
		var notices []string
		for _, found := range notice.FindAllSubmatch(head, -1) {
			notices = append(notices, strings.Join(strings.Fields(string(found[1])), " "))
		}
		if notices != nil {
			return strings.Join(notices, " ")
		}
	}
	return "WordNet, Copyright by Princeton University. All rights reserved."
}

// A synset is one meaning, with the synonyms that can express it.
type synset struct {
	POS word.POS
	// Lemmas keep their capitals; phrases have spaces.
	Lemmas     []string
	Pointers   []pointer
	Definition string
	Examples   []string
}

// A pointer leads from one synset to another or, if From is not "", from one
// lemma to another.
type pointer struct {
	Symbol   string
	Target   *synset
	From, To string
}

// A sense is one meaning of a word. Share estimates how much of the word's use has that meaning, from 0 to 1.
type sense struct {
	*synset
	Share float64
}

// A database is all of WordNet.
type database struct {
	Synsets []*synset
	// Senses is indexed by entries in small letters.
	Senses map[word.Entry][]sense
	// Uses counts, for the same entries, their occurrences in the text that was tagged with senses.
	Uses map[word.Entry]float64
	// irregular gives the forms that the exception lists hold for an entry in small letters.
	irregular map[word.Entry][]string
}

var parts = []struct {
	pos     word.POS
	name    string
	letters string // as pointers and sense keys name it
}{{word.Noun, "noun", "n1"}, {word.Verb, "verb", "v2"}, {word.Adjective, "adj", "as35"}, {word.Adverb, "adv", "r4"}}

func partOfSpeech(letter string) word.POS {
	for _, part := range parts {
		if letter != "" && strings.Contains(part.letters, letter) {
			return part.pos
		}
	}
	return word.Untagged
}

var errLine = errors.New("not a line of a WordNet database")

type address struct {
	pos    word.POS
	offset string
}

type numberedSense struct {
	entry  word.Entry
	number int
}

type databaseReader struct {
	db      *database
	synsets map[address]*synset
	counts  map[numberedSense]int
	// targets holds, for pointers between lemmas, the target's number in its synset.
	targets map[*pointer]int
}

// readDatabase reads the database in a folder such as /usr/share/wordnet.
func readDatabase(folder string) (*database, error) {
	r := databaseReader{
		db:      &database{Senses: map[word.Entry][]sense{}, Uses: map[word.Entry]float64{}, irregular: map[word.Entry][]string{}},
		synsets: map[address]*synset{}, counts: map[numberedSense]int{}, targets: map[*pointer]int{},
	}
	read := func(name string, pos word.POS, parse func(word.POS, string) error) error {
		return input.File{Path: filepath.Join(folder, name)}.Lines(func(_ int, line string) error {
			if line == "" || line[0] == ' ' { // the licence
				return nil
			}
			return parse(pos, line)
		})
	}
	// Either of these files has the counts of senses, and some editions of WordNet have neither.
	for _, name := range []string{"cntlist.rev", "index.sense"} {
		if err := read(name, word.Untagged, r.count); err == nil {
			break
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	for _, part := range parts {
		if err := errors.Join(read("data."+part.name, part.pos, r.synset), read("index."+part.name, part.pos, r.index),
			read(part.name+".exc", part.pos, r.exception)); err != nil {
			return nil, err
		}
	}
	for pointer, number := range r.targets {
		if number <= len(pointer.Target.Lemmas) {
			pointer.To = pointer.Target.Lemmas[number-1]
		}
	}
	return r.db, nil
}

// at returns the synset at an offset in a data file. It makes an empty one if a pointer names it before its line is
// read.
func (r databaseReader) at(pos word.POS, offset string) *synset {
	a := address{pos, offset}
	if r.synsets[a] == nil {
		r.synsets[a] = &synset{POS: pos}
	}
	return r.synsets[a]
}

func spaced(lemma string) string { return strings.ReplaceAll(lemma, "_", " ") }

// count reads "govern%2:41:00:: 3 3": a sense key, its number and how often it was tagged.
// index.sense has the synset's offset after the key.
func (r databaseReader) count(_ word.POS, line string) error {
	fields := strings.Fields(line)
	lemma, key, _ := strings.Cut(line, "%")
	if len(fields) != 3 && len(fields) != 4 || key == "" {
		return errLine
	}
	number, numberErr := strconv.Atoi(fields[len(fields)-2])
	count, countErr := strconv.Atoi(fields[len(fields)-1])
	if numberErr != nil || countErr != nil || count < 0 {
		return errLine
	}
	entry := word.Entry{Lemma: spaced(lemma), POS: partOfSpeech(key[:1])}
	r.counts[numberedSense{entry, number}] = count
	r.db.Uses[entry] += float64(count)
	return nil
}

func (r databaseReader) synset(pos word.POS, line string) error {
	head, gloss, _ := strings.Cut(line, "|")
	fields := strings.Fields(head)
	if len(fields) < 4 {
		return errLine
	}
	lemmas, err := strconv.ParseUint(fields[3], 16, 8)
	if err != nil || len(fields) < 5+2*int(lemmas) {
		return errLine
	}
	s := r.at(pos, fields[0])
	for i := range int(lemmas) {
		lemma, _, _ := strings.Cut(fields[4+2*i], "(") // an adjective's position
		s.Lemmas = append(s.Lemmas, spaced(lemma))
	}
	fields = fields[4+2*lemmas:]
	pointers, err := strconv.ParseUint(fields[0], 10, 16)
	if err != nil || len(fields) < 1+4*int(pointers) {
		return errLine
	}
	s.Pointers = make([]pointer, pointers)
	for i := range s.Pointers {
		p := fields[1+4*i:]
		ends, err := strconv.ParseUint(p[3], 16, 16)
		from, to := int(ends>>8), int(ends&0xff)
		if err != nil || from > len(s.Lemmas) {
			return errLine
		}
		s.Pointers[i] = pointer{Symbol: p[0], Target: r.at(partOfSpeech(p[2]), p[1])}
		if from > 0 && to > 0 {
			s.Pointers[i].From, r.targets[&s.Pointers[i]] = s.Lemmas[from-1], to
		}
	}
	quoted := strings.Split(gloss, `"`)
	s.Definition = strings.Trim(quoted[0], " ;:")
	for i := 1; i < len(quoted); i += 2 {
		s.Examples = append(s.Examples, quoted[i])
	}
	r.db.Synsets = append(r.db.Synsets, s)
	return nil
}

// index reads a lemma's synsets, which end its line, commonest first.
func (r databaseReader) index(pos word.POS, line string) error {
	fields := strings.Fields(line)
	if len(fields) < 7 {
		return errLine
	}
	n, err := strconv.Atoi(fields[2])
	if err != nil || n < 1 || n > len(fields)-6 {
		return errLine
	}
	entry := word.Entry{Lemma: spaced(fields[0]), POS: pos}
	senses, total := make([]sense, n), 0.0
	for i, offset := range fields[len(fields)-n:] {
		// Most senses have no count. WordNet lists them commonest first, so each gets a small extra count that falls with its
		// rank.
		senses[i] = sense{r.at(pos, offset), float64(r.counts[numberedSense{entry, i + 1}]) + 2/float64(i+1)}
		total += senses[i].Share
	}
	for i := range senses {
		senses[i].Share /= total
	}
	r.db.Senses[entry] = senses
	return nil
}

func (r databaseReader) exception(pos word.POS, line string) error {
	fields := strings.Fields(line)
	if len(fields) < 2 {
		return errLine
	}
	for _, lemma := range fields[1:] {
		entry := word.Entry{Lemma: spaced(lemma), POS: pos}
		if form := spaced(fields[0]); form != entry.Lemma && !slices.Contains(r.db.irregular[entry], form) {
			r.db.irregular[entry] = append(r.db.irregular[entry], form)
		}
	}
	return nil
}
