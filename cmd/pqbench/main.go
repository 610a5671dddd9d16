// Command pqbench verifies, measures and ranks post-quantum hardware accelerators.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/toolchain"
)

// Exit statuses. A verdict against a core outranks any other failure.
const (
	exitVerdict = 1
	exitFailure = 2
)

// app is what every command works with.
type app struct {
	stdout, stderr io.Writer // results; progress and logs
	cache          *cache.Cache
	tools          *toolchain.Toolchain
}

// commands is filled by the file of each command.
var commands []func(*app) *cobra.Command

// A verdict says that something checked is wrong, hung or has regressed.
type verdict struct{ error }

func (v verdict) Unwrap() error { return v.error }

func main() {
	// Vectors stream through a heap so small that it would be collected hundreds of times a second.
	// Unlike a higher GOGC, untouched ballast costs a large design no memory.
	defer runtime.KeepAlive(make([]byte, 8<<20))
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// If tidying up takes longer than this, another Ctrl-C ends pqbench at once.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	running, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	store, err := cache.Open()
	if err == nil {
		store.Abort = abort
		root := newRootCommand(&app{stdout: stdout, stderr: stderr, cache: store, tools: toolchain.New(store)})
		root.SetArgs(args)
		err = root.ExecuteContext(running)
	}
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(verdict)):
		fmt.Fprintln(stderr, "pqbench:", err)
		return exitVerdict
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "pqbench: interrupted; what had finished is kept")
	case running.Err() != nil:
		fmt.Fprintln(stderr, "pqbench:", context.Cause(running))
	default:
		fmt.Fprintln(stderr, "pqbench:", err)
	}
	return exitFailure
}

func newRootCommand(app *app) *cobra.Command {
	root := &cobra.Command{
		Use:           "pqbench",
		Short:         "Verify, measure and rank post-quantum hardware accelerators",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(app.stdout)
	root.SetErr(app.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
	})
	for _, command := range commands {
		root.AddCommand(command(app))
	}
	addCompletion(root)
	return root
}

// oneCore checks the arguments of a command that works on a single core.
func oneCore(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one built-in core, or one core's folder: see `%s --help`", cmd.CommandPath())
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
