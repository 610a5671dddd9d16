package design

import (
	"encoding/json"
	"testing"
)

func TestValuesAsTypedSurviveARecord(t *testing.T) {
	for typed, want := range map[string]Value{
		"16": "16", "-3": "-3", "1.5": "1.5", "8'hff": "8'hff",
		"010":         "10", // Verilator would take it for octal
		"4294967296":  "64'sh100000000",
		"-4294967296": "64'shffffffff00000000",
		`a "b"`:       `"a \"b\""`,
		"":            `""`,
	} {
		value := ParseValue(typed)
		data, err := json.Marshal(value)
		var again Value
		if err == nil {
			err = json.Unmarshal(data, &again)
		}
		if value != want || again != want || err != nil || !value.Valid() {
			t.Errorf("%s became %s, and %s after %s (%v); want %s", typed, value, again, data, err, want)
		}
	}
}
