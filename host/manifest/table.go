package manifest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
)

// A table is a TOML table whose keys are taken one by one, so that those left over are known.
// All tables of a file share its first error.
type table struct {
	path    string // such as "preset.fast."
	entries map[string]any
	asked   []string
	err     *error
}

// fail blames a key, unless something else failed before or err is nil.
func (t *table) fail(key string, err error) {
	if err != nil && *t.err == nil {
		*t.err = fmt.Errorf("%s%s: %w", t.path, key, err)
	}
}

func (t *table) keys() []string { return slices.Sorted(maps.Keys(t.entries)) }

// take removes the entry that is spelled like key, in any case, and gives nil if there is none.
func (t *table) take(key string) (value any) {
	t.asked = append(t.asked, key)
	for written, entry := range t.entries {
		if !golden.SameName(written, key) {
			continue
		}
		if value != nil {
			t.fail(key, errors.New("the key is given twice"))
		}
		value = entry
		delete(t.entries, written)
	}
	return value
}

// typed takes an entry of type T, which example shows. It gives zero for an absent one.
func typed[T any](t *table, key, example string) T {
	entry := t.take(key)
	value, ok := entry.(T)
	if entry != nil && !ok {
		t.fail(key, fmt.Errorf("write it like %s", example))
	}
	return value
}

func (t *table) text(key string) string {
	return strings.TrimSpace(typed[string](t, key, key+` = "text"`))
}

// list takes a list of strings, or one string as a list of one. It gives nil for an absent one.
func (t *table) list(key string) []string {
	entry := t.take(key)
	if entry == nil {
		return nil
	}
	items, ok := entry.([]any)
	if !ok {
		items = []any{entry}
	}
	list := make([]string, len(items))
	for i, item := range items {
		text, _ := item.(string)
		if list[i] = strings.TrimSpace(text); list[i] == "" {
			t.fail(key, fmt.Errorf(`write it like %s = ["one", "two"]`, key))
		}
	}
	return list
}

// table takes a table, and gives an empty one for an absent one.
func (t *table) table(key string) *table {
	entries := typed[map[string]any](t, key, "a table, under ["+t.path+key+"]")
	return &table{path: t.path + key + ".", entries: entries, err: t.err}
}

// finish refuses the keys that nothing took.
func (t *table) finish() {
	for _, key := range t.keys() {
		t.fail(key, fmt.Errorf("unknown key; the choices are %s", strings.Join(t.asked, ", ")))
	}
}
