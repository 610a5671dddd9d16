package sweep

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pqbench/pqbench/host/progress"
	"github.com/pqbench/pqbench/host/record"
)

// An Executor measures points, and calls finish with the records of each as it ends.
type Executor interface {
	Execute(ctx context.Context, points []Point, journal Journal, meter *progress.Meter, finish func(index int, records []record.Record) error) error
}

// A Sweep saves records in a folder, and keeps its journal in a hidden folder inside.
type Sweep struct {
	Out         string
	RetryFailed bool
	Executor    Executor
	Log         io.Writer
}

// Run measures the points that are not finished yet. It returns the records of all finished points
// in the points' order, also along with an error.
func (s Sweep) Run(ctx context.Context, points []Point) ([]record.Record, error) {
	dir, err := filepath.Abs(filepath.Join(s.Out, ".sweep"))
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: choose another folder with --out", err)
	}
	journal := Journal{dir}
	records, err := s.resume(journal, points)
	if err != nil {
		return nil, err
	}
	var open []Point
	var places []int
	for i, point := range points {
		if records[i] == nil {
			open, places = append(open, point), append(places, i)
		}
	}
	if len(open) > 0 {
		meter := progress.New(s.Log, len(open))
		defer meter.Close()
		err = s.Executor.Execute(ctx, open, journal, meter, func(i int, finished []record.Record) error {
			records[places[i]] = finished
			return s.save(finished)
		})
	}
	return slices.Concat(records...), err
}

// resume gives the records of the points that had finished. It saves them again, as a kill may have
// come between the journal and the folder of records.
func (s Sweep) resume(journal Journal, points []Point) ([][]record.Record, error) {
	records := make([][]record.Record, len(points))
	finished, failed := 0, 0
	for i, point := range points {
		entry, found := journal.get(point.Key)
		if !found {
			continue
		}
		if s.RetryFailed && entry.failed() || entry.TimedOutAfter > 0 && point.Timeout > entry.TimedOutAfter {
			if err := journal.forget(point.Key); err != nil {
				return nil, err
			}
			continue
		}
		if err := s.save(entry.Records); err != nil {
			return nil, err
		}
		records[i] = entry.Records
		finished++
		if entry.failed() {
			failed++
		}
	}
	if finished > 0 {
		fmt.Fprintf(s.Log, "%d of %d points had finished before\n", finished, len(points))
	}
	if failed > 0 {
		fmt.Fprintf(s.Log, "%d of those had failed; --retry-failed runs them again\n", failed)
	}
	return records, nil
}

func (s Sweep) save(records []record.Record) error {
	var err error
	for _, r := range records {
		err = cmp.Or(err, record.Save(s.Out, r))
	}
	return err
}

// Local measures points on this machine.
type Local struct {
	Run     RunFunc
	Workers int
}

// Execute implements Executor.
func (l Local) Execute(ctx context.Context, points []Point, journal Journal, meter *progress.Meter, finish func(int, []record.Record) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(l.Workers)
	for i, point := range points {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			defer meter.Step(point.Label())()
			records, err := point.Measure(running, l.Run, journal)
			if err != nil {
				return err
			}
			return finish(i, records)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
