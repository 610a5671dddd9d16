package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/job"
)

func newBoardFlashCommand(app *app) *cobra.Command {
	var persist bool
	cmd := &cobra.Command{
		Use:   "flash DIR [-- LOADER-ARGUMENT...]",
		Short: "Load a bitstream with openFPGALoader",
		Long:  "DIR is the --out folder of `pqbench board build`. Arguments after -- go to openFPGALoader.",
		Example: `  pqbench board flash build/saber
  pqbench board flash build/saber --persist -- --ftdi-serial FT1234`,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash == 1 || (dash < 0 && len(args) == 1) {
				return nil
			}
			return errors.New("name one folder: the --out of `pqbench board build`")
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			build, err := board.Load(args[0])
			if err != nil {
				return err
			}
			if err := build.Flash(cmd.Context(), app.tools, args[0], persist, args[1:], app.stderr); err != nil {
				return err
			}
			fmt.Fprintf(app.stdout, "%s now holds %s; measure it with\n  %s\n", build.Board.Name, job.Job{Build: build.Core}.Label(), runOn(build.Plan))
			return build.Remember(app.cache)
		},
	}
	cmd.Flags().BoolVar(&persist, "persist", false, "write the board's flash memory, which outlasts a power cycle; an iCE40 always does")
	return cmd
}
