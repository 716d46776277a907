package input

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// This file reads grammatical features, which wordkin keeps under the names of Universal Dependencies.

var universalFeatures = regexp.MustCompile(`^\w+(\[\w+\])?=\w+(,\w+)*(\|\w+(\[\w+\])?=\w+(,\w+)*)*$`)

func isUniversalFeatures(cell string) bool { return universalFeatures.MatchString(cell) }

var universalTags = strings.Fields("NOUN PROPN VERB AUX ADJ ADV PRON DET ADP CCONJ SCONJ NUM PART INTJ SYM X")

// UniversalTag returns the Universal part of speech that is nearest to an entry's, or "" for none.
func UniversalTag(pos word.POS) string {
	return [...]string{"", "NOUN", "VERB", "ADJ", "ADV", "X"}[pos]
}

// uniMorphFeatures gives the Universal features that UniMorph's commoner ones stand for. The others are left out.
var uniMorphFeatures = func() map[string]string {
	all := map[string]string{}
	for name, pairs := range map[string]string{
		"Number":   "SG Sing PL Plur DU Dual",
		"Person":   "1 1 2 2 3 3",
		"Gender":   "MASC Masc FEM Fem NEUT Neut",
		"Case":     "NOM Nom ACC Acc GEN Gen DAT Dat INS Ins ESS Loc LOC Loc VOC Voc ABL Abl ERG Erg ABS Abs PRT Par COM Com TRANS Tra",
		"Tense":    "PRS Pres PST Past FUT Fut",
		"Mood":     "IND Ind SBJV Sub IMP Imp COND Cnd POT Pot",
		"Aspect":   "IPFV Imp PFV Perf PROG Prog HAB Hab",
		"Voice":    "ACT Act PASS Pass MID Mid",
		"Degree":   "CMPR Cmp SPRL Sup",
		"Definite": "DEF Def INDF Ind",
		"Polarity": "NEG Neg",
		"Animacy":  "ANIM Anim INAN Inan HUM Hum",
		"VerbForm": "NFIN Inf V.PTCP Part V.CVB Conv V.MSDR Vnoun",
	} {
		for pair := range slices.Chunk(strings.Fields(pairs), 2) {
			all[pair[0]] = name + "=" + pair[1]
		}
	}
	return all
}()

// ParseCell reads a part-of-speech tag and the features beside it as a cell of a paradigm. Either may be in UniMorph's
// notation: N;DAT;PL gives NOUN with Case=Dat|Number=Plur. pos is the part of speech that the caller read from the tag.
// If the cell would say nothing more than pos, it is the zero Cell. ok is false if the features are in no known
// notation.
func ParseCell(pos word.POS, tag, features string) (cell word.Cell, ok bool) {
	if slices.Contains([]string{"_", "-"}, features) {
		features = ""
	}
	var list []string
	switch {
	case isUniversalFeatures(features):
		list = strings.Split(features, "|")
	case features != "" && !bundle.MatchString(features) && uniMorphFeatures[features] == "":
		return cell, false
	case features != "" || bundle.MatchString(tag):
		for feature := range strings.FieldsFuncSeq(strings.ToUpper(tag+";"+features), func(r rune) bool { return r == ';' || r == '|' }) {
			if universal, found := uniMorphFeatures[feature]; found {
				list = append(list, universal)
			}
		}
	}
	if cell.POS = strings.ToUpper(tag); !slices.Contains(universalTags, cell.POS) {
		cell.POS = UniversalTag(pos)
	}
	if cell.Features = joinFeatures(list); cell.Features == "" && cell.POS == UniversalTag(pos) {
		return word.Cell{}, true
	}
	cell.POS = strings.Clone(cell.POS)
	return cell, true
}

// joinFeatures sorts features by name, and puts the values of one name together.
func joinFeatures(list []string) string {
	values := map[string][]string{}
	for _, feature := range list {
		name, own, _ := strings.Cut(feature, "=")
		values[name] = append(values[name], strings.Split(own, ",")...)
	}
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	for i, name := range names {
		names[i] += "=" + strings.Join(slices.Compact(slices.Sorted(slices.Values(values[name]))), ",")
	}
	return strings.Join(names, "|")
}
