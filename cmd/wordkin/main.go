// Command wordkin finds derivational word families, and serves them to linguists and search engines. It builds lexicon
// files from word lists or text, answers questions about words, and exports lexicons for other tools:
//
//	wordkin family governor    # its family, as a tree
//	wordkin why corn corner    # why they are not kin
//
// Each subcommand is in a file of its own. It reads its flags, calls the library, and prints the result.
// docs/commands.md describes the subcommands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin/internal/output"
)

func main() { os.Exit(run()) }

func run() int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup makes us ignore SIGHUP, and listening for it would undo that
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	done := make(chan error, 1)
	go func() { done <- newRootCommand().ExecuteContext(context.WithValue(ctx, interruptKey{}, stop)) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		// After a signal, the command gets a second to clean up, and then we exit anyway, because a command that is waiting
		// for input would never notice the signal. A second Ctrl-C ends the process at once. A second SIGHUP does not, since
		// a terminal that closes sends two.
		signal.Reset(os.Interrupt)
		select {
		case err = <-done:
		case <-time.After(time.Second):
			err = ctx.Err()
			output.RemoveTemporaries()
		}
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "wordkin: interrupted")
		return 130
	default:
		fmt.Fprintln(os.Stderr, "wordkin:", err)
		return 1
	}
}

func newRootCommand() *cobra.Command {
	a := &app{}
	root := &cobra.Command{
		Use:           "wordkin",
		Short:         "Find which words are kin, and which only look it",
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	a.addGlobalFlags(root)
	evaluate := &cobra.Command{Use: "evaluate", Short: "Print the papers' tables for your own data"}
	evaluate.AddCommand(newEvaluateSimilarityCommand(a), newEvaluateValidationCommand(a),
		newEvaluateFamiliesCommand(a), newEvaluateLemmasCommand(a), newEvaluateTreesCommand(a),
		newEvaluateRetrievalCommand(a))

	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Ask a lexicon", newFamilyCommand(a), newFormsCommand(a), newAnalyseCommand(a),
		newSegmentCommand(a), newAffixesCommand(a), newStimuliCommand(a),
		newWhyCommand(a), newStemCommand(a), newExpandCommand(a), newScoreCommand(a), newSimilarCommand(a),
		newAnalogyCommand(a), newRulesCommand(a), newInfoCommand(a), newServeCommand(a))
	group("Make and publish one", newBuildCommand(a), newCountCommand(a), newImportCommand(a), newExportCommand(a))
	group("Improve one", newCorrectCommand(a), newDiffCommand(a), newSampleCommand(a), newAgreementCommand(a), newTrainCommand(a))
	group("Measure", evaluate, newReferenceCommand(a))
	root.AddCommand(newPipeCommand(a))
	return root
}

// version is set by the linker for a release.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
