package toolchain

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/pqbench/pqbench/driver/child"
)

// Command prepares a tool to run. It ends, with all that it started, when ctx does.
func (t *Toolchain) Command(ctx context.Context, tool string, args ...string) (*exec.Cmd, error) {
	path, err := t.Path(tool)
	if err != nil {
		return nil, err
	}
	cmd := child.Command(ctx, path, args...)
	cmd.Env = t.environment()
	return cmd, nil
}

// Run runs a tool in dir and returns all that it printed. If the tool fails, the error is a *Failure.
func (t *Toolchain) Run(ctx context.Context, dir, tool string, args ...string) ([]byte, error) {
	cmd, err := t.Command(ctx, tool, args...)
	if err != nil {
		return nil, err
	}
	// A tool that is killed cannot remove its own temporary files.
	temp, err := os.MkdirTemp("", "pqbench-tool")
	if err != nil {
		return nil, t.cache.Unwritable(err)
	}
	defer os.RemoveAll(temp)
	cmd.Dir, cmd.Env = dir, append(cmd.Env, "TMPDIR="+temp)
	output, err := runGuarded(cmd, temp)
	if ctx.Err() != nil {
		return output, ctx.Err()
	}
	switch full := t.cache.CheckRoom(dir, temp); {
	case full != nil:
		return output, full
	case err != nil && bytes.Contains(output, []byte("No space left on device")):
		// A compiler frees the space again, by removing what it could not finish.
		return output, t.cache.Unwritable(fmt.Errorf("%s: %w", tool, syscall.ENOSPC))
	case err != nil:
		return output, &Failure{Tool: tool, Cause: err, Excerpt: excerpt(output), Log: t.keepLog(cmd, output)}
	}
	return output, nil
}

// A Failure is a tool's own account of why it failed.
type Failure struct {
	Tool    string
	Cause   error
	Excerpt string // the lines that tell of errors, or else the last ones
	Log     string // the path of the whole output; empty if it could not be kept
}

func (f *Failure) Error() string {
	message := fmt.Sprintf("%s failed (%v):\n%s", f.Tool, f.Cause, f.Excerpt)
	if f.Log != "" {
		message += "\nlog: " + f.Log
	}
	return message
}

func (f *Failure) Unwrap() error { return f.Cause }

var errorLine = regexp.MustCompile(`(?im)^(%error.*|.*\berror\b ?:.*)$`)

func excerpt(output []byte) string {
	const most = 8
	lines := errorLine.FindAllString(string(output), most)
	if lines == nil {
		lines = strings.Split(string(bytes.TrimSpace(output)), "\n")
		lines = lines[max(0, len(lines)-most):]
	}
	return "  " + strings.Join(lines, "\n  ")
}

// keepLog saves the output where it outlives the folder that the tool ran in.
func (t *Toolchain) keepLog(cmd *exec.Cmd, output []byte) string {
	dir := filepath.Join(t.cache.Root, "logs")
	if os.MkdirAll(dir, 0o755) != nil {
		return ""
	}
	log, err := os.CreateTemp(dir, filepath.Base(cmd.Path)+"-*.log")
	if err != nil {
		return ""
	}
	defer log.Close()
	if _, err := fmt.Fprintf(log, "$ %s\n%s", cmd, output); err != nil {
		return ""
	}
	return log.Name()
}
