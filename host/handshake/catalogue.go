package handshake

import (
	"crypto/ecdh"
	"crypto/tls"
	"fmt"
	"slices"
	"strings"

	"github.com/cloudflare/circl/kem/frodo/frodo640shake"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/pqkem"
	"github.com/pqbench/pqbench/host/record"
)

// DefaultBaseline is the classical exchange that the others are compared with.
const DefaultBaseline = "x25519"

const tlsPrefix = "tls:"

// A Contestant is one way to agree on a secret.
type Contestant struct {
	Op, Name        string
	Class, Software string
	KEM             string // its post-quantum part, if that can also run alone
	client, server  side
}

// A part is a curve or a KEM, which runs alone or as half of a hybrid.
type part struct {
	name, class, software string
	exchange
}

func parts() []part {
	all := []part{
		{"x25519", record.Classical, "crypto/ecdh", curveExchange(ecdh.X25519(), 32)},
		{"x448", record.Classical, "circl", x448Exchange()},
		{"p-256", record.Classical, "crypto/ecdh", curveExchange(ecdh.P256(), 65)},
		{"p-384", record.Classical, "crypto/ecdh", curveExchange(ecdh.P384(), 97)},
	}
	for _, scheme := range golden.Schemes() {
		all = append(all, part{scheme.Name, record.PostQuantum, "pqbench", kemExchange(pqkem.Software(scheme))})
	}
	return append(all, part{"frodokem-640-shake", record.PostQuantum, "circl", kemExchange(frodo640shake.Scheme())})
}

type tlsGroup struct {
	name, class string
	id          tls.CurveID
}

var tlsGroups = []tlsGroup{
	{"x25519", record.Classical, tls.X25519},
	{"p-256", record.Classical, tls.CurveP256},
	{"p-384", record.Classical, tls.CurveP384},
	{"x25519+ml-kem-768", record.Hybrid, tls.X25519MLKEM768},
	{"p-256+ml-kem-768", record.Hybrid, tls.SecP256r1MLKEM768},
	{"p-384+ml-kem-1024", record.Hybrid, tls.SecP384r1MLKEM1024},
}

func partNames() (names []string) {
	for _, p := range parts() {
		names = append(names, p.name)
	}
	return names
}

func tlsNames() (names []string) {
	for _, group := range tlsGroups {
		names = append(names, tlsPrefix+group.name)
	}
	return names
}

// DefaultNames are every curve, KEM and TLS group, and some hybrids of each family.
func DefaultNames() []string {
	hybrids := []string{"x25519+ml-kem-768", "p-256+ml-kem-768", "p-384+ml-kem-1024", "x25519+saber", "x25519+ntruhrss701"}
	return slices.Concat(partNames(), hybrids, tlsNames())
}

// ByName takes a curve, a KEM, CURVE+KEM in either order, or tls:GROUP.
func ByName(name string) (Contestant, error) {
	if group, ok := strings.CutPrefix(strings.ToLower(name), tlsPrefix); ok {
		return tlsByName(group)
	}
	var found []part
	all := parts()
	for word := range strings.SplitSeq(name, "+") {
		i := slices.IndexFunc(all, func(p part) bool { return golden.SameName(p.name, strings.TrimSpace(word)) })
		if i < 0 {
			return Contestant{}, fmt.Errorf("unknown key exchange %q; choose from %s, or write CURVE+KEM",
				word, strings.Join(append(partNames(), tlsNames()...), ", "))
		}
		found = append(found, all[i])
	}
	slices.SortFunc(found, func(a, b part) int { return strings.Compare(a.class, b.class) }) // the curve first
	p, last := found[0], found[len(found)-1]
	if len(found) > 1 {
		if len(found) > 2 || p.class == last.class {
			return Contestant{}, fmt.Errorf("%q is no hybrid: join one curve and one KEM, as in x25519+saber", name)
		}
		software := strings.Join(slices.Compact([]string{p.software, last.software}), ", ")
		p = part{p.name + "+" + last.name, record.Hybrid, software, hybrid(p.exchange, last.exchange)}
	}
	c := Contestant{Op: record.OpExchange, Name: p.name, Class: p.class, Software: p.software, client: p.client, server: p.server}
	if last.class == record.PostQuantum {
		c.KEM = last.name
	}
	return c, nil
}

func tlsByName(name string) (c Contestant, err error) {
	for _, group := range tlsGroups {
		curve, scheme, _ := strings.Cut(group.name, "+")
		spellings := []string{group.name, scheme + "+" + curve, group.id.String()}
		if slices.ContainsFunc(spellings, func(s string) bool { return golden.SameName(s, name) }) {
			c = Contestant{Op: record.OpTLS, Name: group.name, Class: group.class, Software: "crypto/tls"}
			c.client, c.server, err = tlsSides(group.id)
			return c, err
		}
	}
	return c, fmt.Errorf("crypto/tls has no group %q; choose from %s", name, strings.Join(tlsNames(), ", "))
}

// Lineup resolves the names, and adds what they are compared with: the classical baseline, and
// the post-quantum half of each hybrid.
func Lineup(names []string, baseline string) (lineup []Contestant, err error) {
	if base, err := ByName(baseline); err != nil {
		return nil, err
	} else if base.Class != record.Classical || base.Op != record.OpExchange {
		return nil, fmt.Errorf("the baseline is a classical curve, such as %s, and not %s", DefaultBaseline, baseline)
	}
	for _, name := range names {
		c, err := ByName(name)
		if err != nil {
			return nil, err
		}
		needs := []string{baseline, c.KEM, name}
		if c.Op == record.OpTLS {
			needs[0] = tlsPrefix + baseline
			if _, err := ByName(needs[0]); err != nil { // a curve that crypto/tls lacks
				needs[0] = tlsPrefix + DefaultBaseline
			}
		}
		for _, need := range slices.DeleteFunc(needs, func(need string) bool { return need == "" }) {
			if c, err = ByName(need); err != nil {
				return nil, err
			}
			if find(lineup, c.Op, c.Name) < 0 {
				lineup = append(lineup, c)
			}
		}
	}
	return lineup, nil
}

func find(lineup []Contestant, op, name string) int {
	return slices.IndexFunc(lineup, func(c Contestant) bool { return c.Op == op && c.Name == name })
}
