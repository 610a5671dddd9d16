package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/starter"
)

func init() { commands = append(commands, newNewCommand) }

func newNewCommand(app *app) *cobra.Command {
	var scheme string
	var ops []string
	cmd := &cobra.Command{
		Use:   "new DIR --scheme S",
		Short: "Start a core of your own: a small one that passes, to put your kernel in",
		Example: `  pqbench new my_saber --scheme saber
  pqbench new my_ntt --scheme ml-kem-768 --op ntt,intt`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one folder for the core, as in `pqbench new my_core --scheme saber`")
			}
			if scheme == "" {
				return fmt.Errorf("name a --scheme: %s", strings.Join(golden.SchemeNames(), ", "))
			}
			paths, err := starter.Write(args[0], scheme, ops...)
			if err != nil {
				return err
			}
			dir := filepath.ToSlash(args[0])
			if !strings.Contains(dir, "/") {
				dir = "./" + dir
			}
			fmt.Fprintf(app.stdout, "Wrote\n  %s\nNext\n  pqbench run %[2]s\n  pqbench verify %[2]s\n",
				strings.Join(paths, "\n  "), shellquote.Join(dir))
			return nil
		},
	}
	cmd.Flags().StringVar(&scheme, "scheme", "", "the scheme, as pqbench list names it")
	cmd.Flags().StringSliceVar(&ops, "op", []string{golden.Mul}, "any of mul, dot and mulq, or any of ntt, intt and basemul")
	return cmd
}
