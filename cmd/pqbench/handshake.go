package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/handshake"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/progress"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
)

func init() { commands = append(commands, newHandshakeCommand) }

type handshakeCommand struct {
	app            *app
	options        handshake.Options
	baseline       string
	schemes, cores []string
	output         recordOutput
	codesign       *codesignCommand
}

func newHandshakeCommand(app *app) *cobra.Command {
	c := &handshakeCommand{app: app}
	c.codesign = newCodesign(app, &c.output)
	cmd := &cobra.Command{
		Use:   "handshake [EXCHANGE...]",
		Short: "Time key exchanges and TLS 1.3 handshakes from end to end",
		Long: `Runs a client and a server on loopback, in interleaved trials, and compares each key exchange
with a classical one. EXCHANGE is a curve (x25519, x448, p-256, p-384), a KEM (any scheme, or
frodokem-640-shake), a hybrid CURVE+KEM, or tls:GROUP for a TLS 1.3 handshake. With none, it takes
every curve, KEM and TLS group, and five hybrids.`,
		Example: `  pqbench handshake
  pqbench handshake x448+firesaber tls:x25519+ml-kem-768 --rtt 30ms --bandwidth 10
  pqbench handshake x25519+saber --core saber_mul:fast`,
		RunE: func(cmd *cobra.Command, names []string) error {
			return c.run(cmd.Context(), append(names, c.schemes...), repeatCommand(cmd, names))
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&c.options.Trials, "trials", 1000, "trials of each exchange")
	flags.DurationVar(&c.options.RoundTrip, "rtt", 0, "model a network with this round-trip time, such as 30ms")
	flags.Float64Var(&c.options.MbitPerS, "bandwidth", 0, "model a network of this speed, in `Mbit/s`")
	flags.StringVar(&c.baseline, "baseline", handshake.DefaultBaseline, "the `CURVE` to compare with")
	flags.StringSliceVar(&c.schemes, "scheme", nil, "further `EXCHANGES`")
	flags.StringArrayVar(&c.cores, "core", nil, "add the co-design's figure for this `CORE[:PRESET]`; may be repeated")
	addFlowFlags(cmd, &c.codesign.template.Flow)
	c.codesign.target.addFlags(cmd)
	c.output.addFlags(cmd)
	return cmd
}

// repeatCommand is the command line without the flags that only say where the records go.
func repeatCommand(cmd *cobra.Command, args []string) string {
	words := append([]string{"pqbench", cmd.Name()}, args...)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if flag.Name != "out" && flag.Name != "format" {
				words = append(words, "--"+flag.Name+"="+value)
			}
		}
	})
	return shellquote.Join(words...)
}

func (c *handshakeCommand) run(ctx context.Context, names []string, command string) error {
	if len(names) == 0 {
		names = handshake.DefaultNames()
	}
	lineup, err := handshake.Lineup(names, c.baseline)
	if err = errors.Join(err, c.options.Check()); err != nil {
		return err
	}
	builds, err := c.codesigns(ctx, lineup)
	if err != nil {
		return err
	}
	meter := progress.New(c.app.stderr, handshake.Steps)
	measured, err := handshake.Run(ctx, lineup, c.options, meter)
	if meter.Close(); errors.Is(err, handshake.ErrDisagree) {
		return verdict{err}
	} else if err != nil {
		return err
	}
	for i := range measured {
		measured[i].Command = command
	}
	records := slices.Clone(measured)
	for build := range slices.Chunk(builds, len(rank.KEMOps)) {
		records = append(records, handshake.WithCore(measured, build)...)
		if i := slices.IndexFunc(build, func(r record.Record) bool { return r.NoClock != "" }); i >= 0 {
			fmt.Fprintf(c.app.stderr, "%s has no clock, and so no figure: %s\n", build[i].Name(), build[i].NoClock)
		}
	}
	for _, r := range records {
		if err == nil {
			err = c.output.save(r)
		}
	}
	return errors.Join(err, c.output.print(c.app, records), explainFailures(c.app, builds))
}

// codesigns measures the cores on those of the lineup's KEMs that they serve.
func (c *handshakeCommand) codesigns(ctx context.Context, lineup []handshake.Contestant) ([]record.Record, error) {
	if len(c.cores) == 0 && c.codesign.target.isSim() {
		return nil, nil
	}
	for _, contestant := range lineup {
		if slices.Contains(golden.SchemeNames(), contestant.KEM) {
			c.codesign.selection.Schemes = append(c.codesign.selection.Schemes, contestant.KEM)
		}
	}
	switch {
	case len(c.codesign.selection.Schemes) == 0:
		return nil, errors.New("a core needs an exchange with one of pqbench's schemes, such as x25519+saber")
	case c.codesign.template.Flow.Name == job.NoFlow && c.codesign.target.isSim():
		return nil, errors.New("a core's figure needs a clock: choose another --flow")
	}
	return c.codesign.measure(ctx, c.cores)
}
