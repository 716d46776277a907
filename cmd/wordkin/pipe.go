package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
)

// A reply is one line of the pipe command's output. It holds an answer, an error, or the progress of a build.
type reply struct {
	Answer any    `json:"answer,omitempty"`
	Error  string `json:"error,omitempty"`
	// UnknownWord and UnknownLanguage say what kind the error is.
	UnknownWord     *wordkin.UnknownWordError `json:"unknownWord,omitempty"`
	UnknownLanguage bool                      `json:"unknownLanguage,omitempty"`
	Progress        *wordkin.Progress         `json:"progress,omitempty"`
}

func replyOf(answer any, err error) reply {
	if err == nil {
		return reply{Answer: answer}
	}
	r := reply{Error: err.Error(), UnknownLanguage: errors.As(err, new(notBuiltInError))}
	errors.As(err, &r.UnknownWord)
	return r
}

// newPipeCommand makes the hidden command that the Python package runs as a child process. The other commands would not
// do for that: they read lines of text, in which a word cannot be empty or hold a line end, and they stop at the first
// fault. The package carries its own binary, so the protocol can change as long as both sides change together.
//
// Each line of input gets one line in reply. A request is usually JSON. But JSON is slow for long lists of words, so
// there is a shorter way to ask for keys: a level and the words, with tabs (⇥) between them. The keys come back after
// an equals sign:
//
//	{"ask":"parts","words":["mice"]}     {"answer":[[{"parts":["mouse"]}]]}
//	search⇥mice⇥went                     =mouse⇥go
func newPipeCommand(a *app) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:    "pipe [-l X.wk]",
		Short:  "Answer each line of the Python package with one",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			lexicon, err := openLazily(path)
			if err != nil {
				return errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(replyOf(nil, err)))
			}
			answerer := answerer{language: languageOf(path), lexicon: lexicon}
			return answerer.serve(cmd.Context(), withPolling(cmd.InOrStdin()), cmd.OutOrStdout())
		},
	}
	lexiconFlag(cmd, &path)
	cmd.AddCommand(newPipeBuildCommand(a), &cobra.Command{
		Use:   "version",
		Short: "Give the command's version",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(reply{Answer: currentVersion()})
		},
	})
	return cmd
}

func (a *answerer) serve(ctx context.Context, requests io.Reader, replies io.Writer) error {
	in, out := bufio.NewReaderSize(requests, 1<<16), json.NewEncoder(replies)
	for {
		line, err := in.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if line[0] == '{' {
			err = out.Encode(replyOf(a.answer(ctx, line)))
		} else {
			fields := strings.Split(line[:len(line)-1], "\t")
			keys, failure := a.keys(ctx, wordkin.Level(fields[0]), fields[1:])
			// A key that came from a quoted cell of a user's table may itself hold a tab or a line end. We then reply in JSON,
			// as we do for an error.
			if plain := strings.Join(keys, "\t"); failure == nil && strings.Count(plain, "\t")+strings.Count(plain, "\n") == len(keys)-1 {
				_, err = io.WriteString(replies, "="+plain+"\n")
			} else {
				err = out.Encode(replyOf(keys, failure))
			}
		}
		if err != nil {
			return err
		}
	}
}

// interruptKey is the context key of a function that cancels the running command, as Ctrl-C would.
type interruptKey struct{}

// newPipeBuildCommand makes "pipe build", which is the build command with its progress and summary printed as replies.
// It stops when standard input closes, because that is a sign on every operating system that the Python process has
// died.
func newPipeBuildCommand(a *app) *cobra.Command {
	cmd := newBuildCommand(a)
	build := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, text []string) error {
		signal.Ignore(syscall.SIGPIPE) // being killed by it would leave temporary files behind
		interrupt := cmd.Context().Value(interruptKey{}).(context.CancelFunc)
		go func() {
			_, _ = io.Copy(io.Discard, cmd.InOrStdin())
			interrupt()
		}()
		out := json.NewEncoder(cmd.OutOrStdout())
		cmd.SetContext(wordkin.WithProgress(cmd.Context(), func(p wordkin.Progress) { _ = out.Encode(reply{Progress: &p}) }))
		var summary bytes.Buffer
		cmd.SetOut(&summary)
		a.format = "json"
		err := build(cmd, text)
		return errors.Join(err, out.Encode(replyOf(json.RawMessage(summary.Bytes()), err)))
	}
	return cmd
}
