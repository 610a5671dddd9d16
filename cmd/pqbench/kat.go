package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/golden"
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
		path := filepath.Join(c.dir, scheme.Name+".rsp")
		if err := writeKATFile(path, scheme, c.count); err != nil {
			return fmt.Errorf("cannot write %s (%w): choose another folder with --out", path, err)
		}
		fmt.Fprintln(c.app.stdout, path)
	}
	return nil
}

func writeKATFile(path string, scheme *golden.Scheme, count int) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	if err := kat.Write(file, scheme, count); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
