package design

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"text/scanner"
	"unicode"
)

// Modules lists, sorted, the modules and interfaces that the design's Verilog declares, and the
// names that it uses as those of modules are used. The second list also has keywords and types.
func (d Design) Modules() (declared, instantiated []string) {
	declares, uses := map[string]bool{}, map[string]bool{}
	for _, file := range slices.Concat(d.Sources, d.Data) {
		if file.IsVHDL() {
			continue
		}
		var first, second []byte // the two tokens before this one
		for token := range verilogTokens(file.Content) {
			switch {
			case string(second) == "module" || string(second) == "interface":
				declares[string(token)] = true
			case token[0] != '(' && token[0] != '[':
			case isName(first) && (isName(second) || string(second) == "#" && token[0] == '(') && !uses[string(first)]:
				uses[string(first)] = true
			}
			first, second = second, token
		}
	}
	return slices.Sorted(maps.Keys(declares)), slices.Sorted(maps.Keys(uses))
}

func isName(token []byte) bool {
	return len(token) > 0 && (token[0] == '_' || token[0] == '\\' || unicode.IsLetter(rune(token[0])))
}

// verilogTokens yields words, strings and single characters, and leaves out comments.
func verilogTokens(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var s scanner.Scanner
		s.Init(bytes.NewReader(text))
		s.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
		s.Error = func(*scanner.Scanner, string) {} // faults are for the simulator to name
		escaped := false
		s.IsIdentRune = func(char rune, i int) bool {
			if i == 0 {
				escaped = char == '\\'
			}
			return char == '_' || char == '$' || unicode.IsLetter(char) || unicode.IsDigit(char) || escaped && char > ' '
		}
		for s.Scan() != scanner.EOF && yield(text[s.Offset:s.Pos().Offset]) {
		}
	}
}
