// Package yosys reads a design into Yosys, the same way for every flow, and runs commands on it.
package yosys

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain"
)

// Log is the file in which Process leaves all that Yosys printed.
const Log = "pqbench_yosys.log"

// A Runner runs Yosys, and keeps what it writes in the cache. Entries are keyed by files, script
// and version of Yosys alone, so they outlive a new build of pqbench.
type Runner struct {
	Tools *toolchain.Toolchain
	Cache *cache.Cache
}

// Process elaborates d and runs commands on it, and returns the folder that they wrote into.
// If d names a Part, that is the top module that they see, under the name d.Top.
// The design's own files lie there too, so the names of outputs begin with "pqbench_".
// If d names a vendor's primitives, library is the file of Yosys that declares them.
func (r Runner) Process(ctx context.Context, d design.Design, library string, commands ...string) (string, error) {
	if err := checkNames(d); err != nil {
		return "", err
	}
	version, err := r.Tools.Version(ctx, "yosys")
	if err != nil {
		return "", err
	}
	plain := plainReaders(d)
	key := cache.Key(version, d, plain, slangReader(d, nil), library, commands)
	return r.Cache.Dir(ctx, "yosys", key, func(dir string) error {
		if err := d.Stage(dir); err != nil {
			return err
		}
		var firstErr error
		for _, read := range plain {
			output, err := r.run(ctx, dir, d, read, commands)
			if !errors.As(err, new(*toolchain.Failure)) || bytes.Contains(output, []byte("\n"+elaborated+"\n")) {
				return err
			}
			firstErr = cmp.Or(firstErr, err)
		}
		return r.retryWithSlang(ctx, dir, d, library, commands, firstErr)
	})
}

func (r Runner) retryWithSlang(
	ctx context.Context, dir string, d design.Design, library string, commands []string, plainErr error,
) error {
	help, err := r.Tools.Run(ctx, dir, "yosys", "-Q", "-p", "help")
	if err != nil {
		return err
	}
	if !bytes.Contains(help, []byte("read_slang")) {
		return fmt.Errorf("%w\nthis Yosys reads only a part of SystemVerilog; "+
			"for all of it, install micromamba and run `pqbench setup`", plainErr)
	}
	primitives, err := r.Primitives(ctx, d, library)
	if err != nil {
		return err
	}
	if _, err := r.run(ctx, dir, d, slangReader(d, primitives), commands); err != nil {
		return fmt.Errorf("with read_slang, %w\nwith read_verilog, %w", err, plainErr)
	}
	return nil
}

// elaborated is logged between a reader's commands and the caller's.
const elaborated = "pqbench: elaborated"

func (r Runner) run(ctx context.Context, dir string, d design.Design, read reader, commands []string) ([]byte, error) {
	if err := design.WriteFiles(dir, read.Files); err != nil {
		return nil, err
	}
	script := append(slices.Clip(read.Commands), "log "+elaborated)
	if d.Part != "" {
		listing, err := r.Script(ctx, dir, append(script, "ls")...)
		if err != nil {
			return listing, err
		}
		module := elaboratedName(d.Part).FindSubmatch(listing[bytes.Index(listing, []byte(elaborated)):])
		if module == nil {
			return listing, fmt.Errorf("%s has no instance of a module %s: correct the kernel's name", d.Top, d.Part)
		}
		script = append(script, "hierarchy -top "+string(module[1]), "rename -top "+d.Top)
	}
	return r.Script(ctx, dir, append(script, commands...)...)
}

// elaboratedName finds a module in the output of ls, where each reader decorates its name.
func elaboratedName(module string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^  ((?:\$paramod(?:\$\w+)?\\)?` + regexp.QuoteMeta(module) + `(?:[\\$]\S*)?)$`)
}

// Script runs commands in dir, uncached, and returns what they printed, which it also keeps as Log.
func (r Runner) Script(ctx context.Context, dir string, commands ...string) ([]byte, error) {
	const script = "pqbench.ys"
	if err := os.WriteFile(filepath.Join(dir, script), []byte(strings.Join(commands, "\n")+"\n"), 0o644); err != nil {
		return nil, err
	}
	// Not -q, under which read_slang hides its errors.
	output, err := r.Tools.Run(ctx, dir, "yosys", "-Q", "-s", script)
	if err != nil {
		return output, err
	}
	return output, os.WriteFile(filepath.Join(dir, Log), output, 0o644)
}

// Shipped returns a file that comes with Yosys, such as "+/xilinx/cells_sim.v".
func (r Runner) Shipped(ctx context.Context, path string) ([]byte, error) {
	version, err := r.Tools.Version(ctx, "yosys")
	if err != nil {
		return nil, err
	}
	dir, err := r.Cache.Dir(ctx, "yosys", cache.Key(version, path), func(dir string) error {
		_, err := r.Script(ctx, dir, "write_file copy "+path)
		return err
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "copy"))
}
