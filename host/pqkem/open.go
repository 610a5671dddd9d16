package pqkem

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/codesign"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/toolchain"
)

// Open finds a scheme by name: "saber" runs in software, and "saber@CORE" on a simulated core,
// which is named as on the command line. The context bounds every later call. Close it after use.
func Open(ctx context.Context, name string) (*Scheme, error) {
	name, core, onCore := strings.Cut(name, "@")
	scheme, err := golden.SchemeByName(name)
	if err != nil {
		return nil, err
	}
	if !onCore {
		return Software(scheme), nil
	}
	jobs, err := job.Selection{Cores: []string{core}, Schemes: []string{name}}.Jobs(job.Job{Seed: measure.DefaultSeed})
	if err != nil {
		return nil, err
	}
	store, err := cache.Open()
	if err != nil {
		return nil, err
	}
	runner := job.Runner{Tools: toolchain.New(store), Cache: store}
	device, err := runner.Simulate(ctx, jobs[0])
	if err != nil {
		return nil, err
	}
	build := jobs[0].Build
	return OnDevice(ctx, measure.Subject{Device: device, Scheme: scheme, Encodings: build.Encodings}, build.Ops), nil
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
