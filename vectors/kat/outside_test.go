package kat_test

import (
	"testing"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors/kat"
	"github.com/pqbench/pqbench/vectors/kat/kattest"
)

func TestOutsideDigests(t *testing.T) { kat.CheckDigests(t, kattest.Paths(t, "digests.tsv")[0]) }

func TestOutsideAnswers(t *testing.T) {
	for _, file := range kattest.Files(t) {
		scheme, err := golden.SchemeByName(file.Scheme)
		if err == nil {
			err = kat.Check(scheme, golden.Software, file.Records)
		}
		if err != nil {
			t.Errorf("%s as %s: %v", file.Path, file.Scheme, err)
		}
	}
}
