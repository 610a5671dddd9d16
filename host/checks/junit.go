package checks

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/pqbench/pqbench/host/table"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Summary string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes the checks as one test suite of JUnit XML.
func JUnit(w io.Writer, suite string, all []Check) error {
	document := junitSuites{Suite: junitSuite{
		Name: suite, Tests: len(all),
		Failures: Count(all, Failed), Errors: Count(all, Broken), Skipped: Count(all, NotRun),
	}}
	for _, check := range all {
		c := junitCase{Class: check.Subject, Name: check.Name}
		problem := &junitProblem{table.Summary(check.Message), check.Message}
		switch check.Outcome {
		case Passed:
			c.Output = check.Message
		case Failed:
			c.Failure = problem
		case NotRun:
			c.Skipped = problem
		default:
			c.Error = problem
		}
		document.Suite.Cases = append(document.Suite.Cases, c)
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}
