package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

var fatalSignals = []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGTERM}

// A session is a command with all that it starts.
type session struct {
	t      testing.TB
	cmd    *exec.Cmd
	output strings.Builder
	ended  chan struct{}
}

func (d *desk) start(line string) *session {
	d.t.Helper()
	s := &session{t: d.t, cmd: d.command("exec " + line), ended: make(chan struct{})}
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	s.cmd.Stdout, s.cmd.Stderr = &s.output, &s.output
	noError(d.t, s.cmd.Start())
	go func() {
		_ = s.cmd.Wait()
		close(s.ended)
	}()
	return s
}

func (s *session) wait() outcome {
	<-s.ended
	return outcome{status: s.cmd.ProcessState.ExitCode(), stdout: s.output.String()}
}

// living gives the names of the session's processes, by their ids.
func (s *session) living() map[int]string {
	found := map[int]string{}
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path)
		var id, parent, group, leader int
		var name, state string
		_, err := fmt.Sscan(string(stat), &id, &name, &state, &parent, &group, &leader)
		if err == nil && leader == s.cmd.Process.Pid && state != "Z" {
			found[id] = name
		}
	}
	return found
}

func eventually(condition func() bool) bool {
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// kill signals pqbench alone, and expects all that it started to end with it.
func (s *session) kill(signal syscall.Signal) outcome {
	s.t.Helper()
	_ = s.cmd.Process.Signal(signal)
	if !eventually(func() bool { return len(s.living()) == 0 }) {
		left := s.living()
		for id := range left {
			_ = syscall.Kill(id, syscall.SIGKILL)
		}
		s.t.Errorf("left behind after %q: %v", signal, left)
	}
	return s.wait()
}

// withSlowVerilator gives a desk whose Verilator starts a process that never ends.
func withSlowVerilator(t *testing.T) *desk {
	d := newDesk(t)
	d.setenv("PQBENCH_CACHE", t.TempDir())
	d.setenv("TMPDIR", t.TempDir())
	script := fmt.Sprintf("#!/bin/sh\n[ $1 = --version ] && exec echo 5.020\nsleep 600 &\ntouch %q\nwait\n", d.path("started"))
	noError(t, os.WriteFile(filepath.Join(d.bin, "verilator"), []byte(script), 0o755))
	return d
}

func (d *desk) await(name string) {
	d.t.Helper()
	if !eventually(func() bool { return os.Remove(d.path(name)) == nil }) {
		d.t.Fatalf("%s never came", name)
	}
}

func TestWhatAToolStartsEndsWithPqbench(t *testing.T) {
	d := withSlowVerilator(t)
	for _, signal := range append(fatalSignals, syscall.SIGHUP, syscall.SIGQUIT) {
		s := d.start("env --default-signal pqbench run saber_mul --scheme saber --flow none")
		d.await("started")
		s.kill(signal)
	}
}

func TestNohupIsHeeded(t *testing.T) {
	d := withSlowVerilator(t)
	s := d.start("nohup pqbench run saber_mul --scheme saber --flow none")
	d.await("started")
	noError(t, s.cmd.Process.Signal(syscall.SIGHUP))
	select {
	case <-s.ended:
		t.Error("a hang-up ended it")
	case <-time.After(300 * time.Millisecond):
	}
	s.kill(syscall.SIGINT).expect(t, exitFailure, "interrupted")
}

// killUntilDone kills a command ever later, from a cold cache, until it gets to its end. The records
// in the folder out may only grow meanwhile. It also lists what a signal that can be caught left in TMPDIR.
func (d *desk) killUntilDone(line string, growth float64) (_ outcome, litter []os.DirEntry) {
	t, temp := d.t, d.t.TempDir()
	d.coldCache()
	noError(t, os.MkdirAll(d.path("out"), 0o755))
	random := rand.New(rand.NewPCG(1, 2))
	var kept []string
	for round, window := 0, 0.1; ; round, window = round+1, window*growth {
		signal, scratch := fatalSignals[round%len(fatalSignals)], filepath.Join(temp, fmt.Sprint(round))
		noError(t, os.Mkdir(scratch, 0o755))
		d.setenv("TMPDIR", scratch)
		s := d.start(line)
		select {
		case <-s.ended:
			t.Logf("%s: done after %d kills", line, round)
			return s.wait(), litter
		case <-time.After(time.Duration((0.5 + random.Float64()) * window * float64(time.Second))):
		}
		if o := s.kill(signal); o.status == exitVerdict {
			t.Fatalf("%q gave a verdict:\n%s", signal, o.stdout)
		}
		if left, _ := os.ReadDir(scratch); signal != syscall.SIGKILL {
			litter = append(litter, left...)
		}
		records, damaged, err := record.Load(d.path("out"))
		var now []string
		for _, r := range records {
			if now = append(now, r.Identity()); r.Status != record.OK || r.FlowError != "" {
				t.Errorf("%q was saved as a failure: %+v", signal, r)
			}
		}
		if err != nil || damaged != nil || slices.ContainsFunc(kept, func(id string) bool { return !slices.Contains(now, id) }) {
			t.Fatalf("after %q: %v, %v; had %q, have %q", signal, err, damaged, kept, now)
		}
		kept = now
	}
}

func TestASweepThatIsKilledAgainAndAgainEndsAsACalmOne(t *testing.T) {
	const sweep = "pqbench sweep ./faulty --param Fault=none,chatty --flow none --out "
	d := newDesk(t)
	d.copyIn(faultyCore, "faulty")
	d.sh(sweep+"calm").expect(t, 0)
	last, _ := d.killUntilDone(sweep+"out", 1.5)
	last.expect(t, 0)
	d.sh("diff -r -x '.*' calm out").expect(t, 0)
}

func TestTwoAtOnceShareACacheAndAFolder(t *testing.T) {
	d := newDesk(t)
	models := filepath.Join(d.coldCache(), "model")
	d.copyIn(faultyCore, "faulty")
	const line = "pqbench run ./faulty --flow none --out out --format json"
	first, second := d.start(line+" 2>first.log"), d.start(line+" 2>second.log")
	second.wait().expect(t, 0, first.wait().expect(t, 0, `"status": "ok"`).stdout)
	if built, _ := filepath.Glob(filepath.Join(models, "*", "model")); len(built) != 1 || len(savedRecords(t, d.path("out"))) != 1 {
		t.Errorf("models %v, records %v", built, savedRecords(t, d.path("out")))
	}
}

// Each script has mounts of its own, which end with it.
func TestAFullOrReadOnlyDiskLosesNoRecord(t *testing.T) {
	_, shared := toolchaintest.Require(t, "verilator", "unshare")
	const run = "pqbench run ./faulty --flow none --out out"
	const readOnly = `mount --bind -o ro "$PQBENCH_CACHE" "$PQBENCH_CACHE"; `
	d := newDesk(t)
	d.copyIn(faultyCore, "faulty")
	d.setenv("PQBENCH_CACHE", shared.Root)
	d.sh(run+"; cp -r out good; mkdir small").expect(t, 0)
	inMounts := func(script string) outcome {
		putText(t, d.path("script"), script)
		return d.sh("unshare -rm sh -e script")
	}
	if o := inMounts(readOnly + "mount -t tmpfs none small"); o.status != 0 {
		t.Skip("this user cannot mount: ", o.stderr)
	}
	inMounts(readOnly+run).expect(t, 0, "391")

	d.coldCache()
	const small = "mount -t tmpfs -o size=64k none small; "
	for _, c := range []struct{ script, phrase string }{
		{readOnly + run, "read-only file system"},
		{readOnly + strings.Replace(run, "run", "sweep", 1), "read-only file system"},
		{`TMPDIR="$PWD/absent" ` + run, "absent: no such file"},
		{small + `TMPDIR="$PWD/small" ` + run, "no space left"},
		{small + `cp -P "$PQBENCH_CACHE"/toolchain "$PQBENCH_CACHE"/runtime small; PQBENCH_CACHE=small ` + run, "no space left"},
	} {
		inMounts(c.script).expect(t, exitFailure, c.phrase, "PQBENCH_CACHE")
		d.sh("diff -r -x .sweep good out && test -z \"$(ls -A out/.sweep)\"").expect(t, 0)
	}

	d.setenv("PQBENCH_CACHE", shared.Root)
	inMounts("mount -t tmpfs -o size=4k none small; cp out/* small; "+run+" --seed 2 --out small || diff -r -x .sweep good small").
		expect(t, 0, "cannot save a record", "391")
}
