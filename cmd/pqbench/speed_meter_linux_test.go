//go:build long

package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A cost is what a job took.
type cost struct {
	wall, own, tools time.Duration // the last two are CPU time
	peakMB           int           // of pqbench alone
}

// A metered is a running pqbench, whose cost is told apart from that of its tools.
type metered struct {
	pid  int
	wait func() cost
}

var peakMemory = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

func (d *desk) meter(line string) metered {
	var output strings.Builder
	cmd := d.command("exec " + line)
	cmd.Stdout, cmd.Stderr = &output, &output
	start := time.Now()
	noError(d.t, cmd.Start())
	pid, ended := cmd.Process.Pid, make(chan time.Duration)
	proc := func(name string) string {
		text, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/", name))
		return string(text)
	}
	go func() {
		// Until the process is reaped, /proc still has its children's time apart from its own.
		for errors.Is(unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
		}
		ended <- time.Since(start)
	}()
	return metered{pid, func() (c cost) {
		for c.wall == 0 {
			select {
			case c.wall = <-ended:
			case <-time.After(20 * time.Millisecond):
				if match := peakMemory.FindStringSubmatch(proc("status")); match != nil {
					kB, _ := strconv.Atoi(match[1])
					c.peakMB = kB / 1000
				}
			}
		}
		const childrenUser, childrenSystem, tick = 15, 16, 10 * time.Millisecond
		for _, field := range strings.Fields(proc("stat"))[childrenUser : childrenSystem+1] {
			ticks, _ := strconv.Atoi(field)
			c.tools += time.Duration(ticks) * tick
		}
		if err := cmd.Wait(); err != nil {
			d.t.Fatalf("%s: %v\n%s", line, err, &output)
		}
		c.own = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() - c.tools
		return c
	}}
}

// inProcess gives the cost of a function of this program, and of the processes that it starts and ends.
func inProcess(t testing.TB, job func()) cost {
	cpu := func(who int) time.Duration {
		var usage unix.Rusage
		noError(t, unix.Getrusage(who, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start, own, tools := time.Now(), cpu(unix.RUSAGE_SELF), cpu(unix.RUSAGE_CHILDREN)
	job()
	return cost{wall: time.Since(start), own: cpu(unix.RUSAGE_SELF) - own, tools: cpu(unix.RUSAGE_CHILDREN) - tools}
}
