package hw_test

import (
	"regexp"
	"testing"
)

// Yosys takes a unary operator before a cast as a part of the cast's size. So it reads -W'(x) as x,
// with no message, where simulators negate.
var operatorBeforeCast = regexp.MustCompile(`(?m)^.*(?:[(=,?:{<>*]\s*[-&|^]|[~!])\s*(?:\w+|\([^()]*\))'\(.*$`)

func TestNoCastFollowsAUnaryOperator(t *testing.T) {
	for text, misread := range map[string]bool{
		"a = -W'(3);": true, "a = b & ~(W + 1)'(c);": true, "f(!8'(b))": true, "a = b - W'(3);": false, "a = -(W'(3));": false,
	} {
		if operatorBeforeCast.MatchString(text) != misread {
			t.Errorf("%s: the pattern should give %v", text, misread)
		}
	}
	for _, build := range onePerPreset(distinctBuilds(t, foldersWithCores...)) {
		for _, file := range build.Synth.Sources {
			for _, line := range operatorBeforeCast.FindAll(file.Content, -1) {
				t.Errorf("%s: put the cast in brackets: %s", file.Name, line)
			}
		}
	}
}
