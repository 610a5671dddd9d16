package manifest

import (
	"bytes"
	"regexp"
	"testing"
)

func FuzzSkippingLinesMissesNoLiteral(f *testing.F) {
	for _, seed := range []string{
		"a // \"no\"\nb \"yes\" /* \n\"no\"\n */ \\e\"sc \"yes\"",
		"$fopen(\n\"no\", \"w\")\n$writememh\n(\"no\") $dumpfile (\n\"no\") \"a\\\nb\"",
		"x <= '\"'; -- \"no\"\ny <= \"yes\"; \"open\n/* open \"no\"",
	} {
		f.Add([]byte(seed))
	}
	mark := func(token []byte) []byte {
		if isLiteral(token) {
			return []byte("<" + string(token) + ">")
		}
		return token
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, tokens := range []*regexp.Regexp{verilogTokens, vhdlTokens} {
			if got, want := replaceLiterals(tokens, text, mark), tokens.ReplaceAllFunc(text, mark); !bytes.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}
