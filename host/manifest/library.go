package manifest

import "regexp"

// libraryPrefix starts a path into the RTL that ships with pqbench.
const libraryPrefix = "pqbench:"

var library = place{builtin: true, path: "rtl"}

var word = regexp.MustCompile(`\w+`)

// withParts lists the library's files, each after the modules and packages that it uses.
// Those lie beside it or in common/, in a file of their own name.
func withParts(files []place) ([]place, error) {
	var ordered []place
	seen := map[place]bool{}
	var visit func(file place) error
	visit = func(file place) error {
		known := seen[file]
		if seen[file] = true; known || !file.isFile() {
			return nil
		}
		text, err := file.read(maxDesignBytes)
		if err != nil {
			return err
		}
		for _, name := range word.FindAllString(string(verilogTokens.ReplaceAll(text, nil)), -1) {
			for _, folder := range []place{file.parent(), library.join("common")} {
				if err := visit(folder.join(name + ".sv")); err != nil {
					return err
				}
			}
		}
		ordered = append(ordered, file)
		return nil
	}
	for _, file := range files {
		if err := visit(file); err != nil {
			return nil, err
		}
	}
	return ordered, nil
}
