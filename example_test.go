package wordkin_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/english"
)

func ExampleBuild() {
	lexicon, err := wordkin.Build(context.Background(), wordkin.Options{
		Text: []string{"example/harbour.txt"}, Rules: "en", Background: english.Lexicon(),
	})
	if err != nil {
		log.Fatal(err)
	}
	kin, err := lexicon.Family("podcasters")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(kin.Families[0].Trees[0].Word)
	// Output: podcast_N
}

func ExampleLexicon_Family() {
	kin, err := english.Lexicon().Family("bakers")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(kin.FormOf, "is from", kin.Families[0].Trees[0].Word)

	_, err = english.Lexicon().Family("lexicn")
	if unknown, ok := errors.AsType[*wordkin.UnknownWordError](err); ok {
		fmt.Println("did you mean", unknown.Near[0])
	}
	// Output:
	// baker is from bake_V
	// did you mean lexicon
}

func ExampleLexicon_Score() {
	for _, pair := range [][2]string{{"govern", "governor"}, {"corn", "corner"}} {
		p, err := english.Lexicon().Score(pair[0], pair[1])
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(pair, p > 0.5)
	}
	// Output:
	// [govern governor] true
	// [corn corner] false
}

func ExampleStemmer_Tokens() {
	stemmer, err := english.Lexicon().Stemmer(wordkin.LevelSearch)
	if err != nil {
		log.Fatal(err)
	}
	for token := range stemmer.Tokens("Unhappy universities, happily teaching") {
		fmt.Println(token.Key)
	}
	// Output:
	// unhappy
	// university
	// happy
	// teach
}

func ExampleLexicon_WithCorrections() {
	corrected, err := english.Lexicon().WithCorrections(context.Background(), "join kubernetes k8s")
	if err != nil {
		log.Fatal(err)
	}
	stemmer, err := corrected.Stemmer(wordkin.LevelSearch)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stemmer.Stem("K8s"))
	// Output: Kubernetes
}

func ExampleCount() {
	folder, err := os.MkdirTemp("", "shards")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	text, counts := filepath.Join(folder, "shard.txt"), filepath.Join(folder, "shard.wkc")
	_ = os.WriteFile(text, []byte("The governor governs. A government must govern."), 0o600)

	// Give counts to Build in Options.Text, in place of the text.
	report, err := wordkin.Count(context.Background(), []string{text}, counts, wordkin.CountOptions{})
	fmt.Println(report.Tokens, err)
	// Output: 7 <nil>
}

// This converts a MorphyNet file to DErivBase's rule paths.
func ExampleImport() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "eng.derivational.tsv")
	_ = os.WriteFile(path, []byte("kind\tkindly\tJ\tR\tly\tsuffix\nkind\tunkind\tJ\tJ\tun\tprefix\n"), 0o600)

	ctx := context.Background()
	lexicon, err := wordkin.Import(ctx, wordkin.Options{Links: path})
	if err == nil {
		err = lexicon.Export(ctx, os.Stdout, wordkin.DErivBasePaths, wordkin.LevelRoot)
	}
	if err != nil {
		log.Print(err)
	}
	// Output:
	// kind_A kindly_B 1 kind_A -ly> kindly_B
	// kind_A unkind_A 1 kind_A un-> unkind_A
	// kindly_B unkind_A 2 kindly_B -ly*> kind_A un-> unkind_A
}

func ExampleSimilarity_Nearest() {
	words := wordkin.NewSimilarity([]string{"cat", "mat", "hat", "cats"}, wordkin.SimilarityOptions{})
	near, err := words.Nearest(context.Background(), wordkin.Proxinette, "cat", 2)
	if err != nil {
		log.Fatal(err)
	}
	for _, n := range near.Neighbours {
		fmt.Printf("%s %.3f\n", n.Word, n.Score)
	}
	// Output:
	// cats 0.250
	// hat 0.056
}

func ExampleSolveAnalogy() {
	fmt.Println(wordkin.SolveAnalogy("do", "undoable", "read"))
	// Output: [unreadable] <nil>
}

func ExampleReference_PSS() {
	reference, err := wordkin.ReadReference("internal/study/testdata/examples.tsv", "", wordkin.Large)
	if err != nil {
		log.Fatal(err)
	}
	matches, err := reference.PSS("governable")
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range matches[:3] {
		fmt.Println(m.Neighbour, m.Relation, m.Strength)
	}
	// Output:
	// govern_V family 4
	// acceptable_A series 3
	// manageable_A series 3
}
