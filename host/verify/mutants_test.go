//go:build long

package verify

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

const mutantsPerCore = 35

// The builds that are mutated are small, which keeps the run short, and offer every operation, so
// that all their logic can be reached.
var mutated = map[string]struct {
	scheme string
	params design.Params
}{
	"kyber_ntt:balanced": {"ml-kem-768", design.Params{"Lanes": "4", "Width": "32"}},
	"saber_mul:compact":  {scheme: "lightsaber"},
	"ntru_mul:compact":   {scheme: "ntruhps2048509"},
}

// Each rule rewrites the text that it matches.
var mutationRules = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(` \+ `), " - "}, {regexp.MustCompile(` - `), " + "},
	{regexp.MustCompile(` && `), " || "}, {regexp.MustCompile(` \|\| `), " && "},
	{regexp.MustCompile(` & `), " | "}, {regexp.MustCompile(` \^ `), " | "},
	{regexp.MustCompile(` == `), " != "}, {regexp.MustCompile(` != `), " == "},
	{regexp.MustCompile(` >= `), " > "}, {regexp.MustCompile(` << `), " >> "},
	{regexp.MustCompile(`([ (])[!~]([a-z(])`), "$1$2"},
	{regexp.MustCompile(`1'b0`), "1'b1"}, {regexp.MustCompile(`1'b1`), "1'b0"},
	{regexp.MustCompile(`([ (])'0`), "$1'1"}, {regexp.MustCompile(` ([-+]) 1\b([^'])`), " $1 2$2"},
	{regexp.MustCompile(`!(rst_ni|aresetn)\b`), "1'b0"}, {regexp.MustCompile(`\b(rst_ni|aresetn) &&`), "1'b1 &&"},
}

// Sizes and elaboration checks are left alone: a larger buffer is no fault.
var declaration = regexp.MustCompile(`^\s*(localparam|parameter|input|output|logic|for \(|module)|\$error|begin : gen_`)

type mutant struct {
	file, line int
	name, text string
}

// mutants lists every mutation of a design, in an order that is arbitrary but fixed.
func mutants(d design.Design) (all []mutant) {
	for file, source := range d.Sources {
		for number, line := range strings.Split(string(source.Content), "\n") {
			code, _, _ := strings.Cut(line, "//")
			if declaration.MatchString(code) {
				continue
			}
			for _, rule := range mutationRules {
				for _, at := range rule.pattern.FindAllStringSubmatchIndex(code, -1) {
					text := string(rule.pattern.ExpandString([]byte(code[:at[0]]), rule.with, code, at)) + code[at[1]:]
					all = append(all, mutant{file, number, source.Name + ": " + strings.Join(strings.Fields(text), " "), text})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b mutant) int { return strings.Compare(cache.Key(a.name), cache.Key(b.name)) })
	return all
}

func (m mutant) apply(d design.Design) design.Design {
	lines := strings.Split(string(d.Sources[m.file].Content), "\n")
	lines[m.line] = m.text
	d.Sources = slices.Clone(d.Sources)
	d.Sources[m.file].Content = []byte(strings.Join(lines, "\n"))
	return d
}

// elaborated digests the C++ of a design, or gives "" if it is no longer legal.
func elaborated(t *testing.T, runner *job.Runner, d design.Design) string {
	t.Helper()
	digest, err := cache.Value(t.Context(), runner.Cache, "test", cache.Key("elaborated", d), func() (string, error) {
		dir := t.TempDir()
		// A mutated size can make a design that would take all memory.
		args := []string{"-c", `ulimit -v 1500000; ulimit -t 10; exec verilator "$@"`, "sh", "--cc", "--Mdir", "cpp", "-Wno-fatal", "-Werror-USERERROR", "-Werror-SELRANGE", "--no-assert", "--top-module", d.Top}
		for _, name := range d.Params.Names() {
			args = append(args, fmt.Sprintf("-G%s=%s", name, d.Params[name]))
		}
		if err := d.Stage(dir); err != nil {
			return "", err
		}
		_, illegal := runner.Tools.Run(t.Context(), dir, "sh", append(args, d.SourceNames()...)...)
		if illegal != nil {
			return "", t.Context().Err()
		}
		paths, err := filepath.Glob(filepath.Join(dir, "cpp", "*.cpp"))
		var code [][]byte
		for _, path := range paths {
			content, _ := os.ReadFile(path)
			code = append(code, content)
		}
		return cache.Key(code), err
	})
	if err != nil {
		t.Fatal(err)
	}
	return digest
}

// TestMutants proves the checks. A mutation that does not compile, or that changes nothing in the
// build because its line is not elaborated there, is no mutant, and the next is drawn.
func TestMutants(t *testing.T) {
	tools, store := toolchaintest.Require(t, "verilator")
	runner := &job.Runner{Tools: tools, Cache: store}
	var equivalent map[string]string
	if _, err := toml.DecodeFile("testdata/equivalent_mutants.toml", &equivalent); err != nil {
		t.Fatal(err)
	}
	options := Options{Checks: Names[:len(Names)-1], Terse: true}
	var total, killed, gated atomic.Int32
	t.Run("of", func(t *testing.T) {
		for core, build := range mutated {
			t.Run(core, func(t *testing.T) {
				t.Parallel()
				template := job.Job{Overrides: build.params, Seed: 1, Vectors: 100, Flow: flow.Options{Name: job.NoFlow}}
				jobs, err := job.Selection{Cores: []string{core}, Schemes: []string{build.scheme}}.Jobs(template)
				if err != nil {
					t.Fatal(err)
				}
				j, original := jobs[0], jobs[0].Build.Sim
				if all := Simulated(t.Context(), runner, j, options); checks.Count(all, checks.Failed)+checks.Count(all, checks.Broken) > 0 {
					t.Fatal("the core itself fails: ", checks.Tally(all))
				}
				baseline := cycles(t, runner, j)
				seen, drawn := map[string]bool{"": true, elaborated(t, runner, original): true}, 0
				for _, m := range mutants(original) {
					j.Build.Sim = m.apply(original)
					if drawn == mutantsPerCore {
						break
					}
					if code := elaborated(t, runner, j.Build.Sim); !seen[code] {
						seen[code] = true
						drawn++
						total.Add(1)
						switch all := Simulated(t.Context(), runner, j, options); {
						case checks.Count(all, checks.Failed) > 0:
							killed.Add(1)
							t.Logf("killed by %s: %s", all[len(all)-1].Name, m.name)
						case checks.Count(all, checks.Broken) > 0:
							t.Errorf("%s: %s", m.name, all[0].Message)
						case slower(cycles(t, runner, j), baseline):
							gated.Add(1)
							t.Logf("right but slower, which compare catches: %s", m.name)
						case equivalent[m.name] != "":
							t.Logf("equivalent: %s", m.name)
						default:
							t.Errorf("SURVIVED, line %d of %s", m.line+1, m.name)
						}
					}
				}
			})
		}
	})
	t.Logf("verify killed %d of %d mutants, and %d more only take more cycles", killed.Load(), total.Load(), gated.Load())
	if total.Load() < 100 || 100*killed.Load() < 95*total.Load() {
		t.Error("want 95% of at least 100")
	}
}

func cycles(t *testing.T, runner *job.Runner, j job.Job) []record.Record {
	t.Helper()
	records, err := runner.Run(t.Context(), j)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func slower(mutant, original []record.Record) bool {
	return !slices.EqualFunc(mutant, original, func(m, o record.Record) bool {
		return m.LatencyCycles <= o.LatencyCycles && m.IntervalCycles <= o.IntervalCycles
	})
}
