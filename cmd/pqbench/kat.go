package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/codesign"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors/kat"
)

func init() { commands = append(commands, newKATCommand) }

// maxKATRecords keeps the largest file within what --check reads.
const maxKATRecords = 10_000

type katCommand struct {
	app             *app
	schemes         []string
	file, core, dir string
	count, timeout  int
	target          target
}

func newKATCommand(app *app) *cobra.Command {
	c := &katCommand{app: app}
	cmd := &cobra.Command{
		Use:   "kat",
		Short: "Write known-answer files, or check one",
		Long: `Writes each scheme's known answers in NIST's .rsp layout. With --check, it runs a file through
the golden model instead, and with --core or --target through a core as well. It reads .rsp files
and the JSON of ACVP and Wycheproof, also gzipped.`,
		Example: `  pqbench kat --scheme saber --out kat
  pqbench kat --check kat/saber.rsp --scheme saber
  pqbench kat --check kat/saber.rsp --scheme saber --core saber_mul:fast`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected %q: name a file with --check, and a scheme with --scheme", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("check") {
				return c.check(cmd.Context())
			}
			return c.write(cmd.Context())
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&c.schemes, "scheme", nil, "the schemes to write (default all), or the one to check")
	flags.StringVar(&c.dir, "out", "results/local/kat", "write SCHEME.rsp in `DIR`, or to standard output for -")
	flags.IntVar(&c.count, "count", 100, "records to write")
	flags.StringVar(&c.file, "check", "", "check this `FILE`")
	flags.StringVar(&c.core, "core", "", "check it on this `CORE[:PRESET]` too")
	flags.IntVar(&c.timeout, "timeout-cycles", 0, "cycles without a beat after which a core has hung (default: by scheme)")
	c.target.addFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("check", "out")
	cmd.MarkFlagsMutuallyExclusive("check", "count")
	return cmd
}

func (c *katCommand) onCore() bool { return c.core != "" || !c.target.isSim() }

func (c *katCommand) write(ctx context.Context) error {
	if c.onCore() {
		return errors.New("--core and --target need a file to run: add --check FILE")
	}
	if c.count < 1 || c.count > maxKATRecords {
		return fmt.Errorf("--count takes 1 to %d", maxKATRecords)
	}
	if c.dir == "-" && len(c.schemes) != 1 {
		return errors.New("standard output takes one file: name one --scheme")
	}
	if len(c.schemes) == 0 {
		c.schemes = golden.SchemeNames()
	}
	for _, name := range c.schemes {
		scheme, err := golden.SchemeByName(name)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if c.dir == "-" {
			return kat.Write(c.app.stdout, scheme, c.count)
		}
		var text bytes.Buffer
		path := filepath.Join(c.dir, scheme.Name+".rsp")
		if err = errors.Join(kat.Write(&text, scheme, c.count), os.MkdirAll(c.dir, 0o755)); err == nil {
			err = renameio.WriteFile(path, text.Bytes(), 0o644, renameio.WithTempDir(c.dir))
		}
		if err != nil {
			return fmt.Errorf("cannot write %s (%w): choose another folder with --out", path, err)
		}
		fmt.Fprintln(c.app.stdout, path)
	}
	return nil
}

func (c *katCommand) check(ctx context.Context) error {
	if len(c.schemes) != 1 {
		return fmt.Errorf("--check needs one --scheme; choose from %s", strings.Join(golden.SchemeNames(), ", "))
	}
	scheme, err := golden.SchemeByName(c.schemes[0])
	if err != nil {
		return err
	}
	all, err := kat.ReadFile(c.file)
	if err != nil {
		return err
	}
	records := kat.For(scheme, all)
	if len(records) == 0 {
		return fmt.Errorf("%s has no records of %s: its first is of %q", c.file, scheme.Name, all[0].Scheme)
	}
	software := func(op *golden.Op, operands [][]byte) ([][]byte, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return op.Eval(operands)
	}
	if err := kat.Check(scheme, software, records); errors.As(err, new(*kat.Mismatch)) {
		if other := kat.Fits(all); other != nil && other != scheme {
			err = fmt.Errorf("%w\nthe file fits %s instead: check it with --scheme %[2]s", err, other.Name)
		}
		return verdict{fmt.Errorf("%s is not %s: %w", c.file, scheme.Name, err)}
	} else if err != nil {
		return err
	}
	fmt.Fprintf(c.app.stdout, "%s: %d of %[2]d records match the golden model of %s\n", c.file, len(records), scheme.Name)
	if !c.onCore() {
		return nil
	}
	return c.checkCore(ctx, scheme, records)
}

func (c *katCommand) checkCore(ctx context.Context, scheme *golden.Scheme, records []kat.Record) error {
	runner := c.app.runner(1 + len(records))
	defer runner.Progress.Close()
	end := runner.Progress.Step("opening the core")
	j, device, err := c.open(ctx, runner)
	if end(); err != nil {
		return blameCore(err)
	}
	defer device.Close()
	subject, err := j.Subject(device)
	if err != nil {
		return err
	}
	core := codesign.New(ctx, subject, j.Build.Ops)
	for i, r := range records {
		end := runner.Progress.Step("checking " + r.Name)
		err := kat.Check(scheme, core.Run, records[i:i+1])
		if end(); err != nil {
			return blameCore(fmt.Errorf("%s: %w", j.Label(), err))
		}
	}
	runner.Progress.Close()
	var calls []string
	for _, op := range slices.Sorted(maps.Keys(core.Calls)) {
		calls = append(calls, fmt.Sprint(core.Calls[op], " ", op))
	}
	if len(calls) == 0 {
		return fmt.Errorf("nothing in %s reached the core, which offers only %s", c.file, strings.Join(j.Build.Ops, ", "))
	}
	fmt.Fprintf(c.app.stdout, "%s: %d of %[2]d records match on %s (%s), which answered %s\n",
		c.file, len(records), j.Label(), whereRun(device.Info()), strings.Join(calls, ", "))
	if len(core.OnHost) > 0 {
		fmt.Fprintf(c.app.stdout, "ring work that stayed on the host: %s\n", strings.Join(core.OnHost, ", "))
	}
	return nil
}

func (c *katCommand) open(ctx context.Context, runner *job.Runner) (job.Job, driver.Device, error) {
	flags := jobFlags{
		selection: job.Selection{Schemes: c.schemes}, workers: 1,
		template: job.Job{Seed: measure.DefaultSeed, Vectors: measure.DefaultVectors, TimeoutCycles: c.timeout},
	}
	var cores []string
	if c.core != "" {
		cores = []string{c.core}
	}
	if !c.target.isSim() {
		j, board, err := flags.boardJob(ctx, c.app, &c.target, cores)
		if err == nil {
			if err = board.device.Reset(ctx); err != nil {
				err = errors.Join(err, board.device.Close())
			}
		}
		return j, board.device, err
	}
	jobs, err := flags.jobs(cores)
	if err != nil {
		return job.Job{}, nil, err
	}
	device, err := runner.Simulate(ctx, jobs[0])
	return jobs[0], device, err
}

// blameCore makes a verdict of an error that is the core's fault.
func blameCore(err error) error {
	if measure.Blames(err) || errors.As(err, new(*kat.Mismatch)) {
		return verdict{err}
	}
	return err
}

func whereRun(info driver.Info) string {
	switch {
	case info.Board == nil:
		return "simulated"
	case info.Board.Simulated:
		return "a simulated board"
	}
	return "board " + info.Board.Name
}
