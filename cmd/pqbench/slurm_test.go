//go:build long && linux

package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

const slurmConfig = `ClusterName=pqbench
SlurmctldHost=%[1]s(127.0.0.1)
SlurmctldPort=%[2]d
SlurmdPort=%[3]d
SlurmUser=%[4]s
SlurmdUser=%[4]s
AuthInfo=socket=%[5]s/munge.socket,cred_expire=10
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=%[5]s/state
SlurmdSpoolDir=%[5]s/spool
SlurmctldPidFile=%[5]s/slurmctld.pid
SlurmdPidFile=%[5]s/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=2
NodeName=%[1]s NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
`

// A cluster is a one-node Slurm on loopback, with its own key, that lasts for one test.
type cluster struct {
	t   *testing.T
	dir string
}

func startCluster(t *testing.T) cluster {
	toolchaintest.Require(t, "munged", "slurmctld", "slurmd", "sbatch")
	c := cluster{t, t.TempDir()}
	host, _ := os.Hostname()
	host, _, _ = strings.Cut(host, ".")
	me, err := user.Current()
	if err == nil {
		err = os.WriteFile(c.path("munge.key"), []byte(rand.Text()+rand.Text()), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	config := fmt.Sprintf(slurmConfig, host, c.freePort(), c.freePort(), me.Username, c.dir)
	t.Setenv("SLURM_CONF", putText(t, c.path("slurm.conf"), config))
	c.start("munged", "munged", "--foreground", "--force", "--socket", c.path("munge.socket"), "--key-file", c.path("munge.key"),
		"--pid-file", c.path("munge.pid"), "--seed-file", c.path("munge.seed"))
	c.await("munged", func() bool { _, err := os.Stat(c.path("munge.socket")); return err == nil })
	c.start("slurmctld", "slurmctld", "-D")
	c.start("slurmd", "slurmd", "-D")
	c.await("an idle node", func() bool { return c.ask("sinfo", "--noheader", "--format=%T") == "idle" })
	return c
}

func (c cluster) path(name string) string { return filepath.Join(c.dir, name) }

func (c cluster) freePort() int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		c.t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// start runs a program until the test ends, with its output in the log of that name.
func (c cluster) start(log, program string, args ...string) *exec.Cmd {
	output, err := os.Create(c.path(log + ".log"))
	if err != nil {
		c.t.Fatal(err)
	}
	defer output.Close()
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
		if c.t.Failed() {
			c.t.Logf("%s:\n%s", log, c.log(log))
		}
	})
	return cmd
}

func (c cluster) log(name string) string { return textOf(c.t, c.path(name+".log")) }

func (c cluster) ask(program string, args ...string) string {
	output, _ := exec.Command(program, args...).Output()
	return strings.TrimSpace(string(output))
}

func (c cluster) tasks(states string) []string {
	return strings.Fields(c.ask("squeue", "--noheader", "--array", "--format=%i", "--states="+states))
}

func (c cluster) await(what string, done func() bool) {
	c.t.Helper()
	for start := time.Now(); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			c.t.Fatal("gave up waiting for", what)
		}
	}
}

func TestSweepOnSlurm(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	program := filepath.Join(t.TempDir(), "pqbench")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	out := filepath.Join(t.TempDir(), "50% of 'my' sweep")
	c := startCluster(t)
	// A fault that the core does not know leaves it right. A new name needs a new build, which
	// keeps the task running for long enough to be disturbed.
	newPoints := func() string { return fmt.Sprintf("Fault=a%[1]s,b%[1]s,c%[1]s", rand.Text()[:6]) }
	sweep := func(log, points string) *exec.Cmd {
		return c.start(log, program, "sweep", faultyCore, "--param", points, "--flow", "none", "--slurm", "--out", out)
	}
	bothBusy := func() bool { return len(c.tasks("RUNNING")) == 2 && len(c.tasks("PENDING")) == 1 }

	points := newPoints()
	killed := sweep("killed", points)
	c.await("two arrays", func() bool { return len(c.tasks("all")) == 3 })
	_ = killed.Process.Kill()
	resumed := sweep("resumed", points)
	c.await("two tasks at work", func() bool {
		logs, _ := filepath.Glob(filepath.Join(out, ".sweep", "*.log"))
		return len(logs) == 2 && bothBusy() && strings.Contains(c.log("resumed"), "3 points are still in Slurm's queue")
	})
	running := c.tasks("RUNNING")
	c.ask("scontrol", "requeue", running[0])
	c.ask("scancel", "--batch", "--signal=ABRT", running[1])
	if err := resumed.Wait(); err != nil {
		t.Fatal(err)
	}
	if job := c.ask("scontrol", "show", "job", running[0]); !strings.Contains(job, "Restarts=1") {
		t.Errorf("the task was not requeued:\n%s", job)
	}
	if tasks := c.tasks("all"); len(tasks) != 4 {
		t.Errorf("want a task for each point and one for the killed task, got %q", tasks)
	}
	saved := savedRecords(t, out)
	for _, r := range saved {
		if len(saved) != 3 || r.Status != record.OK || r.LatencyCycles != 391 {
			t.Errorf("one of %d records is %+v", len(saved), r)
		}
	}

	if err := sweep("again", points).Wait(); err != nil || len(c.tasks("all")) != 4 || !strings.Contains(c.log("again"), "3 of 3") {
		t.Errorf("a finished sweep was not left as it is (%v)", err)
	}

	c.await("an empty queue", func() bool { return len(c.tasks("PENDING,RUNNING,COMPLETING")) == 0 })
	interrupted := sweep("interrupted", newPoints())
	c.await("two tasks at work", bothBusy)
	_ = interrupted.Process.Signal(os.Interrupt)
	if _ = interrupted.Wait(); interrupted.ProcessState.ExitCode() != exitFailure {
		t.Errorf("Ctrl-C gave %v", interrupted.ProcessState)
	}
	c.await("three cancelled tasks", func() bool { return len(c.tasks("CANCELLED")) == 3 })
	if saved := savedRecords(t, out); len(saved) != 3 {
		t.Errorf("cancelled tasks left records: there are %d", len(saved))
	}
}
