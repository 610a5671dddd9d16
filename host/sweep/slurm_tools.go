package sweep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A task is one member of a batch. A batch's name is its job's name in Slurm, and is chosen before
// the job is submitted, so the job can be found whenever its submitter is killed.
type task struct {
	batch string
	index int
}

func slurmTool(ctx context.Context, tool string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is not on PATH: use --slurm on a cluster's login node", tool)
	case err != nil:
		return "", fmt.Errorf("%s failed (%w): %s", tool, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(output), nil
}

// arrayLimit is the most tasks of one array; 0 where the site forbids arrays.
func arrayLimit(ctx context.Context) (int, error) {
	config, err := slurmTool(ctx, "scontrol", "show", "config")
	return parseArrayLimit(config), err
}

var arraySetting = regexp.MustCompile(`(?:MaxArraySize|max_array_tasks)\s*=\s*(\d{1,9})`)

func parseArrayLimit(config string) int {
	limit := 1001 // Slurm's default, which also keeps arrays from filling the queue
	for _, match := range arraySetting.FindAllStringSubmatch(config, -1) {
		n, _ := strconv.Atoi(match[1])
		limit = min(limit, n)
	}
	return limit
}

// submit starts an array of that many tasks, or for 0 a plain job, and gives its id.
func (s Slurm) submit(ctx context.Context, batch, script string, tasks int) (string, error) {
	args := append(slices.Clone(s.Args), "--parsable", "--requeue", "--job-name="+batch, "--output="+os.DevNull)
	if tasks > 0 {
		array := fmt.Sprintf("--array=0-%d", tasks-1)
		if s.Throttle > 0 {
			array += fmt.Sprintf("%%%d", s.Throttle)
		}
		args = append(args, array)
	}
	output, err := slurmTool(ctx, "sbatch", append(args, script)...)
	id, _, _ := strings.Cut(strings.TrimSpace(output), ";")
	return id, err
}

func ownJobs() string { return "--user=" + strconv.Itoa(os.Getuid()) }

func cancel(ctx context.Context, batch string) error {
	_, err := slurmTool(ctx, "scancel", ownJobs(), "--name="+batch)
	return err
}

// queue gives the state of each of the user's tasks that Slurm still remembers.
func queue(ctx context.Context) (map[task]string, error) {
	output, err := slurmTool(ctx, "squeue", ownJobs(), "--all", "--array", "--noheader", "--states=all", "--format=%j %K %T")
	return parseQueue(output), err
}

var queueLine = regexp.MustCompile(`(?m)^(` + batchPrefix + `[A-Z0-9]+) (\d{1,9}|N/A) ([A-Z_]+)$`)

func parseQueue(output string) map[task]string {
	states := map[task]string{}
	for _, match := range queueLine.FindAllStringSubmatch(output, -1) {
		index, _ := strconv.Atoi(match[2]) // a plain job is task 0
		states[task{match[1], index}] = match[3]
	}
	return states
}

// hasEnded takes the empty state for a task that Slurm has forgotten.
func hasEnded(state string) bool {
	return slices.Contains([]string{
		"", "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "OUT_OF_MEMORY", "NODE_FAIL", "BOOT_FAIL", "DEADLINE", "PREEMPTED",
	}, state)
}
