package main

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

type keyedWord struct {
	Word string `json:"word"`
	Key  string `json:"key"`
	// Parts is set only by stem --parts.
	Parts []string `json:"parts,omitzero"`
	// lemma is Word without any tag: govern, for govern_V.
	lemma string
}

func newStemCommand(a *app) *cobra.Command {
	var path string
	var level wordkin.Level
	var running, parts bool
	cmd := &cobra.Command{
		Use:   "stem [-l X.wk] [--level L] [--parts] [FILE]",
		Short: "Give each word a key that its relatives share",
		Long: `Give each word of FILE (default: standard input) a key, whatever its letter case.
A line may hold one word or running text; each word gets a row. A pipe gets its
answers as soon as no more input waits. The levels nest:

  lemma   inflection only
  search  what a searcher would accept as the same word: happy and happiness, not unhappy
  family  the coherent family; in the built-in lexicon, only its surer and regular links
  root    the whole morphological family, false kin included

--parts adds a column with the keys of a compound's parts. Index them beside its own key, and
stem queries without --parts: Jacke then finds Lederjacke.`,
		Example: `  wordkin stem words.txt
  wordkin stem -l de.wk --level family words.txt
  echo 'The governors were governing.' | wordkin stem --text
  echo 'rote Lederjacken' | wordkin stem --lang de --parts`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			stemmer, err := openStemmer(path, level)
			if err != nil {
				return err
			}
			// Little memory stays in use, but all the input passes through the heap. At the default setting, the garbage
			// collector would run all the time.
			debug.SetGCPercent(400)
			switch {
			case running && a.format != "json":
				file, rewrite := a.fileOrStdin(args).AsRequests(), appendKeyed
				if parts {
					rewrite = appendKeyedWithParts
				}
				return rewriteLines(cmd, file, func(out []byte, lines string) []byte { return rewrite(out, stemmer, lines) })
			case parts:
				rows := newPrinter(cmd.OutOrStdout(), a.rowFormat(), []string{"word", "key", "parts"}, func(k keyedWord) []string {
					return []string{k.Word, k.Key, strings.Join(k.Parts, " ")}
				})
				return answerWords(stemmer, a.fileOrStdin(args), rows, func(k keyedWord) error {
					k.Parts = append([]string{}, stemmer.Parts(k.lemma)...)
					return rows.add(k)
				})
			case a.rowFormat() == "tsv":
				file := a.fileOrStdin(args)
				return rewriteLines(cmd, file, func(out []byte, lines string) []byte { return appendRows(out, stemmer, lines) })
			}
			rows := newPrinter(cmd.OutOrStdout(), a.rowFormat(), []string{"word", "key"}, func(k keyedWord) []string {
				return []string{k.Word, k.Key}
			})
			return answerWords(stemmer, a.fileOrStdin(args), rows, rows.add)
		},
	}
	lexiconFlag(cmd, &path)
	levelFlag(cmd, &level)
	cmd.Flags().BoolVar(&running, "text", false, "print the text with each word replaced by its key")
	cmd.Flags().BoolVar(&parts, "parts", false, "add the keys of compounds' parts; with --text, after a tab at the end of each line")
	return cmd
}

