// Package design holds RTL as plain data: every file that a tool will read, by content.
package design

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Design is a top module with all its inputs. Its files share one folder and have names that
// are safe in any tool script, so tools need no include path and never see a user's path.
type Design struct {
	Top     string   `json:"top"`
	Params  Params   `json:"params,omitempty"`
	Defines []string `json:"defines,omitempty"` // NAME or NAME=VALUE
	Sources []File   `json:"sources"`           // in reading order
	Data    []File   `json:"data,omitempty"`    // includes and memory files
	// Part, if set, asks a flow to measure only this module, with the parameters that Top gives it.
	Part string `json:"part,omitempty"`
}

// A File is a name in the design's folder, and its content.
type File struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// IsVHDL tells the file's language by its name. Any other source is Verilog or SystemVerilog.
func (f File) IsVHDL() bool {
	extension := strings.ToLower(filepath.Ext(f.Name))
	return extension == ".vhd" || extension == ".vhdl"
}

// SourceNames lists the sources in reading order.
func (d Design) SourceNames() []string {
	names := make([]string, len(d.Sources))
	for i, file := range d.Sources {
		names[i] = file.Name
	}
	return names
}

// Stage writes all the design's files into dir, where a tool can then run.
func (d Design) Stage(dir string) error {
	return WriteFiles(dir, slices.Concat(d.Sources, d.Data))
}

// Staged calls use with a temporary folder that holds the design's files.
func (d Design) Staged(use func(dir string) error) error {
	dir, err := os.MkdirTemp("", "pqbench-design")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := d.Stage(dir); err != nil {
		return err
	}
	return use(dir)
}

// WriteFiles writes files into dir.
func WriteFiles(dir string, files []File) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
