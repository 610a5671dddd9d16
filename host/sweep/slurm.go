package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/pqbench/pqbench/host/progress"
	"github.com/pqbench/pqbench/host/record"
)

// Slurm measures points as the tasks of job arrays. The journal's folder must be shared with the
// nodes: a task's entry there is its result, and Slurm is only asked which tasks may still give one.
type Slurm struct {
	Program  string   // pqbench, which the nodes get a copy of
	Args     []string // further options of sbatch
	Throttle int      // the tasks of one array that may run at once; 0 for any number
	Log      io.Writer
}

const (
	// mostAttempts is how often a point is submitted whose task dies without a result.
	mostAttempts = 3
	// fileLag is how long a network file system may take to show what a finished task wrote.
	fileLag = 90 * time.Second
	// mostSilence is how long the controller may fail to answer.
	mostSilence = 5 * time.Minute
)

// A submission is what is known of an open point.
type submission struct {
	task     task // the zero task if it is not in the queue
	attempts int
	endedAt  time.Time
	endStep  func()
}

type slurmRun struct {
	Slurm
	folder  sharedFolder
	points  []Point
	open    map[int]*submission
	batches map[string]bool // all that hold a point of ours
	meter   *progress.Meter
	finish  func(int, []record.Record) error
}

// Execute implements Executor. When it gives up or ctx ends, it cancels its tasks.
func (s Slurm) Execute(ctx context.Context, points []Point, journal Journal, meter *progress.Meter, finish func(int, []record.Record) error) error {
	run := &slurmRun{
		Slurm: s, folder: sharedFolder{journal}, points: points, meter: meter, finish: finish,
		open: map[int]*submission{}, batches: map[string]bool{},
	}
	for i := range points {
		run.open[i] = &submission{}
	}
	err := run.follow(ctx)
	if err != nil {
		err = errors.Join(err, run.abandon(ctx))
	}
	return err
}

func (r *slurmRun) follow(ctx context.Context) error {
	limit, err := arrayLimit(ctx)
	if err != nil {
		return err
	}
	if err := r.adopt(ctx); err != nil {
		return err
	}
	start, heard := time.Now(), time.Now()
	for {
		// The queue is read before the journal, so that a task which ends in between is not lost.
		states, err := queue(ctx)
		if err == nil {
			heard = time.Now()
			if err := errors.Join(r.collect(states), r.submitWaiting(ctx, limit)); err != nil || len(r.open) == 0 {
				return err
			}
		} else if time.Since(heard) > mostSilence {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(max(time.Since(start)/20, 500*time.Millisecond), 30*time.Second)):
		}
	}
}

// adopt takes over the tasks that a killed sweep left in the queue.
func (r *slurmRun) adopt(ctx context.Context) error {
	states, err := queue(ctx)
	if err != nil {
		return err
	}
	indexOf := map[string]int{}
	for i, point := range r.points {
		indexOf[point.Key] = i
	}
	keys, adopted := map[string][]string{}, 0
	for t, state := range states {
		if _, read := keys[t.batch]; !read {
			keys[t.batch] = r.folder.keysOf(t.batch)
		}
		if hasEnded(state) || t.index >= len(keys[t.batch]) {
			continue
		}
		if i, ours := indexOf[keys[t.batch][t.index]]; ours {
			r.open[i].task, r.open[i].attempts, r.batches[t.batch] = t, 1, true
			adopted++
		}
	}
	if adopted > 0 {
		fmt.Fprintf(r.Log, "%d points are still in Slurm's queue\n", adopted)
	}
	return nil
}

func (r *slurmRun) collect(states map[task]string) error {
	for i, s := range r.open {
		point, state := r.points[i], states[s.task]
		var records []record.Record
		if entry, finished := r.folder.get(point.Key); finished {
			records = entry.Records
		} else if why := r.lose(s, state); why != "" {
			records = point.failure(why)
		}
		if s.endStep == nil && (records != nil || state == "RUNNING") {
			s.endStep = r.meter.Step(point.Label())
		}
		if records != nil {
			s.endStep()
			delete(r.open, i)
			r.folder.tidy(point)
			if err := r.finish(i, records); err != nil {
				return err
			}
		}
	}
	return nil
}

// lose deals with a task that has left no result: it waits, lets the point be submitted again, or
// says why it is given up. That does not enter the journal, since the cluster's limits may change.
func (r *slurmRun) lose(s *submission, state string) (why string) {
	if s.task == (task{}) || !hasEnded(state) {
		s.endedAt = time.Time{}
		return ""
	}
	if s.endedAt.IsZero() {
		s.endedAt = time.Now()
	}
	switch {
	case (state == "COMPLETED" || state == "") && time.Since(s.endedAt) < fileLag:
		return ""
	case state == "TIMEOUT" || state == "DEADLINE":
		return "too slow for Slurm's time limit: raise it with --sbatch=--time=HOURS:00:00"
	case state == "OUT_OF_MEMORY":
		return "too big for the task's memory: raise --memory"
	case state == "CANCELLED":
		return "its Slurm task was cancelled"
	case s.attempts >= mostAttempts:
		return fmt.Sprintf("its Slurm task ended %d times without a result: check that the nodes share the folder, and see %s",
			s.attempts, r.folder.logOf(s.task))
	}
	s.task = task{}
	return ""
}

// submitWaiting submits arrays of at most limit tasks. If Slurm refuses one while others are
// queued, as it does past a site's limit on jobs, it is offered again at the next round.
func (r *slurmRun) submitWaiting(ctx context.Context, limit int) error {
	waiting := slices.DeleteFunc(slices.Sorted(maps.Keys(r.open)), func(i int) bool { return r.open[i].task != task{} })
	queued := len(r.open) - len(waiting)
	for chunk := range slices.Chunk(waiting, max(1, limit)) {
		points := make([]Point, len(chunk))
		for n, i := range chunk {
			points[n] = r.points[i]
		}
		batch, script, err := r.folder.prepare(r.Program, points)
		if err != nil {
			return err
		}
		r.batches[batch] = true
		id, err := r.submit(ctx, batch, script, min(limit, len(chunk)))
		if err != nil && queued > 0 {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		fmt.Fprintf(r.Log, "submitted %d points as Slurm job %s\n", len(chunk), id)
		for n, i := range chunk {
			r.open[i].task = task{batch, n}
			r.open[i].attempts++
		}
		queued += len(chunk)
	}
	return nil
}

// abandon cancels the tasks, and keeps the results that are there.
func (r *slurmRun) abandon(ctx context.Context) error {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer stop()
	var errs []error
	for batch := range r.batches {
		errs = append(errs, cancel(ctx, batch))
	}
	for i := range r.open {
		if entry, finished := r.folder.get(r.points[i].Key); finished {
			errs = append(errs, r.finish(i, entry.Records))
		}
	}
	err := errors.Join(errs...)
	if err != nil {
		fmt.Fprintln(r.Log, "some tasks may still run; see squeue:", err)
	}
	return err
}
