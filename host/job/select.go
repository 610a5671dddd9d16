package job

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/manifest"
)

// What a selection that names nothing stands for: each family's multiplier at NIST category 3.
var (
	defaultCores   = []string{"kyber_ntt", "saber_mul", "ntru_mul"}
	defaultSchemes = []string{"ml-kem-768", "saber", "ntruhps4096821"}
	defaultOps     = []string{golden.Mul}
)

// A Selection is the cores, schemes and operations that a command line names.
type Selection struct {
	Cores        []string // NAME or PATH, each with an optional :PRESET
	All          bool     // every built-in core and preset
	Schemes, Ops []string
}

// A choice is one build with some of its operations.
type choice struct {
	core           *manifest.Core
	preset, scheme string
	ops            []string
}

// Jobs makes a job like the template for each selected build.
func (s Selection) Jobs(template Job) ([]Job, error) {
	choices, err := s.choose()
	if err != nil {
		return nil, err
	}
	jobs := make([]Job, len(choices))
	for i, c := range choices {
		jobs[i] = template
		jobs[i].Ops = c.ops
		if jobs[i].Build, err = c.core.Build(c.preset, c.scheme, template.Overrides); err != nil {
			return nil, err
		}
	}
	return jobs, nil
}

func (s Selection) choose() ([]choice, error) {
	s, err := s.canonical()
	if err != nil {
		return nil, err
	}
	var choices []choice
	if len(s.Cores) == 0 || s.All {
		if choices, err = s.builtin(); err != nil {
			return nil, err
		}
	}
	for _, spec := range s.Cores {
		core, preset, err := manifest.Open(spec)
		if err != nil {
			return nil, err
		}
		found := s.narrow(core, preset)
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has nothing for %s; it offers %s", spec, s, offer(core, preset))
		}
		choices = append(choices, found...)
	}
	return withoutRepeats(choices)
}

// withoutRepeats also refuses two cores of one name, whose records would replace each other.
func withoutRepeats(choices []choice) ([]choice, error) {
	var kept []choice
	for _, c := range choices {
		i := slices.IndexFunc(kept, func(k choice) bool {
			return k.core.Name == c.core.Name && k.preset == c.preset && k.scheme == c.scheme
		})
		if i < 0 {
			kept = append(kept, c)
		} else if kept[i].core.Path != c.core.Path {
			return nil, fmt.Errorf("two cores are named %s, and their records would replace each other: rename one folder", c.core.Name)
		}
	}
	return kept, nil
}

// canonical spells the schemes and operations as the catalogue does.
func (s Selection) canonical() (Selection, error) {
	s.Schemes, s.Ops = slices.Clone(s.Schemes), slices.Clone(s.Ops)
	for i, name := range s.Schemes {
		scheme, err := golden.SchemeByName(name)
		if err != nil {
			return s, err
		}
		s.Schemes[i] = scheme.Name
	}
	known := golden.OpNames()
	for i, name := range s.Ops {
		at := slices.IndexFunc(known, func(op string) bool { return golden.SameName(op, name) })
		if at < 0 {
			return s, fmt.Errorf("unknown operation %q; choose from %s", name, strings.Join(known, ", "))
		}
		s.Ops[i] = known[at]
	}
	return s, nil
}

func (s Selection) builtin() ([]choice, error) {
	cores, err := manifest.Builtin()
	if err != nil {
		return nil, err
	}
	var choices []choice
	if s.All {
		for _, core := range cores {
			for _, preset := range core.Presets {
				choices = append(choices, s.narrow(core, preset)...)
			}
		}
	} else {
		choices = s.usual(cores)
	}
	if len(choices) == 0 {
		return nil, fmt.Errorf("no built-in core offers %s; `pqbench list` shows what each does", s)
	}
	return choices, nil
}

// usual serves each operation by a default core, and by the others only where none has it.
func (s Selection) usual(cores []*manifest.Core) []choice {
	if len(s.Schemes) == 0 {
		s.Schemes = defaultSchemes
	}
	if len(s.Ops) == 0 {
		s.Ops = defaultOps
	}
	var first, others []choice
	for _, core := range cores {
		if found := s.narrow(core, core.DefaultPreset); slices.Contains(defaultCores, core.Name) {
			first = append(first, found...)
		} else {
			others = append(others, found...)
		}
	}
	served := slices.Clone(first)
	for _, other := range others {
		other.ops = slices.DeleteFunc(other.ops, func(op string) bool {
			return slices.ContainsFunc(served, func(c choice) bool { return c.scheme == other.scheme && slices.Contains(c.ops, op) })
		})
		if len(other.ops) > 0 {
			first = append(first, other)
		}
	}
	return first
}

func (s Selection) narrow(core *manifest.Core, preset string) []choice {
	var choices []choice
	for _, scheme := range only(core.Schemes(preset), s.Schemes) {
		if ops := only(core.Ops(preset, scheme), s.Ops); len(ops) > 0 {
			choices = append(choices, choice{core, preset, scheme, ops})
		}
	}
	return choices
}

// Narrow keeps those of a build's operations that the selection asks for.
func (s Selection) Narrow(build manifest.Build) ([]string, error) {
	s, err := s.canonical()
	if err != nil {
		return nil, err
	}
	ops := only(build.Ops, s.Ops)
	if len(ops) == 0 || len(only([]string{build.Scheme}, s.Schemes)) == 0 {
		return nil, fmt.Errorf("%s has nothing for %s; it offers %s for %s", build.Core, s, strings.Join(build.Ops, ", "), build.Scheme)
	}
	return ops, nil
}

// only keeps the wanted names; wanting none keeps all.
func only(names, wanted []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return len(wanted) > 0 && !slices.Contains(wanted, name) })
}

// String names the schemes and operations asked for.
func (s Selection) String() string { return strings.Join(slices.Concat(s.Schemes, s.Ops), " ") }

func offer(core *manifest.Core, preset string) string {
	return strings.Join(Ops(core, preset), ", ") + " for " + strings.Join(core.Schemes(preset), ", ")
}

// Ops lists the operations that a preset offers for any of its schemes.
func Ops(core *manifest.Core, preset string) []string {
	var offered []string
	for _, scheme := range core.Schemes(preset) {
		offered = append(offered, core.Ops(preset, scheme)...)
	}
	return only(golden.OpNames(), offered)
}
