// Package verilate compiles designs into simulation models, through the cache.
package verilate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/hw"
)

// Options vary a build.
type Options struct {
	Waveform bool // the model can write a VCD file
}

// Core compiles a design that keeps the core contract, with the harness.
func Core(ctx context.Context, tools *toolchain.Toolchain, store *cache.Cache, d design.Design, options Options) (sim.Model, error) {
	harness, err := hw.FS.ReadFile("sim/harness.cpp")
	if err != nil {
		return sim.Model{}, err
	}
	return Program(ctx, tools, store, d, options, harness, contractWidth)
}

// Program compiles a design, as the class Vcore, with the given C++ main program. Before the
// slow compilation, width may refuse the design's ports; its result becomes the model's width.
func Program(ctx context.Context, tools *toolchain.Toolchain, store *cache.Cache, d design.Design, options Options, main []byte, width func([]Port) (int, error)) (sim.Model, error) {
	b := builder{tools: tools, store: store, support: []design.File{{Name: "main.cpp", Content: main}}}
	for _, name := range []string{"model.mk", "hooks.cpp"} {
		content, err := hw.FS.ReadFile("sim/" + name)
		if err != nil {
			return sim.Model{}, err
		}
		b.support = append(b.support, design.File{Name: name, Content: content})
	}
	var err error
	if b.version, err = tools.Version(ctx, "verilator"); err != nil {
		return sim.Model{}, err
	}
	args := arguments(d, options)
	var model sim.Model
	readWidth := func(dir string) error {
		ports, err := readPorts(filepath.Join(dir, header))
		if err == nil {
			model.Width, err = width(ports)
		}
		return err
	}
	dir, err := store.Dir(ctx, "model", cache.Key(b.version, tools.Pinned(), args, optimisation, b.support, d), func(entry string) error {
		return b.build(ctx, entry, d, args, readWidth)
	})
	if err != nil {
		return sim.Model{}, err
	}
	model.Program = filepath.Join(dir, program)
	if len(d.Data) > 0 {
		model.DataDir = filepath.Join(dir, dataDir)
	}
	return model, readWidth(dir)
}

const (
	program      = "model"
	header       = "Vcore.h"
	dataDir      = "data"
	objectDir    = "pqbench_obj"
	optimisation = "OPT_FAST=-O1"
)

func arguments(d design.Design, options Options) []string {
	args := []string{
		"--cc", "--prefix", "Vcore", "--Mdir", objectDir, "-O3",
		"--x-initial", "unique", "--x-assign", "unique", "--output-split-cfuncs", "500",
	}
	if options.Waveform {
		args = append(args, "--trace")
	}
	return append(args, readArguments(d)...)
}

type builder struct {
	tools   *toolchain.Toolchain
	store   *cache.Cache
	version string
	support []design.File // the main program first
}

// build works in a temporary folder, since make refuses a path with a space, as the cache's may be.
func (b builder) build(ctx context.Context, entry string, d design.Design, args []string, checkPorts func(dir string) error) error {
	work, err := os.MkdirTemp("", "pqbench-build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	objects := filepath.Join(work, objectDir)
	if err := errors.Join(d.Stage(work), design.WriteFiles(objects, b.support)); err != nil {
		return err
	}
	if _, err := run(ctx, b.tools, work, args); err != nil {
		return err
	}
	if err := checkPorts(objects); err != nil {
		return err
	}
	if err := b.linkRuntime(ctx, objects); err != nil {
		return err
	}
	if _, err := b.tools.Run(ctx, objects, "make", "-f", "model.mk", "-j2", optimisation, program); err != nil {
		return err
	}
	return errors.Join(keep(objects, entry, program), keep(objects, entry, header), design.WriteFiles(filepath.Join(entry, dataDir), d.Data))
}

// runtimeNeeds finds the library's parts and switches in the list of a model's classes.
var runtimeNeeds = regexp.MustCompile(`(?m)\bverilated\w* \\|^VM_(TRACE|TIMING|COVERAGE)\w* = 1`)

func (b builder) linkRuntime(ctx context.Context, objects string) error {
	const library, prelude = "runtime.a", "prelude.h.gch"
	classes, err := os.ReadFile(filepath.Join(objects, "Vcore_classes.mk"))
	if err != nil {
		return err
	}
	shared := []string{library}
	// Waveforms are too rare to repay a precompiled header.
	if !bytes.Contains(classes, []byte("VM_TRACE = 1")) {
		shared = append(shared, prelude)
	}
	key := cache.Key(b.version, b.tools.Pinned(), optimisation, runtimeNeeds.FindAll(classes, -1), b.support[1:])
	dir, err := b.store.Dir(ctx, "runtime", key, func(entry string) error {
		_, err := b.tools.Run(ctx, objects, "make", append([]string{"-f", "model.mk", "-j2", optimisation}, shared...)...)
		for _, name := range shared {
			err = cmp.Or(err, keep(objects, entry, name), os.Remove(filepath.Join(objects, name)))
		}
		return err
	})
	if err != nil {
		return err
	}
	// Where the entry has no precompiled header, the compiler passes over the dangling link.
	return errors.Join(
		os.Symlink(filepath.Join(dir, library), filepath.Join(objects, "shared_"+library)),
		os.Symlink(filepath.Join(dir, prelude), filepath.Join(objects, prelude)),
	)
}

// keep copies a file, since the cache may lie on another file system.
func keep(from, to, name string) error {
	content, err := os.ReadFile(filepath.Join(from, name))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, name), content, 0o755)
}
