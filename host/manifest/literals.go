package manifest

import (
	"bytes"
	"regexp"
)

// Each pattern finds string literals, and what must be stepped over because it may hold a quote
// or names a file that the design writes.
var (
	verilogTokens = regexp.MustCompile(`//.*|(?s:/\*.*?(?:\*/|\z))|\\\S+|` +
		`\$(?:dumpfile|writemem[bh])\s*\(\s*"[^"\n]*"|\$fopen\s*\(\s*"[^"\n]*"\s*(?:\)|,\s*"[wa][^"\n]*")|` +
		`"(?:[^"\\\n]|\\(?s:.))*"?`)
	vhdlTokens = regexp.MustCompile(`--.*|(?s:/\*.*?(?:\*/|\z))|'"'|"[^"\n]*"?`)
)

func isLiteral(token []byte) bool {
	return len(token) > 2 && token[0] == '"' && token[len(token)-1] == '"'
}

// replaceLiterals passes each string literal that is not empty through replace. The pattern is slow,
// so it sees only the lines that matter.
func replaceLiterals(tokens *regexp.Regexp, text []byte, replace func(literal []byte) []byte) []byte {
	var out []byte
	copied, opening := 0, -1
	for at := 0; ; {
		if opening < at {
			opening = at + nextOpening(text[at:])
			if opening == len(text) {
				break
			}
			at += bytes.LastIndexByte(text[at:opening], '\n') + 1
		}
		found := tokens.FindIndex(text[at:])
		if found == nil {
			break
		}
		start := at + found[0]
		if at += found[1]; isLiteral(text[start:at]) {
			out = append(append(out, text[copied:start]...), replace(text[start:at])...)
			copied = at
		}
	}
	return append(out, text[copied:]...)
}

// nextOpening finds where a literal, or a token that spans lines, may begin. It gives len(text) for none.
func nextOpening(text []byte) int {
	for i, char := range text {
		switch rest := text[i:]; {
		case char == '"':
			return i
		case char != '/' && char != '$':
		case bytes.HasPrefix(rest, []byte("/*")), bytes.HasPrefix(rest, []byte("$fopen")),
			bytes.HasPrefix(rest, []byte("$dumpfile")), bytes.HasPrefix(rest, []byte("$writemem")):
			return i
		}
	}
	return len(text)
}
