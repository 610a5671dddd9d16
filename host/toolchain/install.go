package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Install provides the base tools and those of the given groups, and tells log what it does.
// The base is the pinned toolchain where a conda program is at hand; all else comes from apt.
func (t *Toolchain) Install(ctx context.Context, groups []string, log io.Writer) error {
	for _, group := range groups {
		if !slices.Contains(Groups(), group) {
			return fmt.Errorf("unknown group of tools %q: choose from %s", group, strings.Join(Groups(), ", "))
		}
	}
	if conda := firstOnPath("micromamba", "mamba", "conda"); conda != "" && !t.Pinned() {
		if err := t.installPinned(ctx, conda, log); err != nil {
			return err
		}
	}
	wanted := slices.DeleteFunc(slices.Clone(Tools), func(tool Tool) bool {
		return tool.Group != Base && !slices.Contains(groups, tool.Group) || t.Check(ctx, tool) == nil
	})
	if len(wanted) == 0 {
		return nil
	}
	if err := installDebian(ctx, wanted, log); err != nil {
		return err
	}
	clear(t.versions)
	var failures []error
	for _, tool := range wanted {
		failures = append(failures, t.Check(ctx, tool))
	}
	return errors.Join(failures...)
}

// Check says why a tool cannot serve, or nil.
func (t *Toolchain) Check(ctx context.Context, tool Tool) error {
	if _, err := t.Path(tool.Name); err != nil || tool.oldest == "" {
		return err
	}
	version, err := t.Version(ctx, tool.Name)
	if err != nil {
		return err
	}
	if slices.Compare(majorMinor(version), majorMinor(tool.oldest)) < 0 {
		return fmt.Errorf("%s %s is older than %s: install micromamba and run `pqbench setup`", tool.Name, version, tool.oldest)
	}
	if tool.Name == "verilator" && !t.Pinned() && (firstOnPath("g++", "c++") == "" || firstOnPath("make") == "") {
		return errors.New("verilator needs a C++ compiler and make: run `pqbench setup`")
	}
	return nil
}

func majorMinor(version string) []int {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor)
	return []int{major, minor}
}

func (t *Toolchain) installPinned(ctx context.Context, conda string, log io.Writer) error {
	prefix := t.pinnedPrefix()
	unlock, err := t.cache.Lock(ctx, prefix)
	if err != nil {
		return err
	}
	defer unlock()
	if t.Pinned() {
		return nil
	}
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	fmt.Fprintf(log, "installing %s with %s into %s\n", strings.Join(pinnedPackages(), " "), conda, prefix)
	args := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	if _, err := t.Run(ctx, "", conda, append(args, pinnedPackages()...)...); err != nil {
		return err
	}
	return os.WriteFile(t.installedMark(), nil, 0o644)
}

func installDebian(ctx context.Context, tools []Tool, log io.Writer) error {
	var packages []string
	for _, tool := range tools {
		packages = append(packages, tool.debian...)
	}
	list := strings.Join(packages, " ")
	advice := "install " + list + " yourself"
	if tools[0].Group == Base {
		advice += ", or put micromamba on PATH, which needs no root, and run `pqbench setup`"
	}
	apt := []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"}
	if os.Geteuid() != 0 {
		apt = slices.Insert(apt, 0, "sudo")
	}
	if firstOnPath("apt-get") == "" || firstOnPath(apt[0]) == "" {
		return fmt.Errorf("found no apt that this user may run: %s", advice)
	}
	fmt.Fprintf(log, "installing %s with apt, which takes a minute or so\n", list)
	for _, step := range [][]string{{"update"}, append([]string{"install", "--yes", "--no-install-recommends"}, packages...)} {
		// Left in our process group, so that sudo can ask for a password on the terminal.
		cmd := exec.CommandContext(ctx, apt[0], slices.Concat(apt[1:], step)...)
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // a kill would leave packages half installed
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("apt-get %s failed (%w):\n%s\n%s", step[0], err, excerpt(output), advice)
		}
	}
	return nil
}

func firstOnPath(programs ...string) string {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err == nil {
			return program
		}
	}
	return ""
}
