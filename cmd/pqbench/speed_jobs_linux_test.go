//go:build long

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/pqbench/pqbench/host/pqkem"
	"github.com/pqbench/pqbench/host/record"
)

// The states of the cache in which a job is timed.
const (
	uncached = "–"     // the job has no use for it
	cold     = "cold"  // it has only the tools, and Verilator's run-time library
	built    = "built" // it has the models and syntheses, but no simulation
	warm     = "warm"  // the very job has run before
)

// A timedJob is a row of docs/speed.md.
type timedJob struct {
	cache, name string
	prepare     func(d *desk)
	run         func(d *desk) cost
}

func typed(cache, line string, prepare ...func(*desk)) timedJob {
	return timedJob{cache, "`" + line + "`", func(d *desk) {
		d.sh("pqbench new my_core --scheme saber").expect(d.t, 0)
		for _, step := range prepare {
			step(d)
		}
	}, func(d *desk) cost { return d.meter("pqbench " + line).wait() }}
}

var timedJobs = []timedJob{
	typed(uncached, "--help"),
	typed(uncached, "list"),
	typed(uncached, "setup"),
	typed(uncached, "new other --scheme saber"),

	typed(warm, "run"),
	typed(cold, "run ./my_core"),
	typed(warm, "run ./my_core"),
	typed(built, "run ./my_core --vectors 1000"),
	typed(built, "run kyber_ntt --scheme ml-kem-768 --op mul --vectors 10000"),
	typed(built, "run kyber_ntt --scheme ml-kem-768 --op mul --vectors 100000"),
	typed(built, "run mlkem --scheme ml-kem-768 --flow none"),
	typed(cold, "run saber_mul --scheme saber --param Width=512 --param Lanes=16 --param Taps=4 --flow none"),
	typed(cold, "run ./large --flow none", largeCore),
	typed(warm, "run ./large --flow none", largeCore),
	typed(warm, "run --all --flow none --vectors 4"),

	typed(cold, "verify ./my_core"),
	typed(built, "verify ./my_core --vectors 1000"),
	typed(built, "verify kyber_ntt --scheme ml-kem-768"),
	typed(built, "verify mlkem --scheme ml-kem-768"),
	typed(built, "verify kyber_ntt --scheme ml-kem-768 --op mul --check random --vectors 10000"),
	typed(built, "verify kyber_ntt --scheme ml-kem-768 --op mul --check random --vectors 100000"),
	typed(uncached, "export ./my_core --vectors 1000"),
	typed(uncached, "export ./my_core --vectors 10000"),

	typed(cold, "sweep ./my_core --param Lanes=4,8,16 --flow none"),
	typed(warm, "sweep ./my_core --param Lanes=4,8,16 --flow none"),
	typed(warm, "sweep ./large --param Lanes=4,8,16 --flow none", largeCore),
	typed(built, "codesign --jobs 1"),
	typed(uncached, "handshake --trials 100"),
	typed(uncached, "kat"),
	typed(uncached, "kat --check saber.rsp --scheme saber", knownAnswers),
	typed(built, "kat --check saber.rsp --scheme saber --core saber_mul", knownAnswers),

	typed(uncached, "import 10MB.rpt", longReport),
	typed(uncached, "report 1000_records", manyRecords(1000)),
	typed(uncached, "report 10000_records", manyRecords(10000)),
	typed(uncached, "compare 1000_records 1000_records", manyRecords(1000)),
	typed(uncached, "compare 10000_records 10000_records", manyRecords(10000)),

	typed(cold, "board build saber_mul:compact --scheme saber --board icebreaker --out build"),
	onSimulatedBoard("uart", 100),
	onSimulatedBoard("xdma", 1000),

	goAPI("saber", 10000),
	goAPI("saber@saber_mul", 100),
	goAPI("saber@saber_mul", 1000),
}

// largeCore is the starter's with 1,000 more files: 200,000 lines, as a whole chip's sources may have.
func largeCore(d *desk) {
	d.sh("pqbench new large --scheme saber; mkdir large/ip; sed -i 's|^sources = .|&\"ip/*.sv\", |' large/core.toml").expect(d.t, 0)
	for file := range 1000 {
		var text strings.Builder
		fmt.Fprintf(&text, "module ip%d (input logic clk_i, input logic [31:0] a_i, output logic [31:0] r_o[200]);\n", file)
		for i := range 198 {
			fmt.Fprintf(&text, "  always_ff @(posedge clk_i) r_o[%d] <= a_i + %[1]d;  // a stage\n", i)
		}
		noError(d.t, os.WriteFile(d.path(fmt.Sprintf("large/ip/ip%d.sv", file)), []byte(text.String()+"endmodule\n"), 0o644))
	}
}

func knownAnswers(d *desk) { d.sh("pqbench kat --scheme saber --out - >saber.rsp").expect(d.t, 0) }

// longReport is the sample timing report with 10 MB of paths.
func longReport(d *desk) {
	const step = "    SLICE_X12Y34         LUT6 (Prop_lut6_I0_O)        0.124     2.345 r  u_kernel/sum_i_1/O\n"
	sample, err := os.ReadFile(broughtFiles["timing.rpt"])
	noError(d.t, err)
	noError(d.t, os.WriteFile(d.path("10MB.rpt"), append(sample, strings.Repeat(step, 10e6/len(step))...), 0o644))
}

// manyRecords copies the published records of cores under new names, each into a file of its own.
func manyRecords(count int) func(*desk) {
	return func(d *desk) {
		published, _, err := record.Load(publishedResults)
		noError(d.t, err)
		dir := d.path(fmt.Sprint(count, "_records"))
		noError(d.t, os.Mkdir(dir, 0o755))
		for i := 0; count > 0; i++ {
			if r := published[i%len(published)]; r.Kind == record.KindCore {
				r.Core += fmt.Sprint(i / len(published))
				var text strings.Builder
				noError(d.t, record.Write(&text, []record.Record{r}))
				noError(d.t, os.WriteFile(dir+"/"+r.FileStem()+".json", []byte(text.String()), 0o644))
				count--
			}
		}
	}
}

// onSimulatedBoard counts the board's model as the tool, and the rest of `board serve` as our own.
func onSimulatedBoard(link string, vectors int) timedJob {
	line := fmt.Sprint("run --op mul --vectors ", vectors)
	return timedJob{built, fmt.Sprintf("`%s` on a simulated `%s` board", line, link), func(*desk) {}, func(d *desk) cost {
		board := d.meter("pqbench board serve saber_mul:compact --scheme saber --link " + link + " >target")
		d.sh("timeout 600 sh -c 'until test -s target; do sleep 0.1; done'").expect(d.t, 0)
		c := d.meter(`pqbench ` + line + ` --target "$(cat target; rm target)"`).wait()
		noError(d.t, syscall.Kill(board.pid, syscall.SIGINT))
		served := board.wait()
		c.own, c.tools = c.own+served.own, served.tools
		return c
	}}
}

func goAPI(name string, calls int) timedJob {
	cache := map[bool]string{false: uncached, true: built}[strings.Contains(name, "@")]
	return timedJob{cache, fmt.Sprintf("Go API: %d encapsulations on `%s`", calls, name), func(*desk) {}, func(d *desk) cost {
		return inProcess(d.t, func() {
			scheme, err := pqkem.Open(d.t.Context(), name)
			noError(d.t, err)
			defer scheme.Close()
			public, _, err := scheme.GenerateKeyPair()
			for i := 0; i < calls && err == nil; i++ {
				_, _, err = scheme.Encapsulate(public)
			}
			noError(d.t, err)
		})
	}}
}
