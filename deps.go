//go:build deps

// Package pqbench pins the modules that the packages of this tree are about to use.
package pqbench

import (
	_ "github.com/BurntSushi/toml"
	_ "github.com/cloudflare/circl/dh/x448"
	_ "github.com/cloudflare/circl/kem/schemes"
	_ "github.com/cloudflare/circl/simd/keccakf1600"
	_ "github.com/creack/pty"
	_ "github.com/gofrs/flock"
	_ "github.com/google/renameio/v2"
	_ "github.com/kballard/go-shellquote"
	_ "github.com/olekukonko/tablewriter"
	_ "github.com/schollz/progressbar/v3"
	_ "github.com/spf13/cobra"
	_ "github.com/tarm/serial"
	_ "golang.org/x/perf/benchmath"
	_ "golang.org/x/sync/errgroup"
	_ "golang.org/x/sys/unix"
	_ "golang.org/x/term"
	_ "golang.org/x/text/encoding/unicode"
	_ "gonum.org/v1/gonum/stat"
	_ "gonum.org/v1/gonum/stat/distuv"
	_ "gonum.org/v1/plot"
	_ "gonum.org/v1/plot/plotter"
	_ "gonum.org/v1/plot/vg/vgpdf"
	_ "pgregory.net/rapid"
)
