package manifest

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pqbench/pqbench/host/design"
)

// Limits on a design, includes and memory files counted.
const (
	maxDesignBytes = 256 << 20
	maxDesignFiles = 10_000
)

// A bundle gathers a design's files into one flat folder.
type bundle struct {
	search      []place          // where a name is looked for, after the folder of the file that holds it
	listed      map[string]place // the manifest's data files, by base name
	dataFolders map[place]bool

	queue  []place // every file, in the order found
	names  map[place]string
	taken  map[string]bool // in lower case, for the file systems that ignore it
	tried  map[string]int  // how often a name was wanted
	probed map[place]bool
}

// flatten reads the common sources, then the extra ones, and every file that they or the values name.
func (c *Core) flatten(extra []string, values []design.Value) (flat, error) {
	b := bundle{
		search: []place{c.folder}, listed: map[string]place{}, dataFolders: map[place]bool{},
		names: map[place]string{},
		taken: map[string]bool{}, tried: map[string]int{}, probed: map[place]bool{},
	}
	for _, dir := range c.includeDirs {
		if !c.folder.join(dir).isFolder() {
			return flat{}, fmt.Errorf("include_dirs: there is no folder %q", dir)
		}
		b.search = append(b.search, c.folder.join(dir))
	}
	sources, err := c.expand("source", slices.Concat(c.sources, extra))
	if err != nil {
		return flat{}, err
	}
	data, err := c.expand("data", c.data)
	if err != nil {
		return flat{}, err
	}
	for _, file := range sources {
		b.add(file)
	}
	sourceCount := len(b.queue)
	isData := map[place]bool{}
	for _, file := range data {
		b.add(file)
		isData[file] = true
		b.listed[file.base()], b.dataFolders[file.parent()] = file, true
	}

	d := flat{Design: design.Design{Top: c.top}, rewritten: map[design.Value]design.Value{}}
	for _, value := range values {
		d.rewritten[value] = design.Value(b.rewrite(c.folder, verilogTokens, []byte(value)))
	}
	for _, define := range c.defines {
		d.Defines = append(d.Defines, string(b.rewrite(c.folder, verilogTokens, []byte(define))))
	}
	files, err := b.read(sourceCount)
	if err != nil {
		return flat{}, err
	}
	d.Sources, d.Data = files[:sourceCount:sourceCount], files[sourceCount:]

	// A computed name cannot be rewritten, so a listed file also keeps its path below the core's folder.
	for i, file := range b.queue {
		below, ok := strings.CutPrefix(file.path, c.folder.path+"/")
		if ok && below != files[i].Name && isData[file] {
			d.Data = append(d.Data, design.File{Name: below, Content: files[i].Content})
		}
	}
	return d, nil
}

// expand lists the files that the patterns match, and wants at least one from each.
func (c *Core) expand(kind string, patterns []string) ([]place, error) {
	var files []place
	for _, pattern := range patterns {
		matches, err := c.folder.glob(pattern)
		if err == nil && strings.HasPrefix(pattern, libraryPrefix) {
			matches, err = withParts(matches)
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("%q: %w", pattern, err)
		case len(matches) == 0 && c.folder.join(pattern).isFolder():
			return nil, fmt.Errorf("%q is a folder; name its files, as in %q", pattern, path.Join(pattern, "*.v"))
		case len(matches) == 0:
			return nil, fmt.Errorf("no %s file matches %q; paths start at the folder of %s", kind, pattern, FileName)
		}
		files = append(files, matches...)
	}
	return files, nil
}

var unsafeInName = regexp.MustCompile(`^[.-]|[^\w.-]`)

// add gives a file's flat name: its base name, if that is safe and free.
func (b *bundle) add(file place) string {
	if name, ok := b.names[file]; ok {
		return name
	}
	wanted := unsafeInName.ReplaceAllString(file.base(), "_")
	name, extension := wanted, path.Ext(wanted)
	for b.taken[strings.ToLower(name)] {
		b.tried[wanted]++
		name = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(wanted, extension), b.tried[wanted]+1, extension)
	}
	b.taken[strings.ToLower(name)], b.names[file] = true, name
	b.queue = append(b.queue, file)
	return name
}

// read reads the queue, which grows as its files name others.
func (b *bundle) read(sourceCount int) ([]design.File, error) {
	var files []design.File
	size := 0
	for i := 0; i < len(b.queue); i++ { //nolint:intrange // a range would miss what is added
		content, err := b.queue[i].read(maxDesignBytes)
		if err != nil {
			return nil, err
		}
		if size += len(content); size > maxDesignBytes || len(b.queue) > maxDesignFiles {
			return nil, fmt.Errorf("the design is past the limit of %d files or %d MiB",
				maxDesignFiles, maxDesignBytes>>20)
		}
		file := design.File{Name: b.names[b.queue[i]], Content: content}
		if text := plainText(content); i < sourceCount || !bytes.Contains(text, []byte{0}) {
			tokens := verilogTokens
			if file.IsVHDL() {
				tokens = vhdlTokens
			}
			file.Content = b.rewrite(b.queue[i].parent(), tokens, text)
		}
		files = append(files, file)
	}
	return files, nil
}

// rewrite adds each file that a string literal in text names, and puts its flat name there.
func (b *bundle) rewrite(folder place, tokens *regexp.Regexp, text []byte) []byte {
	return replaceLiterals(tokens, text, func(token []byte) []byte {
		written := string(token[1 : len(token)-1])
		if file, ok := b.find(folder, written); ok {
			return []byte(strconv.Quote(b.add(file)))
		}
		// The start of a computed name, such as "../mem/rom", must lead to the flat folder too.
		if way, start := path.Split(written); strings.HasPrefix(way, "../") && b.holdsData(folder, way) {
			return []byte(`"./` + start + `"`)
		}
		return token
	})
}

func (b *bundle) holdsData(folder place, way string) bool {
	return b.dataFolders[folder.join(way)] || b.dataFolders[b.search[0].join(way)]
}

func (b *bundle) find(folder place, written string) (place, bool) {
	for _, dir := range slices.Concat([]place{folder}, b.search) {
		file := dir.join(written)
		if _, ok := b.probed[file]; !ok {
			b.probed[file] = file.isFile()
		}
		if b.probed[file] {
			return file, true
		}
	}
	// The path may be one of its author's machine.
	file, ok := b.listed[folder.join(written).base()]
	return file, ok
}
