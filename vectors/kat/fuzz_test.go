package kat

import (
	"strings"
	"testing"

	"github.com/pqbench/pqbench/golden"
)

// No file may crash the reader or the check, and no record may pass without an operation being run.
func FuzzRead(f *testing.F) {
	f.Add("count = 0\nsk = 00\nct = 01\nss = 02\n")
	f.Add("title\nd: 0x00\nz: 01\nek: 02 # note\nm = 03\nc = 04\nK = 05\r\n")
	f.Add("seed = " + strings.Repeat("00", seedBytes) + "\npk=00\nsk=00\nct=00\nss=00")
	f.Add(`{"testGroups": [{"parameterSet": "ML-KEM-512", "tests": [{"tcId": 1, "seed": "00", "ek": "01", "result": "invalid"}]}]}`)
	f.Add(`{"testGroups": [{"function": "decapsulationKeyCheck", "tests": [{"dk": "00", "testPassed": true}]}]}`)
	s := scheme(f, "ml-kem-512")
	f.Fuzz(func(t *testing.T, text string) {
		records, err := readAll(text)
		if err == nil && len(records) == 0 {
			t.Fatal("no records, and no error")
		}
		for _, r := range records {
			ran := false
			agreeable := func(op *golden.Op, _ [][]byte) (results [][]byte, err error) {
				ran = true
				for _, field := range op.Results {
					results = append(results, append([]byte{}, *r.field(field.Name)...))
				}
				return results, nil
			}
			if r.Check(s, agreeable) == nil && !ran {
				t.Errorf("%+v passes unseen", r)
			}
			_ = r.Check(s, golden.Software)
		}
	})
}
