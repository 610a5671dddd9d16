package main

import (
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func TestSoftwareAndCore(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	for _, name := range []string{"saber", "saber@saber_mul:compact"} {
		var out strings.Builder
		if err := run(t.Context(), &out, name); err != nil || out.String() != name+": both sides agree, after 2080 bytes\n" {
			t.Errorf("%s printed %q and gave %v", name, out.String(), err)
		}
	}
}
