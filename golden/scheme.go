// Package golden is the reference that every core is checked against: the catalogue of schemes,
// and of the operations that each defines. It is for measuring, not for guarding real secrets.
package golden

import (
	"fmt"
	"slices"
	"strings"
)

// A Family is the schemes that share a ring and a KEM. ML-KEM belongs to Kyber's.
type Family string

// The families.
const (
	Kyber Family = "kyber"
	Saber Family = "saber"
	NTRU  Family = "ntru"
)

// A Scheme is one parameter set of a KEM.
type Scheme struct {
	Name              string
	Family            Family
	Category          int // NIST's security category; 0 means none
	N, Q              int
	Rank              int  // polynomials in a vector; 1 for NTRU
	Negacyclic        bool // the ring is modulo x^N + 1, not x^N − 1
	ProductsPerEncaps int
	Ops               []*Op
}

var schemes = []*Scheme{
	kyberScheme("ml-kem-512", 1, 2), kyberScheme("ml-kem-768", 3, 3), kyberScheme("ml-kem-1024", 5, 4),
	kyberScheme("kyber512", 1, 2), kyberScheme("kyber768", 3, 3), kyberScheme("kyber1024", 5, 4),
	saberScheme("lightsaber", 1, 2, 5), saberScheme("saber", 3, 3, 4), saberScheme("firesaber", 5, 4, 3),
	ntruScheme("ntruhps2048509", 0, 509, 2048), ntruScheme("ntruhps2048677", 1, 677, 2048),
	ntruScheme("ntruhps4096821", 3, 821, 4096), ntruScheme("ntruhrss701", 1, 701, 8192),
}

// Schemes lists the catalogue. Callers share the schemes and must not change them.
func Schemes() []*Scheme { return slices.Clone(schemes) }

// SchemeNames lists the catalogue's names.
func SchemeNames() []string {
	names := make([]string, len(schemes))
	for i, s := range schemes {
		names[i] = s.Name
	}
	return names
}

var separators = strings.NewReplacer("-", "", "_", "")

// SameName compares names without regard to case, "-" or "_".
func SameName(a, b string) bool {
	return a == b || strings.EqualFold(separators.Replace(a), separators.Replace(b))
}

// SchemeByName finds a scheme, matching as SameName does.
func SchemeByName(name string) (*Scheme, error) {
	for _, s := range schemes {
		if SameName(s.Name, name) {
			return s, nil
		}
	}
	return nil, fmt.Errorf("unknown scheme %q; choose from %s", name, strings.Join(SchemeNames(), ", "))
}

// Op finds one of the scheme's operations, matching as SameName does.
func (s *Scheme) Op(name string) (*Op, error) {
	var names []string
	for _, op := range s.Ops {
		if SameName(op.Name, name) {
			return op, nil
		}
		names = append(names, op.Name)
	}
	return nil, fmt.Errorf("%s has no operation %q; choose from %s", s.Name, name, strings.Join(names, ", "))
}
