package input

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A Tag is what a part-of-speech tag says.
type Tag struct {
	POS    word.POS
	Gender word.Gender
	// Function marks function words: auxiliaries, modals, and all whose POS is word.Other.
	Function bool
}

// tags maps each known tag, in capitals, to its meaning. It has the Universal, STTS, Penn (also TreeTagger's), CLAWS C5,
// WordNet, MorphyNet and DErivBase tags, and names such as NOUN and SUBSTANTIV.
var tags = func() map[string]Tag {
	all := map[string]Tag{}
	for tag, names := range map[Tag]string{
		{}: "- _ ? U UNK UNKNOWN NA N/A NONE NULL",
		{POS: word.Noun}: "N NOUN NOUNS PROPN PROPERNOUN NAME NN NE NNS NNP " +
			"NNPS NP NPS NN0 NN1 NN2 NP0 SUB SUBST SUBSTANTIV NOMEN NOM SUSTANTIVO",

		{POS: word.Noun, Gender: word.Masculine}: "NM",
		{POS: word.Noun, Gender: word.Feminine}:  "NF",

		{POS: word.Verb}: "V VERB VERBS VER VERBE VERBO VEN VELN VERN VB VBD VBG VBN VBP VBZ VV VVB VVD VVG VVI VVN VVP VVZ " +
			"VVFIN VVIMP VVINF VVIZU VVPP",
		{POS: word.Verb, Function: true}: "AUX AUXILIARY MODAL MD VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP VM0 VBB VBI " +
			"VH VHB VHD VHG VHI VHN VHP VHZ VD VDB VDD VDG VDI VDN VDP VDZ",
		{POS: word.Adjective}: "A J S ADJ ADJECTIVE ADJECTIVES ADJEKTIV ADJECTIF ADJETIVO ADJA ADJD JJ JJR JJS AJ0 AJC AJS",
		{POS: word.Adverb}:    "B R ADV ADVERB ADVERBS ADVERBE ADVERBIO RB RBR RBS AV0",
		{POS: word.Other, Function: true}: "X OTHER ADP CCONJ SCONJ CONJ DET INTJ NUM PART PRT PRON PUNCT SYM PREP INTERJ " +
			"PREPOSITION POSTPOSITION CONJUNCTION DETERMINER ARTICLE INTERJECTION NUMERAL NUMBER PARTICLE PRONOUN " +
			"APPR APPRART APPO APZR ART CARD FM ITJ KOUI KOUS KON KOKOM PDS PDAT PIS PIAT PIDAT PPER PPOSS PPOSAT PRELS PRELAT " +
			"PRF PWS PWAT PWAV PAV PROAV PTKZU PTKNEG PTKVZ PTKANT PTKA TRUNC XY $, $. $( " +
			"CC CD DT EX FW IN IN/THAT LS PDT POS PRP PRP$ PP PP$ RP TO UH WDT WP WP$ WRB SENT HYPH NFP ADD AFX GW XX " +
			". , : ( ) `` '' $ # -LRB- -RRB- " +
			"AT0 AVP AVQ CJC CJS CJT CRD DPS DT0 DTQ EX0 ORD PNI PNP PNQ PNX PUL PUN PUQ PUR TO0 UNC XX0 ZZ0",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = tag
		}
	}
	return all
}()

// ParseTag reads a part-of-speech tag in any letter case. An empty one is word.Untagged.
func ParseTag(s string) (tag Tag, known bool) {
	if s == "Nn" { // DErivBase's neuter noun; NN is any noun
		return Tag{POS: word.Noun, Gender: word.Neuter}, true
	}
	if tag, known = tags[s]; known || s == "" {
		return tag, true
	}
	tag, known = tags[strings.TrimSuffix(strings.ToUpper(strings.ReplaceAll(s, " ", "")), ".")]
	return tag, known
}

// bundle matches UniMorph's features, such as V;PST, V.PTCP;PRS or MorphyNet's N|PL.
var bundle = regexp.MustCompile(`^[A-Z\d][A-Z\d.+/()_,:{}*-]*([;|(][A-Za-z\d.+/(),_:{}*-]*)+$|^V\.[A-Z]+$`)

// bundleClasses are UniMorph's parts of speech. Only these are looked up in tags, because its other features may be
// spelled like the tags of other tag sets.
var bundleClasses = strings.Fields("N PROPN V AUX ADJ ADV PRO PRON CLF ART DET ADP COMP CONJ NUM PART INTJ")

func isBundle(cell string) bool {
	_, found := bundleTag(cell)
	return found
}

func bundleTag(cell string) (tag Tag, found bool) {
	if !bundle.MatchString(cell) {
		return tag, false
	}
	for feature := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(";|.(", r) }) {
		if slices.Contains(bundleClasses, feature) {
			return cmp.Or(tags[feature], tags["X"]), true
		}
	}
	return tag, false
}

// parseTagOrBundle reads a tag, or UniMorph's features such as V;PST. Features that name no part of speech give an empty tag.
func parseTagOrBundle(cell string) (tag Tag, known bool) {
	if tag, known = ParseTag(cell); known {
		return tag, true
	}
	tag, known = bundleTag(cell)
	return tag, known || bundle.MatchString(cell)
}

var genders = map[string]word.Gender{
	"m": word.Masculine, "masc": word.Masculine, "masculine": word.Masculine, "mas": word.Masculine, "maskulin": word.Masculine,
	"f": word.Feminine, "fem": word.Feminine, "feminine": word.Feminine, "feminin": word.Feminine,
	"n": word.Neuter, "neut": word.Neuter, "neuter": word.Neuter, "neu": word.Neuter, "neutrum": word.Neuter,
	"c": word.Masculine | word.Feminine, "com": word.Masculine | word.Feminine, "common": word.Masculine | word.Feminine,
	"mf": word.Masculine | word.Feminine, "mn": word.Masculine | word.Neuter, "fn": word.Feminine | word.Neuter,
	"mfn": word.Masculine | word.Feminine | word.Neuter,
	"-":   0, "_": 0, "?": 0, "na": 0, "none": 0,
}

// ParseGender reads a set of genders such as "f", "Masc" or "f,m,n".
func ParseGender(s string) (set word.Gender, known bool) {
	for name := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return strings.ContainsRune(",;/|. ", r) }) {
		gender, known := genders[name]
		if !known {
			return 0, false
		}
		set |= gender
	}
	return set, true
}

// ParseClass reads R, M, N, L or C in either letter case.
func ParseClass(s string) (class word.Class, known bool) {
	for _, class := range word.Classes {
		if strings.EqualFold(s, class.String()) {
			return class, true
		}
	}
	return 0, false
}
