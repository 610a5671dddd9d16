package sweep

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/kballard/go-shellquote"

	"github.com/pqbench/pqbench/host/cache"
)

// TaskCommand is the hidden command of pqbench that calls RunTask with its two arguments.
const TaskCommand = "sweep-task"

const batchPrefix = "pqbench-"

// A sharedFolder is the journal, with what Slurm's tasks need beside it: a copy of pqbench, a file
// for each open point, and for each batch a script, the list of its points, and its tasks' logs.
type sharedFolder struct{ Journal }

func (f sharedFolder) file(name string) string { return filepath.Join(f.Dir, name) }

func (f sharedFolder) logOf(t task) string { return f.file(fmt.Sprintf("%s-%d.log", t.batch, t.index)) }

// keysOf lists a batch's points; none if the batch is of another folder.
func (f sharedFolder) keysOf(batch string) []string {
	list, _ := os.ReadFile(f.file(batch + ".list"))
	return strings.Fields(string(list))
}

func (f sharedFolder) tidy(point Point) { _ = os.Remove(f.file(point.Key + ".point")) }

// prepare writes all that a new batch needs.
func (f sharedFolder) prepare(program string, points []Point) (batch, script string, err error) {
	if program, err = f.copyOf(program); err != nil {
		return "", "", err
	}
	var list strings.Builder
	for _, point := range points {
		if err := writeJSON(f.file(point.Key+".point"), point); err != nil {
			return "", "", err
		}
		fmt.Fprintln(&list, point.Key)
	}
	batch = batchPrefix + rand.Text()[:10]
	// The script names its own log, as Slurm would expand a % in the folder's path.
	text := fmt.Sprintf("#!/bin/sh\ntask=${SLURM_ARRAY_TASK_ID:-0}\nexec %s \"$task\" >>%s\"-$task.log\" 2>&1\n",
		shellquote.Join(program, TaskCommand, f.file(batch)), shellquote.Join(f.file(batch)))
	script = f.file(batch + ".sh")
	if err := os.WriteFile(f.file(batch+".list"), []byte(list.String()), 0o644); err != nil {
		return "", "", err
	}
	return batch, script, os.WriteFile(script, []byte(text), 0o644)
}

// copyOf gives the nodes a pqbench that they can see, and that no rebuild replaces in mid-sweep.
func (f sharedFolder) copyOf(program string) (string, error) {
	digest, err := cache.Self()
	if err != nil {
		return "", err
	}
	path := f.file("pqbench." + digest[:12])
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	content, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	return path, renameio.WriteFile(path, content, 0o755, renameio.WithTempDir(f.Dir))
}

// RunTask measures one point of the batch at a path. It is safe to run twice, as Slurm may.
func RunTask(ctx context.Context, batchPath string, index int, run RunFunc) error {
	folder := sharedFolder{Journal{filepath.Dir(batchPath)}}
	keys := folder.keysOf(filepath.Base(batchPath))
	if index < 0 || index >= len(keys) {
		return fmt.Errorf("%s.list has no task %d: is its folder shared with this node?", batchPath, index)
	}
	if _, finished := folder.get(keys[index]); finished {
		return nil
	}
	var point Point
	data, err := os.ReadFile(folder.file(keys[index] + ".point"))
	if err == nil {
		err = json.Unmarshal(data, &point)
	}
	if err == nil {
		_, err = point.Measure(ctx, run, folder.Journal)
	}
	return err
}
