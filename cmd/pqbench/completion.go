package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/verify"
)

// flagValues lists the names that a flag takes, in whichever command has it.
var flagValues = map[string]func() []string{
	"scheme": golden.SchemeNames,
	"op":     golden.OpNames,
	"flow":   func() []string { return append(flow.Names(), job.NoFlow) },
	"with":   toolchain.Groups,
	"core":   builtinCores,
	"board":  boardNames,
}

// addCompletion teaches the shell the names of cores, schemes and the like.
func addCompletion(cmd *cobra.Command) {
	for flag, values := range flagValues {
		if cmd.Flags().Lookup(flag) != nil {
			_ = cmd.RegisterFlagCompletionFunc(flag, completeWith(values))
		}
	}
	if cmd.Name() == "verify" {
		_ = cmd.RegisterFlagCompletionFunc("check", completeWith(func() []string { return verify.Names }))
	}
	if takesCores(cmd) {
		cmd.ValidArgsFunction = completeWith(builtinCores)
	}
	for _, inner := range cmd.Commands() {
		addCompletion(inner)
	}
}

func takesCores(cmd *cobra.Command) bool { return strings.Contains(cmd.Use, "CORE[") }

// completeWith completes the last item of a list. Where nothing matches, the shell offers paths.
func completeWith(values func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (matches []string, _ cobra.ShellCompDirective) {
		before := typed[:strings.LastIndex(typed, ",")+1]
		for _, value := range values() {
			if strings.HasPrefix(before+value, typed) {
				matches = append(matches, before+value)
			}
		}
		return matches, cobra.ShellCompDirectiveDefault
	}
}

// builtinCores names each core, alone and with each of its presets.
func builtinCores() []string {
	cores, _ := manifest.Builtin()
	var names []string
	for _, core := range cores {
		names = append(names, core.Name)
		for _, preset := range core.Presets {
			names = append(names, core.Name+":"+preset)
		}
	}
	return names
}

func boardNames() []string {
	boards, _ := board.Builtin()
	var names []string
	for _, b := range boards {
		names = append(names, b.Name)
	}
	return names
}
