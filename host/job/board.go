package job

import (
	"context"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/record"
)

// RunOn measures a job on a board, which is never cached, and joins each record to the area and
// clock of the board's build. It saves each record as it finishes.
func (r *Runner) RunOn(ctx context.Context, device driver.Device, j Job, synthesis record.Synthesis, save func(record.Record) error) ([]record.Record, error) {
	var records []record.Record
	for _, op := range j.Ops {
		if err := device.Reset(ctx); err != nil {
			return records, err // the link is down, which says nothing of the other operations
		}
		end := r.Progress.Step("measuring " + j.Label() + " " + op)
		retriesBefore := device.Info().Board.Retries
		result, err := j.measure(ctx, device, op)
		end()
		if ctx.Err() != nil {
			return records, ctx.Err()
		}
		info := device.Info()
		rec := j.measured(op, result, err)
		rec.Target, rec.Board, rec.SimulatedBoard = info.Link, info.Board.Name, info.Board.Simulated
		rec.Link = record.Link{
			RunningMHz: float64(info.Board.ClockHz) / 1e6, HostOpsPerS: result.HostOpsPerS,
			Retries: new(info.Board.Retries - retriesBefore),
		}
		rec.Synthesis, rec.Command = synthesis, j.Command("run", op)
		rec.Derive()
		records = append(records, rec)
		if err := save(rec); err != nil {
			return records, err
		}
	}
	return records, nil
}
