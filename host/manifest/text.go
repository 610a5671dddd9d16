package manifest

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// plainText undoes what editors add: a byte-order mark, UTF-16 and other line ends. It ends the last line,
// without which older Verilators drop the last word of a memory file.
func plainText(content []byte) []byte {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content); err == nil {
		content = decoded
	}
	content = []byte(lineEnds.Replace(string(content)))
	if !bytes.HasSuffix(content, []byte("\n")) {
		content = append(content, '\n')
	}
	return content
}

func unknown(kind, name string, choices []string) error {
	return fmt.Errorf("unknown %s %q; the choices are %s", kind, name, strings.Join(choices, ", "))
}
