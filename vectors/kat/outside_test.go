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
		for i := 0; err == nil && i < len(file.Records); i++ {
			err = file.Records[i].Check(scheme, golden.Software)
		}
		if err != nil {
			t.Errorf("%s as %s: %v", file.Path, file.Scheme, err)
		}
	}
}
