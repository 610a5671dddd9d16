package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func TestParseAxis(t *testing.T) {
	axis, err := ParseAxis("Lanes = 4, -1..1,8'hff,4,fast")
	if want := []design.Value{"4", "-1", "0", "1", "8'hff", `"fast"`}; err != nil || axis.Name != "Lanes" || !slices.Equal(axis.Values, want) {
		t.Errorf("got %v, %v", axis, err)
	}
	for text, want := range map[string]string{
		"Lanes": "lacks", "=4": "lacks", "Lanes=4,,8": "lacks", "Lanes=8..4": "lower end first", "Lanes=1..999999999": "at most",
	} {
		if _, err := ParseAxis(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParseAxis(f *testing.F) {
	f.Add(`Lanes=1..4,8'hff,"x"`)
	f.Fuzz(func(t *testing.T, text string) {
		axis, err := ParseAxis(text)
		distinct := slices.Compact(slices.Sorted(slices.Values(axis.Values)))
		if err == nil && (axis.Name == "" || len(distinct) == 0 || len(distinct) != len(axis.Values)) {
			t.Errorf("accepted %v", axis)
		}
	})
}

func TestSlurmOutputs(t *testing.T) {
	for config, want := range map[string]int{
		"MaxArraySize            = 4\n": 4, "MaxArraySize = 0": 0, "MaxArraySize = 4000001": 1001,
		"MaxArraySize = 900\nSchedulerParameters = bf_interval=2,max_array_tasks=50": 50,
	} {
		if got := parseArrayLimit(config); got != want {
			t.Errorf("%q allows %d, want %d", config, got, want)
		}
	}
	got := parseQueue("pqbench-AB2 0 RUNNING\npqbench-AB2 11 OUT_OF_MEMORY\nmy other job 3 PENDING\npqbench-C N/A PENDING\n")
	want := map[task]string{{"pqbench-AB2", 0}: "RUNNING", {"pqbench-AB2", 11}: "OUT_OF_MEMORY", {"pqbench-C", 0}: "PENDING"}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestWorkersFitInMemory(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	meminfo := file("MemTotal: 99999999 kB\nMemAvailable:   20971520 kB\n")
	for want, root := range map[int]fstest.MapFS{
		64: {},
		10: {"proc/meminfo": meminfo, "sys/fs/cgroup/memory.max": file("max\n")},
		3: {
			"proc/meminfo": meminfo, "proc/self/cgroup": file("0::/user/session\n"),
			"sys/fs/cgroup/user/memory.max": file("7516192768\n"),
		},
		1: {"sys/fs/cgroup/memory.max": file("1000")},
	} {
		if got := Workers(root, 64, 2); got != want {
			t.Errorf("got %d workers, want %d", got, want)
		}
	}
}

// A bench stands in for the tools. Its point Lanes=3 is illegal, and Lanes=5 takes two hours to
// synthesise. It counts the runs that came to an end.
type bench struct {
	mu       sync.Mutex
	finished map[design.Value]int
}

func (b *bench) run(ctx context.Context, j job.Job) ([]record.Record, error) {
	lanes, takes := j.Overrides["Lanes"], time.Minute
	r := record.Record{Kind: record.KindCore, Status: record.OK, Core: j.Build.Core, Params: j.Build.Params, Scheme: j.Build.Scheme, Op: "mul"}
	r.LatencyCycles = 100
	switch {
	case j.Flow.Name == job.NoFlow:
		return []record.Record{r}, nil
	case lanes == "3":
		r.Status = record.Error
	case lanes == "5":
		takes = 2 * time.Hour
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(takes):
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.finished[lanes]++
	r.Flow = "xc7"
	return []record.Record{r}, nil
}

func TestSweepResumesAndRepeatsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{finished: map[design.Value]int{}}
		s := Sweep{Out: t.TempDir(), Executor: Local{Run: b.run, Workers: 2}, Log: io.Discard}
		points := make([]Point, 6)
		for i := range points {
			params := design.Params{"Lanes": design.Value(fmt.Sprint(i + 1))}
			points[i] = Point{Key: fmt.Sprint(i + 1), Timeout: time.Hour, Target: record.Synthesis{Flow: "xc7"}}
			points[i].Job.Overrides, points[i].Job.Build.Params = params, params
		}
		sweep := func(ctx context.Context, wantRecords int, wantRuns string) []record.Record {
			t.Helper()
			records, err := s.Run(ctx, points)
			saved, _, _ := record.Load(s.Out)
			if !errors.Is(err, ctx.Err()) || len(records) != wantRecords || len(saved) != wantRecords || fmt.Sprint(b.finished) != wantRuns {
				t.Fatalf("%d records, %d saved, runs %v, error %v", len(records), len(saved), b.finished, err)
			}
			return records
		}

		interrupted, cancel := context.WithTimeout(t.Context(), 150*time.Second)
		defer cancel()
		sweep(interrupted, 4, "map[1:1 2:1 3:1 4:1]")

		slow := sweep(t.Context(), 6, "map[1:1 2:1 3:1 4:1 6:1]")[4]
		if slow.LatencyCycles != 100 || !strings.Contains(slow.FlowError, "too slow") {
			t.Errorf("the slow point gave %+v", slow)
		}
		start := time.Now()
		if sweep(t.Context(), 6, "map[1:1 2:1 3:1 4:1 6:1]"); time.Since(start) > 0 {
			t.Error("a finished sweep ran something")
		}

		// An entry that a kill cut short, a longer time limit and a retry each run just their point.
		if err := os.Truncate(Journal{s.Out + "/.sweep"}.path("1"), 20); err != nil {
			t.Fatal(err)
		}
		sweep(t.Context(), 6, "map[1:2 2:1 3:1 4:1 6:1]")
		points[4].Timeout = 3 * time.Hour
		sweep(t.Context(), 6, "map[1:2 2:1 3:1 4:1 5:1 6:1]")
		s.RetryFailed = true
		sweep(t.Context(), 6, "map[1:2 2:1 3:2 4:1 5:1 6:1]")
	})
}

// BenchmarkFinishedSweep plans 1,000 points of a built-in core, and finds them all finished.
func BenchmarkFinishedSweep(b *testing.B) {
	tools, store := toolchaintest.Require(b)
	axis, _ := ParseAxis("Lanes=1..1000")
	space := Space{job.Selection{Cores: []string{"kyber_ntt"}, Schemes: []string{"ml-kem-768"}, Ops: []string{"mul"}}, []Axis{axis}, []flow.Options{{}}}
	instant := func(_ context.Context, j job.Job) ([]record.Record, error) {
		return []record.Record{{Kind: record.KindCore, Status: record.OK, Params: j.Build.Params}}, nil
	}
	s := Sweep{Out: b.TempDir(), Executor: Local{Run: instant, Workers: 2}, Log: io.Discard}
	once := func() {
		jobs, jobsErr := space.Jobs(job.Job{})
		points, pointsErr := Points(b.Context(), jobs, time.Hour, tools, store)
		records, err := s.Run(b.Context(), points)
		if err := errors.Join(jobsErr, pointsErr, err); err != nil || len(records) != 1000 {
			b.Fatal(len(records), err)
		}
	}
	once()
	for b.Loop() {
		once()
	}
}
