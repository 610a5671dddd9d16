package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/starter"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// A paperCore is a core's folder with made-up records, so that no tool has to run.
type paperCore struct {
	t   *testing.T
	dir string
}

func newPaperCore(t *testing.T) paperCore {
	c := paperCore{t, filepath.Join(t.TempDir(), "my core")}
	if _, err := starter.Write(c.dir, "saber", "mul", "dot"); err != nil {
		t.Fatal(err)
	}
	return c
}

// save stores a record of the sources as they are now.
func (c paperCore) save(dir, op string, cycles, area int, flow string) {
	c.t.Helper()
	core, _, err := manifest.Open(c.dir)
	if err != nil {
		c.t.Fatal(err)
	}
	r := record.Record{
		Kind: record.KindCore, Status: record.OK, Core: core.Name, Scheme: "saber", Op: op, Target: "sim",
		Cycles: record.Cycles{LatencyCycles: cycles},
		Synthesis: record.Synthesis{
			Flow: flow, FlowVersion: "yosys 0.69", SlicesEq: &area, ClockMHz: 250, ClockSource: record.ClockEstimate,
		},
	}
	r.CorePath = c.dir
	r.Derive()
	if r.SourceHash, err = core.SourceHash(); err == nil {
		err = record.Save(dir, r)
	}
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c paperCore) edit() {
	path := filepath.Join(c.dir, manifest.FileName)
	putText(c.t, path, "# edited\n"+textOf(c.t, path))
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func putText(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCompareGates(t *testing.T) {
	core, before, after := newPaperCore(t), t.TempDir(), t.TempDir()
	for _, dir := range []string{before, after} {
		core.save(dir, "mul", 100, 1000, "xc7")
		core.save(dir, "dot", 300, 1000, "xc7")
	}
	pqbench(t, "compare", before, after).expect(t, 0, "2 unchanged")

	core.edit()
	core.save(after, "mul", 100, 1050, "xc7")
	pqbench(t, "compare", before, after, "--area-tolerance", "5").expect(t, exitVerdict, "1 of 2 rows fail", "stale", "tolerated")

	faster, slower := t.TempDir(), t.TempDir()
	core.save(faster, "mul", 10_000, 1000, "xc7")
	core.save(slower, "mul", 10_001, 1000, "xc7")
	pqbench(t, "compare", faster, slower).expect(t, exitVerdict, "10000 → 10001 (+0.01%)")

	core.save(after, "dot", 290, 1000, "xc7")
	pqbench(t, "compare", before, after, "--op", "dot").expect(t, 0, "latency cycles 300 → 290 (-3.3%)")
	files := filepath.Join(t.TempDir(), "new folder", "compare")
	pqbench(t, "compare", before, after, "--junit", files+".xml", "--markdown", files+".md").expect(t, exitVerdict, "1000 → 1050")
	if xml, md := textOf(t, files+".xml"), textOf(t, files+".md"); !strings.Contains(xml, `tests="2" failures="1"`) || !strings.Contains(md, "| regressed |") {
		t.Errorf("%s\n%s", xml, md)
	}

	routed := t.TempDir()
	core.save(routed, "mul", 100, 9, "ecp5")
	core.save(routed, "dot", 300, 9, "ecp5")
	pqbench(t, "compare", before, routed).expect(t, exitFailure, "unlike flows: xc7 and ecp5", "--cycles-only")
	pqbench(t, "compare", before, routed, "--cycles-only").expect(t, 0)

	putText(t, filepath.Join(routed, "cut.json"), `{"format": 1, "res`)
	pqbench(t, "compare", before, routed, "--cycles-only").expect(t, exitFailure, "cut.json")
	pqbench(t, "compare", before).expect(t, exitFailure, "name two folders")
	pqbench(t, "compare", t.TempDir(), after).expect(t, exitFailure, "holds no records")
	pqbench(t, "compare", before, t.TempDir()).expect(t, exitVerdict, "lost")
	pqbench(t, "compare", before, after, "--area-tolerance", "NaN").expect(t, exitFailure, "percentage")
	pqbench(t, "compare", before, after, "--op", "ntt").expect(t, exitFailure, "choose from dot, mul")
}

func TestTheWorkflowInTheManualIsValid(t *testing.T) {
	tools, _ := toolchaintest.Require(t, "actionlint")
	_, workflow, _ := strings.Cut(textOf(t, "../../docs/ci.md"), "```yaml\n")
	workflow, _, _ = strings.Cut(workflow, "```")
	dir := t.TempDir()
	if _, err := tools.Run(t.Context(), dir, "actionlint", putText(t, filepath.Join(dir, "pqbench.yml"), workflow)); err != nil {
		t.Error(err)
	}
	lines := regexp.MustCompile(`run: pqbench (.*)`).FindAllStringSubmatch(workflow, -1)
	if len(lines) < 4 {
		t.Fatalf("the workflow has only the commands %q", lines)
	}
	for _, line := range lines {
		args, err := shellquote.Split(line[1])
		if err != nil {
			t.Fatal(err)
		}
		pqbench(t, append(args, "--help")...).expect(t, 0) // an unknown command or flag still fails
	}
}

func TestReportMergesAndMarks(t *testing.T) {
	core, lab1, lab2 := newPaperCore(t), t.TempDir(), t.TempDir()
	core.save(lab2, "mul", 111, 1000, "xc7")
	core.save(lab2, "dot", 333, 1000, "xc7")
	if o := pqbench(t, "report", lab2).expect(t, 0, "111"); strings.Contains(o.stdout, "stale") {
		t.Error(o.stdout)
	}
	core.edit()
	core.save(lab1, "mul", 222, 1000, "xc7")
	putText(t, filepath.Join(lab1, "cut.json"), "{")
	o := pqbench(t, "report", lab1, lab2).expect(t, 0, "222", "333", "cut.json")
	if strings.Contains(o.stdout, "0.444") || strings.Count(o.stdout, "my core§") != 1 {
		t.Errorf("want the fresh mul and a stale dot:\n%s", o.stdout)
	}
	pqbench(t, "report", lab2, "--format", "json").expect(t, 0, `"stale": true`)
	pqbench(t, "report", lab1, "--peers").expect(t, 0, "SABER_HW multiplier", "13.8×")

	sheet := putText(t, filepath.Join(t.TempDir(), "mine.csv"), "Design;Scheme;Op;Source;µs\nRival;Saber;mul;A paper;1,5\n")
	pqbench(t, "report", lab1, "--figures", sheet).expect(t, 0, "Rival [1]", "1.50", "[1] A paper.", "As reported by their authors")

	pqbench(t, "report", t.TempDir()).expect(t, exitFailure, "no records")
	pqbench(t, "report", filepath.Join(lab1, "absent")).expect(t, exitFailure, "absent")
	pqbench(t, "report", lab1, "--format", "word").expect(t, exitFailure, "choose from table, markdown")
	pqbench(t, "report", lab2, "--format", "svg").expect(t, exitFailure, "2 plots")
}

func TestReportWritesFiles(t *testing.T) {
	core, records, out := newPaperCore(t), t.TempDir(), t.TempDir()
	core.save(records, "mul", 111, 1000, "xc7")
	pqbench(t, "report", records, "--out", filepath.Join(out, "all")).expect(t, 0)
	entries, _ := os.ReadDir(filepath.Join(out, "all"))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := []string{
		"latency-area-mul-category3-xc7.pdf", "latency-area-mul-category3-xc7.svg",
		"report.csv", "report.html", "report.md", "report.tex", "report.txt",
	}; !slices.Equal(names, want) {
		t.Errorf("wrote %q", names)
	}
	for name, start := range map[string]string{"a.HTML": "<!DOCTYPE", "a.svg": "<svg", "a.pdf": "%PDF", "a.tex": "% Needs"} {
		pqbench(t, "report", records, "--out", filepath.Join(out, name)).expect(t, 0)
		if text := textOf(t, filepath.Join(out, name)); !strings.HasPrefix(text, start) {
			t.Errorf("%s starts with %.20q", name, text)
		}
	}

	const marked = "before\n<!-- pqbench report --op mul -->\nold\n<!-- /pqbench report -->\nafter\n"
	page := putText(t, filepath.Join(out, "README.md"), marked)
	pqbench(t, "report", records, "--update", page).expect(t, 0)
	if text := textOf(t, page); !regexp.MustCompile(`(?s)^before\n.*\| my core \| saber \| 111 \|.*-->\nafter\n$`).MatchString(text) || strings.Contains(text, "old") {
		t.Error(text)
	}
	mistyped := strings.Replace(marked, "mul", "mull", 1)
	pqbench(t, "report", records, "--update", putText(t, page, mistyped)).expect(t, exitFailure, "line 2", "choose from mul")
	if textOf(t, page) != mistyped {
		t.Error("a failed update changed the page")
	}
}
