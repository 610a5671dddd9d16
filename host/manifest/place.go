package manifest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pqbench/pqbench/hw"
)

// A place is a file or a folder, on disk or built in.
type place struct {
	builtin bool
	volume  string // a drive, where the system has them
	path    string // from the root, with slashes
}

func onDisk(absolute string) place {
	volume := filepath.VolumeName(absolute)
	return place{volume: volume, path: path.Join(".", filepath.ToSlash(absolute[len(volume):]))}
}

func (p place) root() fs.FS {
	if p.builtin {
		return hw.FS
	}
	return os.DirFS(p.volume + "/")
}

// split tells where a path that was written in folder p starts, and the way from there.
func (p place) split(written string) (start place, way string) {
	way = strings.ReplaceAll(written, `\`, "/")
	if rest, ok := strings.CutPrefix(way, libraryPrefix); ok {
		return library, rest
	}
	if filepath.IsAbs(way) {
		volume := filepath.VolumeName(way)
		return place{volume: volume, path: "."}, way[len(volume):]
	}
	return p, way
}

func (p place) join(written string) place {
	joined, way := p.split(written)
	joined.path = path.Join(joined.path, way)
	return joined
}

func (p place) parent() place { return p.join("..") }
func (p place) base() string  { return path.Base(p.path) }

func (p place) isFile() bool {
	info, err := fs.Stat(p.root(), p.path)
	return err == nil && info.Mode().IsRegular()
}

func (p place) isFolder() bool {
	info, err := fs.Stat(p.root(), p.path)
	return err == nil && info.IsDir()
}

var globSyntax = regexp.MustCompile(`[*?[\\]`)

// glob lists the files that a pattern matches, sorted. As in a shell, a wildcard skips hidden files.
func (p place) glob(pattern string) ([]place, error) {
	if exact := p.join(pattern); exact.isFile() {
		return []place{exact}, nil
	}
	if strings.Contains(pattern, "**") {
		return nil, errors.New("** is not supported; list each level, as in rtl/*.v and rtl/*/*.v")
	}
	found, way := p.split(pattern)
	matches, err := fs.Glob(found.root(), path.Join(globSyntax.ReplaceAllString(found.path, `\$0`), way))
	var files []place
	for _, found.path = range matches {
		if found.isFile() && !strings.HasPrefix(found.base(), ".") {
			files = append(files, found)
		}
	}
	return files, err
}

// read gives a file's content, unless it is longer than limit.
func (p place) read(limit int) ([]byte, error) {
	info, err := fs.Stat(p.root(), p.path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", p.base())
	case info.Size() > int64(limit):
		return nil, fmt.Errorf("%s has %d bytes, past the limit of %d", p.base(), info.Size(), limit)
	}
	return fs.ReadFile(p.root(), p.path)
}
