package verilate

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain"
)

// Elaborate has Verilator read a design without compiling it, and returns what it printed.
func Elaborate(ctx context.Context, tools *toolchain.Toolchain, d design.Design) (output []byte, err error) {
	err = d.Staged(func(dir string) error {
		output, err = run(ctx, tools, dir, append([]string{"--lint-only"}, readArguments(d)...))
		return err
	})
	return output, err
}

// Width checks a design's ports against the core contract, and returns the width of a beat.
func Width(ctx context.Context, tools *toolchain.Toolchain, d design.Design) (width int, err error) {
	err = d.Staged(func(dir string) error {
		if _, err := run(ctx, tools, dir, arguments(d, Options{})); err != nil {
			return err
		}
		ports, err := readPorts(filepath.Join(dir, objectDir, header))
		if err == nil {
			width, err = contractWidth(ports)
		}
		return err
	})
	return width, err
}

func readArguments(d design.Design) []string {
	args := []string{
		"--top-module", d.Top,
		// Research RTL is rarely clean, and assertions would trip on the random start state.
		"-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-BLKANDNBLK", "--bbox-sys", "--no-timing", "--no-assert",
		// A design that refuses its parameters must not be built.
		"-Werror-USERERROR", "-Werror-USERFATAL",
	}
	for _, name := range d.Params.Names() {
		args = append(args, fmt.Sprintf("-G%s=%s", name, d.Params[name]))
	}
	for _, define := range d.Defines {
		args = append(args, "-D"+define)
	}
	return append(args, d.SourceNames()...)
}

// A remedy answers one of Verilator's errors, with further arguments or with advice.
type remedy struct {
	symptom *regexp.Regexp
	args    []string
	advice  string
}

var remedies = []remedy{
	// A .v file may use SystemVerilog, or else use its keywords, such as do and bit, as names.
	{symptom: regexp.MustCompile(`\.v:\d+:\d+: (syntax error|Unexpected)`), args: []string{"+1364-2005ext+v"}},
	// Unrolling this far would bloat the models that do not need it.
	{symptom: regexp.MustCompile(`%Error-BLKLOOPINIT`), args: []string{"--unroll-count", "4096", "--unroll-stmts", "1000000"}},
	// Debian 13's Verilator 5.032 crashes in this optimisation on kyber_ntt:fast.
	{symptom: regexp.MustCompile(`Verilator internal fault`), args: []string{"-fno-life"}},
	{
		symptom: regexp.MustCompile(`Cannot find file containing (module|interface)`),
		advice:  "add the module's file to sources in core.toml; for vendor IP, add a model of it to sim_sources",
	},
	{
		symptom: regexp.MustCompile(`Cannot find include file`),
		advice:  "add the file's folder to include_dirs in core.toml",
	},
	{
		symptom: regexp.MustCompile(`Parameters from the command line were not found`),
		advice:  "the top module has no such parameter: correct its name in core.toml or --param",
	},
	{
		symptom: regexp.MustCompile(`Specified --top-module .* was not found`),
		advice:  "correct top in core.toml, or add its file to sources",
	},
}

// run runs Verilator, and again with each remedy that a failure calls for.
func run(ctx context.Context, tools *toolchain.Toolchain, dir string, args []string) ([]byte, error) {
	output, err := tools.Run(ctx, dir, "verilator", args...)
	for _, r := range remedies {
		if err == nil || !r.symptom.Match(output) {
			continue
		}
		if r.advice != "" {
			return output, fmt.Errorf("%w\n%s", err, r.advice)
		}
		// Where the remedy does not help, the first account is the truer one.
		remedied := slices.Concat(args, r.args)
		if again, againErr := tools.Run(ctx, dir, "verilator", remedied...); !r.symptom.Match(again) {
			output, err, args = again, againErr, remedied
		}
	}
	return output, err
}
