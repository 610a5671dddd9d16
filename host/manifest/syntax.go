package manifest

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

var tomlStringsAndComments = regexp.MustCompile(
	`#.*|(?s:"""(?:[^\\]|\\.)*?"{3,5}|'''.*?'{3,5})|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`)

// checkNesting refuses deep brackets and long dotted keys, which cost the parser quadratic time.
func checkNesting(text string) error {
	brackets, dots := 0, 0
	for _, char := range tomlStringsAndComments.ReplaceAllString(text, "") {
		switch char {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			dots++
		case '\n', ',', '=':
			dots = 0
		}
		if max(brackets, dots) > maxNesting {
			return fmt.Errorf("tables or lists nest past the limit of %d levels", maxNesting)
		}
	}
	return nil
}

// syntaxError quotes the line at fault, and names the slips that the parser's words hide.
func syntaxError(text string, err error) error {
	var syntax toml.ParseError
	if !errors.As(err, &syntax) {
		return err
	}
	lines := strings.Split(text, "\n")
	line := strings.TrimSpace(lines[min(max(syntax.Position.Line, 1), len(lines))-1])
	hint := ""
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		hint = `; use straight quotes (")`
	case strings.Contains(line, `\`):
		hint = "; write paths with /"
	case unquotedValue.MatchString(line):
		hint = "; text and sized numbers need quotes"
	}
	return fmt.Errorf("line %d: %s%s\n    %.100s", syntax.Position.Line, syntax.Message, hint, line)
}

var unquotedValue = regexp.MustCompile(`=\s*\[?\s*([A-Za-z_]|\d*'[a-zA-Z]\w*$)`)
