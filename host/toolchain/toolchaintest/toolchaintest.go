// Package toolchaintest gives tests the installed tools and the user's cache.
package toolchaintest

import (
	"os"
	"testing"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/toolchain"
)

// Require returns the toolchain and its cache. Without one of the programs the test is skipped,
// except in CI, where it fails.
func Require(t testing.TB, programs ...string) (*toolchain.Toolchain, *cache.Cache) {
	t.Helper()
	store, err := cache.Open()
	if err != nil {
		t.Fatal(err)
	}
	tools := toolchain.New(store)
	for _, program := range programs {
		if _, err := tools.Path(program); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
	return tools, store
}
