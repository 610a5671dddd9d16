package checks

import (
	"bytes"
	"encoding/xml"
	"testing"

	"github.com/pqbench/pqbench/host/record"
)

func TestJUnitKeepsVerdictsAndText(t *testing.T) {
	all := append(OfRecords([]record.Record{
		{Kind: record.KindCore, Status: record.OK, Core: `<b>&"`, Scheme: "saber", Op: "mul", Target: "sim", Verified: 9},
		{Kind: record.KindCore, Status: record.Wrong, Op: "dot", Message: "coefficient 3\x1b\nrepeat ]]> it"},
		{Kind: record.KindCore, Status: record.Error, Message: "no verilator"},
		{Kind: record.KindCore, Status: record.OK, Synthesis: record.Synthesis{FlowError: "no module"}},
	}), Check{Name: "reset", Outcome: NotRun, Message: "a board cannot"})
	var out bytes.Buffer
	if err := JUnit(&out, "run", all); err != nil {
		t.Fatal(err)
	}
	var got junitSuites
	if err := xml.Unmarshal(out.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	suite := got.Suite
	if counts := [4]int{suite.Tests, suite.Failures, suite.Errors, suite.Skipped}; counts != [4]int{5, 1, 2, 1} {
		t.Errorf("tests, failures, errors and skipped are %v", counts)
	}
	if want := (junitCase{Class: `<b>&" saber`, Name: "mul", Output: "9 responses verified"}); suite.Cases[0] != want {
		t.Errorf("got %+v, want %+v", suite.Cases[0], want)
	}
	want := junitProblem{"wrong: coefficient 3\ufffd", "wrong: coefficient 3\ufffd\nrepeat ]]> it"}
	if *suite.Cases[1].Failure != want {
		t.Errorf("got %+v, want %+v", *suite.Cases[1].Failure, want)
	}
	if tally := Tally(all); tally != "1 passed, 1 failed, 2 error, 1 not run" {
		t.Errorf("the tally reads %q", tally)
	}
}
