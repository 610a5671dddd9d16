package handshake

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/perf/benchmath"

	"github.com/pqbench/pqbench/host/progress"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/stats"
)

// Steps is how many steps of progress Run takes.
const Steps = stats.MinTrials

// Options are the number of trials, and the network to model; one of all zeros means none.
type Options struct {
	Trials    int
	RoundTrip time.Duration
	MbitPerS  float64
}

// Check refuses options that give no meaningful figure.
func (o Options) Check() error {
	if o.RoundTrip < 0 || o.MbitPerS != 0 && !(o.MbitPerS >= 1e-9 && o.MbitPerS <= 1e9) {
		return errors.New("--rtt and --bandwidth take positive numbers")
	}
	return stats.CheckTrials(o.Trials)
}

// Run times a lineup in interleaved trials, and gives a record for each contestant. The first of
// each kind, TLS or bare, is the baseline of that kind.
func Run(ctx context.Context, lineup []Contestant, options Options, meter *progress.Meter) ([]record.Record, error) {
	link, err := openLoopback()
	if err != nil {
		return nil, err
	}
	defer link.close()
	samples, results := make([][]float64, len(lineup)), make([]record.Handshake, len(lineup))
	step, end := -1, func() {}
	defer func() { end() }()
	err = stats.Interleave(ctx, options.Trials, len(lineup), func(round, i int) error {
		if now := max(round, 0) * Steps / options.Trials; now != step {
			end()
			step, end = now, meter.Step(fmt.Sprintf("trials from %d of %d", max(round, 0)+1, options.Trials))
		}
		elapsed, err := link.trial(lineup[i])
		if err != nil {
			return fmt.Errorf("%s: %w", lineup[i].Name, err)
		}
		if round >= 0 {
			samples[i] = append(samples[i], stats.Microseconds(elapsed))
		}
		// An ECDSA signature's length varies by a byte or two, so keep the most.
		h := &results[i]
		h.ClientBytes, h.ServerBytes = max(h.ClientBytes, link.client.written), max(h.ServerBytes, link.server.written)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return summarise(lineup, samples, results, options), nil
}

func summarise(lineup []Contestant, samples [][]float64, results []record.Handshake, options Options) []record.Record {
	for i := range results {
		results[i].MedianUS = stats.Median(samples[i])
	}
	records := make([]record.Record, len(lineup))
	for i, c := range lineup {
		h := &results[i]
		base := slices.IndexFunc(lineup, func(other Contestant) bool { return other.Op == c.Op })
		h.Class, h.Software, h.KEM, h.Trials = c.Class, c.Software, c.KEM, len(samples[i])
		h.Baseline, h.Ratio = lineup[base].Name, h.MedianUS.Center/results[base].MedianUS.Center
		if i != base {
			sample := func(i int) *benchmath.Sample { return benchmath.NewSample(samples[i], &benchmath.DefaultThresholds) }
			h.PValue = new(benchmath.AssumeNothing.Compare(sample(base), sample(i)).P)
		}
		if half := find(lineup, c.Op, c.KEM); c.Class == record.Hybrid && half >= 0 {
			h.PenaltyUS = new(h.MedianUS.Center - results[half].MedianUS.Center)
		}
		if options.RoundTrip > 0 || options.MbitPerS > 0 {
			total := options.overNetwork(h)
			h.Network = &record.Network{
				RoundTripUS: stats.Microseconds(options.RoundTrip), BitsPerS: options.MbitPerS * 1e6,
				TotalUS: total, Ratio: total / options.overNetwork(&results[base]),
			}
		}
		records[i] = record.Record{
			Kind: record.KindHandshake, Status: record.OK, Scheme: c.Name, Op: c.Op, Verified: h.Trials, Handshake: h,
			Provenance: record.Provenance{Tools: map[string]string{"go": runtime.Version()}},
		}
	}
	return records
}

func (o Options) overNetwork(h *record.Handshake) float64 {
	total := h.MedianUS.Center + stats.Microseconds(o.RoundTrip)
	if o.MbitPerS > 0 {
		total += float64(8*(h.ClientBytes+h.ServerBytes)) / o.MbitPerS
	}
	return total
}

// WithCore returns a record for each exchange whose KEM a build has run: the measured handshake,
// with the golden model's time for the three operations replaced by the co-design's over the bus.
// The build's records are those of keygen, encaps and decaps; without a total in each there is none.
func WithCore(handshakes, build []record.Record) (records []record.Record) {
	var change float64
	for _, op := range build {
		if op.Codesign == nil || len(op.Codesign.Links) == 0 {
			return nil
		}
		change += op.Codesign.Over(record.LinkBus).TotalUS - op.Codesign.GoldenUS.Center
	}
	for _, measured := range handshakes {
		if h := *measured.Handshake; h.KEM == build[0].Scheme {
			h.CodesignUS = h.MedianUS.Center + change
			r := build[0]
			r.Kind, r.Scheme, r.Op, r.Verified, r.Handshake = measured.Kind, measured.Scheme, measured.Op, measured.Verified, &h
			r.Codesign, r.Cycles, r.Command = nil, record.Cycles{}, measured.Command
			records = append(records, r)
		}
	}
	return records
}
