package sweep

import (
	"context"
	"os"
	"time"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain"
)

// Points prepares jobs for a sweep, and refuses a flow that is not known. Jobs that would give the
// same records become one point.
func Points(ctx context.Context, jobs []job.Job, timeout time.Duration, tools *toolchain.Toolchain, store *cache.Cache) ([]Point, error) {
	self, err := cache.Self()
	if err != nil {
		return nil, err
	}
	// A tool that is missing has no version, so installing it makes its failures run again.
	versions := map[string]string{}
	for _, tool := range toolchain.Tools {
		if !tool.Aside {
			versions[tool.Name], _ = tools.Version(ctx, tool.Name)
		}
	}
	type setUp struct {
		target record.Synthesis
		key    string
	}
	flows, seen, files := map[flow.Options]setUp{}, map[string]bool{}, digests{}
	var points []Point
	for _, j := range jobs {
		if _, known := flows[j.Flow]; !known && j.Flow.Name != job.NoFlow {
			synthesiser, err := flow.New(j.Flow, tools, store)
			if err != nil {
				return nil, err
			}
			library, _ := os.ReadFile(j.Flow.Liberty) // the one input that a job names by its path
			flows[j.Flow] = setUp{synthesiser.Target(), cache.Key(library)}
		}
		f := flows[j.Flow]
		// The files are many, and alike for most points, so they enter the key by their digests.
		outline := j
		outline.Build.Sim, outline.Build.Synth = files.outline(j.Build.Sim), files.outline(j.Build.Synth)
		point := Point{Job: j, Target: f.target, Timeout: timeout, Key: cache.Key(self, versions, outline, f.key)}
		if !seen[point.Key] {
			seen[point.Key], points = true, append(points, point)
		}
	}
	return points, ctx.Err()
}

// digests knows lists of files by their first elements, since the builds of a core share theirs.
type digests map[*design.File]string

// outline puts one digest in the place of a design's files.
func (known digests) outline(d design.Design) design.Design {
	first := &d.Sources[0]
	if known[first] == "" {
		known[first] = cache.Key(d.Sources, d.Data)
	}
	d.Sources, d.Data = []design.File{{Name: known[first]}}, nil
	return d
}
