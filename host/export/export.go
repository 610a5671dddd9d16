// Package export writes a job as a folder that any SystemVerilog simulator can run: the core's
// files, its vectors for $readmemh, and a self-checking testbench.
package export

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/yosys"
	"github.com/pqbench/pqbench/vectors"
)

// The files of an export, beside the core's own.
const (
	Testbench    = "pqbench_tb.sv"
	FileList     = "pqbench_files.f"
	RequestFile  = "pqbench_requests.hex"
	ResponseFile = "pqbench_responses.hex"
)

var (
	//go:embed testbench.sv.tmpl
	testbenchText     string
	testbenchTemplate = template.Must(template.New(Testbench).Parse(testbenchText))
)

// A testbench is what its template is filled with.
type testbench struct {
	design.Design
	Scheme, RequestFile, ResponseFile     string
	Width, Q, ResetCycles, TimeoutCycles  int
	Requests, RequestBeats, ResponseBeats int
}

// Write exports a job whose core has beats of width bits, and tells how many requests it holds.
// The folder must be new, empty or an earlier export. Without corners, all vectors are random.
func Write(dir string, j job.Job, width int, corners bool) (requests int, err error) {
	scheme, err := golden.SchemeByName(j.Build.Scheme)
	if err != nil {
		return 0, err
	}
	d := yosys.WithDefinesFile(j.Build.Sim)
	if err := claim(dir, d); err != nil {
		return 0, err
	}
	bench := testbench{
		Design: d, Scheme: scheme.Name, RequestFile: RequestFile, ResponseFile: ResponseFile,
		Width: width, Q: scheme.Q, ResetCycles: driver.ResetCycles, TimeoutCycles: j.Conditions().TimeoutCycles,
	}
	in, out := createBeats(filepath.Join(dir, RequestFile), width), createBeats(filepath.Join(dir, ResponseFile), width)
	for v := range stimulus(scheme, j, corners) {
		encoding := j.Build.Encodings[v.Op.Name]
		title := fmt.Sprintf("%d: %s on %s", bench.Requests, v.Op.Name, v.Label)
		in.packet(title, v.Op.Code, 0, encoding.Apply(scheme, v).Operands)
		if v.Refused {
			out.packet(title, statusRefused, 0, [][]byte{{0}})
		} else {
			out.packet(title, 0, leeway(encoding.Output), encoding.Results(scheme, v.Op, v.Want))
		}
		bench.Requests++
	}
	bench.RequestBeats, bench.ResponseBeats = in.beats, out.beats

	var text bytes.Buffer
	if err := errors.Join(in.close(), out.close(), testbenchTemplate.Execute(&text, bench)); err != nil {
		return 0, err
	}
	return bench.Requests, os.WriteFile(filepath.Join(dir, Testbench), text.Bytes(), 0o644)
}

// claim writes the core's files and their list, which marks the folder as an export.
func claim(dir string, d design.Design) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	if len(entries) > 0 && (!holds(FileList) || holds(manifest.FileName)) {
		return fmt.Errorf("%s holds files that are no export: name another folder with --out", dir)
	}
	// The testbench comes first, so that its time scale serves the files that have none.
	list := strings.Join(append([]string{Testbench}, d.SourceNames()...), "\n") + "\n"
	return errors.Join(design.WriteFiles(dir, []design.File{{Name: FileList, Content: []byte(list)}}), d.Stage(dir))
}

func stimulus(scheme *golden.Scheme, j job.Job, corners bool) iter.Seq[vectors.Vector] {
	return func(yield func(vectors.Vector) bool) {
		for _, op := range scheme.Ops {
			if !slices.Contains(j.Ops, op.Name) {
				continue
			}
			parts := []iter.Seq[vectors.Vector]{measure.RandomVectors(scheme, op, j.Seed, 0, j.Vectors)}
			if corners {
				parts = append(parts, slices.Values(vectors.Corners(scheme, op)))
			}
			for _, part := range parts {
				for v := range part {
					if !yield(v) {
						return
					}
				}
			}
		}
	}
}
