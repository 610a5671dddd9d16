package pqkem

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/codesign"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/toolchain"
)

// Open finds a scheme by name: "saber" runs in software, "saber@CORE" on a simulated core, and
// "saber@TARGET" on a board, each named as on the command line. The context bounds every later
// call. Close the scheme after use.
func Open(ctx context.Context, name string) (*Scheme, error) {
	name, where, offloaded := strings.Cut(name, "@")
	scheme, err := golden.SchemeByName(name)
	if err != nil {
		return nil, err
	}
	if !offloaded {
		return Software(scheme), nil
	}
	store, err := cache.Open()
	if err != nil {
		return nil, err
	}
	open := simulate
	if board.IsTarget(where) {
		open = attach
	}
	device, build, err := open(ctx, store, where, scheme.Name)
	if err != nil {
		return nil, err
	}
	return OnDevice(ctx, measure.Subject{Device: device, Scheme: scheme, Encodings: build.Encodings}, build.Ops), nil
}

func simulate(ctx context.Context, store *cache.Cache, core, scheme string) (driver.Device, manifest.Build, error) {
	jobs, err := job.Selection{Cores: []string{core}, Schemes: []string{scheme}}.Jobs(job.Job{Seed: measure.DefaultSeed})
	if err != nil {
		return nil, manifest.Build{}, err
	}
	runner := job.Runner{Tools: toolchain.New(store), Cache: store}
	device, err := runner.Simulate(ctx, jobs[0])
	return device, jobs[0].Build, err
}

func attach(ctx context.Context, store *cache.Cache, target, scheme string) (driver.Device, manifest.Build, error) {
	a, err := board.Attach(ctx, store, target, board.Claim{})
	if err == nil && a.Build.Scheme != scheme {
		err = errors.Join(fmt.Errorf("the board's core is built for %s, not %s", a.Build.Scheme, scheme), a.Device.Close())
	}
	return a.Device, a.Build, err
}

// OnDevice runs a scheme on any open device whose core offers the named operations. The scheme
// takes the device over: it resets it before the first call and after a failure, and closes it.
func OnDevice(ctx context.Context, subject measure.Subject, ops []string) *Scheme {
	var (
		mu            sync.Mutex
		ready, closed bool
	)
	s, core := Software(subject.Scheme), codesign.New(ctx, subject, ops)
	s.engine = func(op *golden.Op, operands [][]byte) ([][]byte, error) {
		mu.Lock()
		defer mu.Unlock()
		if closed {
			return nil, errors.New("the scheme's device is closed")
		}
		if !ready {
			if err := subject.Device.Reset(ctx); err != nil {
				return nil, err
			}
		}
		results, err := core.Run(op, operands)
		ready = err == nil
		return results, err
	}
	s.close = sync.OnceValue(func() error {
		mu.Lock()
		defer mu.Unlock()
		closed = true
		return subject.Device.Close()
	})
	return s
}
