package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pqbench/pqbench/golden"
)

const checkout = "../.."

// A page is a Markdown file of the manual.
type page struct{ name, text string }

func manual(t *testing.T) []page {
	t.Helper()
	var pages []page
	for _, pattern := range []string{"README.md", "results/README.md", "docs/*.md", "docs/*/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(checkout, pattern))
		for _, path := range paths {
			pages = append(pages, page{strings.TrimPrefix(path, checkout+"/"), textOf(t, path)})
		}
	}
	if len(pages) < 10 {
		t.Fatalf("found only %d pages", len(pages))
	}
	return pages
}

// A step is a line that a page tells its reader to type.
type step struct {
	line   string
	status int      // 1 where its comment says "exit status 1"
	prints []string // the lines of a text block right behind it
}

var (
	typedBlock   = regexp.MustCompile("(?ms)^```(sh|yaml)\n(.*?)^```\n(?:\n```text\n(.*?)\n```)?")
	workflowStep = regexp.MustCompile(`(?m)^ *- run: (.*)$`)
	shellComment = regexp.MustCompile(`(^|\s+)#.*`)
	inlineCode   = regexp.MustCompile("`((?:pqbench|make) [^`]+)`")
)

func (p page) steps() (steps []step) {
	for _, block := range typedBlock.FindAllStringSubmatch(p.text, -1) {
		lines := strings.Split(strings.ReplaceAll(block[2], "\\\n", ""), "\n")
		if block[1] == "yaml" {
			lines = firstGroups(workflowStep, block[2])
		}
		for _, line := range lines {
			s := step{line: shellComment.ReplaceAllString(line, "")}
			if strings.Contains(line, "exit status 1") {
				s.status = exitVerdict
			}
			if s.line != "" {
				steps = append(steps, s)
			}
		}
		if block[3] != "" {
			steps[len(steps)-1].prints = strings.Split(block[3], "\n")
		}
	}
	return steps
}

func firstGroups(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func TestEveryCommandShownExists(t *testing.T) {
	makefiles := textOf(t, checkout+"/Makefile") + textOf(t, checkout+"/dist.mk")
	for _, p := range manual(t) {
		lines := firstGroups(inlineCode, p.text)
		for _, s := range p.steps() {
			lines = append(lines, s.line)
		}
		for _, line := range lines {
			switch words, _ := shellquote.Split(line); {
			case len(words) == 0:
				t.Errorf("%s: a shell cannot read %q", p.name, line)
			case words[0] == "pqbench":
				checkCommandLine(t, p.name, words[1:])
			case words[0] == "make":
				for _, target := range words[1:] {
					if !strings.Contains(target, "=") && !strings.Contains("\n"+makefiles, "\n"+target+":") {
						t.Errorf("%s: make has no target %s", p.name, target)
					}
				}
			}
		}
	}
}

func TestEveryExampleInTheHelpExists(t *testing.T) {
	for open := []*cobra.Command{unrunCommands()}; len(open) > 0; open = append(open[1:], open[0].Commands()...) {
		for line := range strings.Lines(open[0].Example) {
			if words, _ := shellquote.Split(shellComment.ReplaceAllString(line, "")); len(words) > 0 && words[0] == "pqbench" {
				checkCommandLine(t, open[0].CommandPath()+" --help", words[1:])
			}
		}
	}
}

func unrunCommands() *cobra.Command {
	root := newRootCommand(&app{stdout: io.Discard, stderr: io.Discard})
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	return root
}

// placeholder matches what stands for a name, such as CORE or GROUP,…, and what names a user's own.
var placeholder = regexp.MustCompile(`^[A-Z]+\b|…|/|^my_`)

// checkCommandLine checks the command, its flags and the names that they take, and runs nothing.
func checkCommandLine(t *testing.T, where string, words []string) {
	t.Helper()
	if redirection := slices.IndexFunc(words, func(word string) bool { return strings.ContainsAny(word[:min(1, len(word))], ">|&") }); redirection >= 0 {
		words = words[:redirection]
	}
	cmd, rest, err := unrunCommands().Find(words)
	if err == nil {
		cmd.InitDefaultHelpFlag()
		err = cmd.ParseFlags(rest)
	}
	// Prose may name a flag without its value.
	if err != nil && !strings.Contains(err.Error(), "needs an argument") {
		t.Errorf("%s: %q: %v", where, words, err)
		return
	}
	expectKnown := func(name string, known []string) {
		if !placeholder.MatchString(name) && !slices.ContainsFunc(known, func(k string) bool { return golden.SameName(k, name) }) {
			t.Errorf("%s: %q: %s is none of %v", where, words, name, known)
		}
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if known := flagValues[flag.Name]; known != nil {
			for name := range strings.SplitSeq(strings.Trim(flag.Value.String(), "[]"), ",") {
				if flag.Name == "flow" {
					name, _, _ = strings.Cut(name, ":")
				}
				expectKnown(name, known())
			}
		}
	})
	for _, arg := range cmd.Flags().Args() {
		if takesCores(cmd) {
			expectKnown(arg, builtinCores())
		} else if cmd.HasSubCommands() {
			expectKnown(arg, nil)
		}
	}
}

var (
	localLink    = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	lostInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, p := range manual(t) {
		for _, link := range firstGroups(localLink, p.text) {
			file, anchor, _ := strings.Cut(link, "#")
			path := filepath.Join(checkout, p.name)
			if file != "" {
				path = filepath.Join(filepath.Dir(path), file)
			}
			isAnchor := func(title string) bool {
				return strings.ReplaceAll(lostInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-") == anchor
			}
			if _, err := os.Stat(path); err != nil || anchor != "" && !slices.ContainsFunc(firstGroups(heading, textOf(t, path)), isAnchor) {
				t.Errorf("%s: the link to %s leads nowhere", p.name, link)
			}
		}
	}
}
