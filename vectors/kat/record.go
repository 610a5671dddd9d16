package kat

import (
	"fmt"
	"strings"
)

// A Record is one known answer. A field that the file does not give is nil.
type Record struct {
	Name           string // how the file numbers it
	Scheme         string // if the file says
	Seed           []byte // for NIST's random source, or else key generation's random bytes
	D, Z, M        []byte // ML-KEM's random bytes
	PK, SK, CT, SS []byte
	Refused        bool // an operation must refuse its input
}

// field finds a field by any of its usual names.
func (r *Record) field(name string) *[]byte {
	switch strings.ToLower(name) {
	case "seed":
		return &r.Seed
	case "d":
		return &r.D
	case "z":
		return &r.Z
	case "m":
		return &r.M
	case "pk", "ek":
		return &r.PK
	case "sk", "dk":
		return &r.SK
	case "ct", "c":
		return &r.CT
	case "ss", "k":
		return &r.SS
	}
	return nil
}

// checkComplete refuses a record that would pass only because its answers are missing.
func (r *Record) checkComplete() error {
	var needs []string
	switch {
	case r.Refused:
		return nil
	case len(r.Seed) == seedBytes:
		needs = []string{"pk", "sk", "ct", "ss"}
	case r.D != nil || r.Z != nil:
		needs = []string{"d", "z", "pk"}
	case r.Seed != nil:
		needs = []string{"pk"}
	case r.M == nil:
		needs = []string{"sk", "ct", "ss"}
	}
	if r.M != nil || r.CT != nil || r.SS != nil {
		needs = append(needs, "ct", "ss")
	}
	if r.M != nil {
		needs = append(needs, "pk")
	}
	for _, name := range needs {
		if len(*r.field(name)) == 0 {
			return fmt.Errorf("%s has no %s: give a whole file with its answers (.rsp, not .req)", r.Name, name)
		}
	}
	return nil
}