// answerWords calls answer with each word of a file. It flushes the rows whenever a pipe has no more input waiting, so
// a program can send a word and wait for its answer.
func answerWords[T any](stemmer *wordkin.Stemmer, file input.File, rows *printer[T], answer func(keyedWord) error) error {
	file.Idle = func() { _ = rows.flush() } // if this fails, the next write reports the error
	err := file.Lines(func(_ int, line string) error {
		for _, w := range wordsOfLine(stemmer, line) {
			if err := answer(w); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return rows.close()
}

// wordsOfLine returns the words of a line with their keys, so that one command can take both word lists and running
// text. A line is one word if it has no spaces or sentence punctuation, as govern_V has none, or if the lexicon has the
// whole line as a word. Any other line is split into words.
func wordsOfLine(stemmer *wordkin.Stemmer, line string) []keyedWord {
	line = strings.TrimSpace(input.UnescapeLetters(line))
	if line == "" {
		return nil
	}
	if word.Normalize(line) != line && stemmer.Knows(line) { // an older lexicon may have it with its ligature
		return []keyedWord{{Word: line, Key: stemmer.Stem(line), lemma: line}}
	}
	if lemma := word.Parse(line).Lemma; !strings.ContainsAny(line, " \t\u00a0.,;:!?\"()") || stemmer.Knows(lemma) {
		return []keyedWord{{Word: line, Key: stemmer.Stem(lemma), lemma: lemma}}
	}
	var keyed []keyedWord
	for t := range stemmer.Tokens(line) {
		keyed = append(keyed, keyedWord{Word: line[t.Start:t.End], Key: t.Key, lemma: line[t.Start:t.End]})
	}
	return keyed
}

// appendRows appends a TSV row of word and key for each word in lines, which must be whole lines. It uses the fast
// appendPlainRows where it can, and wordsOfLine for the other lines.
func appendRows(out []byte, stemmer *wordkin.Stemmer, lines string) []byte {
	// An underscore may start a tag, as in govern_V, which the fast path cannot handle. So it gets only the text before
	// the next underscore. The variable tag is the offset of that underscore, or negative if it has to be found again.
	for tag := -1; lines != ""; {
		if tag < 0 {
			before, _, _ := strings.Cut(lines, "_")
			tag = len(before)
		}
		var used int
		if out, used = appendPlainRows(out, stemmer, lines[:tag]); used == 0 {
			line, rest, _ := strings.Cut(lines, "\n")
			for _, w := range wordsOfLine(stemmer, line) {
				out = append(out, w.Word+"\t"+w.Key+"\n"...)
			}
			used = len(lines) - len(rest)
		}
		lines, tag = lines[used:], tag-used
	}
	return out
}

// appendPlainRows is the fast path for lines that hold just one word, as most do. It takes up to 64 such lines from the
// start of lines, because the stemmer is faster on several words at once. It appends their rows, and returns how many
// bytes of lines it used.
func appendPlainRows(out []byte, stemmer *wordkin.Stemmer, lines string) (rows []byte, used int) {
	var keys [64]string
	var ends [len(keys)]int
	n := 0
	for ; n < len(keys); n++ {
		start, end := word.NextToken(lines, used)
		if start != used || end == len(lines) || lines[end] != '\n' {
			break
		}
		keys[n], ends[n], used = lines[start:end], end, end+1
	}
	stemmer.StemAll(keys[:n])
	start := 0
	for i, end := range ends[:n] {
		// We copy 32 bytes whatever the word's length, and then cut the excess off. Unlike append, a copy of fixed length
		// needs no function call, and no branch that the processor could mispredict.
		const fixed = 32
		if at := len(out); end-start <= fixed && start+fixed <= len(lines) && at+fixed <= cap(out) {
			*(*[fixed]byte)(out[at : at+fixed]) = [fixed]byte([]byte(lines[start : start+fixed]))
			out = out[:at+end-start]
		} else {
			out = append(out, lines[start:end]...)
		}
		out, start = append(append(append(out, '\t'), keys[i]...), '\n'), end+1
	}
	return out, used
}

// appendKeyed appends some whole lines, with each word replaced by its key.
func appendKeyed(out []byte, stemmer *wordkin.Stemmer, lines string) []byte {
	lines, done := input.UnescapeLetters(lines), 0
	for t := range stemmer.Tokens(lines) {
		out, done = append(append(out, lines[done:t.Start]...), t.Key...), t.End
	}
	return append(out, lines[done:]...)
}

// appendKeyedWithParts is like appendKeyed, but ends each line with a tab and the keys of its compounds' parts: "rote
// Lederjacken" gives "rot lederjacke⇥Leder Jacke". Plain text cannot have two words at one position, and putting the
// parts among the keys would break up phrases.
func appendKeyedWithParts(out []byte, stemmer *wordkin.Stemmer, lines string) []byte {
	for line := range strings.Lines(lines) {
		text := strings.TrimRight(line, "\r\n")
		var parts []string
		unescaped := input.UnescapeLetters(text)
		for t := range stemmer.Tokens(unescaped) {
			parts = append(parts, stemmer.Parts(unescaped[t.Start:t.End])...)
		}
		out = append(appendKeyed(out, stemmer, text), "\t"+strings.Join(parts, " ")+line[len(text):]...)
	}
	return out
}

// rewriteLines reads a file in blocks of whole lines, passes each block to rewrite, and prints the results in the order
// of the input. The blocks are rewritten on all cores, while reading and printing go on.
func rewriteLines(cmd *cobra.Command, file input.File, rewrite func(out []byte, lines string) []byte) error {
	const blockSize = 256 << 10
	cores := runtime.GOMAXPROCS(0)
	// The queue keeps the order: it has a channel for each block, on which that block's result will arrive. Buffers that
	// have been printed go to spare, to be used again.
	queue, spare := make(chan chan []byte, 2*cores), make(chan []byte, 2*cores+2)
	group, ctx := errgroup.WithContext(cmd.Context())
	group.Go(func() error {
		for rewritten := range queue {
			out := <-rewritten
			if _, err := cmd.OutOrStdout().Write(out); err != nil {
				return err
			}
			spare <- out
		}
		return nil
	})
	err := file.Blocks(blockSize, func(block string) error {
		rewritten := make(chan []byte, 1)
		select {
		case queue <- rewritten:
		case <-ctx.Done():
			return ctx.Err()
		}
		var out []byte
		select {
		case out = <-spare:
		default:
		}
		go func() { rewritten <- rewrite(out[:0], block) }()
		return nil
	})
	close(queue)
	return cmp.Or(group.Wait(), err)
}
