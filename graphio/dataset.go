package graphio

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A setLayout says which files make up a data set in some format. Each is a part's name with
// the extension, and perhaps a compressor's.
type setLayout struct {
	read      func(*dataSet) error
	named     bool // the files begin with the set's name and _
	extension string
	// A set is known by the part with its edges, and by the partner that tells its graphs apart.
	edges, partner string
	others         []string
}

// A dataSet is the files of a data set, in a folder or a zip archive.
type dataSet struct {
	in    *input
	files fs.FS
	root  string // names files in messages
	// archive bounds the text of all the parts together. It is nil for a folder.
	archive *unpacker

	format *formatInfo
	layout *setLayout
	prefix string // precedes a part's name in its path
}

// startingAt returns the set whose edges are the file at that path, or nil if it is not so named.
func (s dataSet) startingAt(name string) *dataSet {
	firstFormat(func(f *formatInfo) (found bool) {
		if f.set == nil || cmp.Or(s.in.options.Format, f.name) != f.name {
			return false
		}
		prefix, found := strings.CutSuffix(uncompressedName(name), f.set.edges+f.set.extension)
		if _, own := path.Split(prefix); !found || f.set.named && !strings.HasSuffix(own, "_") || !f.set.named && own != "" {
			return false
		}
		s.format, s.layout, s.prefix = f, f.set, prefix
		return true
	})
	if s.format == nil {
		return nil
	}
	return &s
}

// dataSetOf returns the data set whose edges are the input, if the file that tells its
// graphs apart lies beside it.
func dataSetOf(in *input) *dataSet {
	folder := filepath.Dir(in.name)
	set := dataSet{in: in, files: os.DirFS(folder), root: folder}.startingAt(filepath.Base(in.name))
	if set == nil || set.find(set.layout.partner) == "" {
		return nil
	}
	return set
}

// Sources returns the files that make up an input of [ReadFiles]: the path itself and, if that
// names a data set, all its parts.
func Sources(name string) []string {
	in, sources := &input{name: name}, []string{name}
	set := dataSetOf(in)
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		set, _ = folderOf(in).locate() // the reader will report it
	}
	if set == nil {
		return sources
	}
	for _, part := range append([]string{set.layout.edges, set.layout.partner}, set.layout.others...) {
		if file := set.find(part); file != "" {
			sources = append(sources, filepath.Join(set.root, file))
		}
	}
	return sources
}

func folderOf(in *input) dataSet { return dataSet{in: in, files: os.DirFS(in.name), root: in.name} }

func (in *input) readFolder() error {
	folder := folderOf(in)
	set, err := folder.locate()
	if err != nil {
		return err
	} else if set == nil {
		return folder.noSet("a folder")
	}
	if inner, _ := path.Split(set.prefix); inner != "" {
		in.notice(0, "read the data set in its folder %s", excerpt(path.Clean(inner)))
	}
	return set.read()
}

func (s *dataSet) read() error {
	return s.in.collect(s.format, func() error { return s.layout.read(s) })
}

// locate finds the one data set among the files, or nil. Archives usually have a top folder, and
// OGB and PyTorch Geometric keep the files in a folder "raw".
func (s dataSet) locate() (*dataSet, error) {
	for _, pattern := range [...]string{"*", "*/*", "*/*/*"} {
		paths, err := fs.Glob(s.files, pattern)
		if err != nil {
			return nil, err
		}
		var found *dataSet
		var names []string
		for _, name := range paths {
			if set := s.startingAt(name); set != nil && !isHidden(name) {
				found, names = set, append(names, uncompressedName(name))
			}
		}
		if names = slices.Compact(names); len(names) > 1 {
			return nil, errorAt(0, "name the file with the edges of one, unpacked", "it holds %d data sets: %s", len(names), excerpts(names))
		} else if found != nil {
			return found, nil
		}
	}
	return nil, nil
}

func (s dataSet) noSet(container string) error {
	if format := findFormat(s.in.options.Format); format != nil && format.set == nil {
		return errorAt(0, "name a file, or leave out --input-format", "this is %s, not a file in the format %s", container, format.name)
	}
	for file, what := range map[string]string{"triplet-type-list.csv*": "a heterogeneous", "data.npz": "a binary"} {
		for _, folders := range [...]string{"", "*/", "*/*/"} {
			if paths, _ := fs.Glob(s.files, folders+file); len(paths) > 0 {
				return unsupported(what + " OGB data set")
			}
		}
	}
	return errorAt(0, "name the graph files themselves, unpacked",
		"this is %s without the NAME_A.txt of a TU data set or the edge.csv of an OGB one", container)
}

// find returns the path of a part, or "" if the set lacks it.
func (s *dataSet) find(part string) string {
	for _, extension := range append([]string{""}, compressorExtensions...) {
		name := s.prefix + part + s.layout.extension + extension
		if _, err := fs.Stat(s.files, name); fs.ValidPath(name) && !errors.Is(err, fs.ErrNotExist) {
			return name
		}
	}
	return ""
}

func (s *dataSet) require(parts ...string) error {
	for _, part := range parts {
		if s.find(part) == "" {
			return errorAt(0, "download or unpack the whole data set", "%s is missing, which tells the graphs apart", s.base(part))
		}
	}
	return nil
}

// base returns a part's name for a message about another file.
func (s *dataSet) base(part string) string { return path.Base(s.prefix + part + s.layout.extension) }

// blame returns err as an [*Error] in that part.
func (s *dataSet) blame(part string, err error) error {
	return inFile(filepath.Join(s.root, s.find(part)), err)
}

// parse runs a parser on the lines of a part that exists.
func (s *dataSet) parse(part string, parser func() error) error {
	if err := s.parseFile(s.find(part), parser); err != nil {
		return s.blame(part, err)
	}
	return nil
}

func (s *dataSet) parseFile(name string, parser func() error) error {
	file, err := s.files.Open(name)
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = file.Close() }()
	text, err := openText(s.in.ctx, file, s.in.options.Progress)
	if err != nil {
		return s.explain(err)
	}
	defer text.close()
	if s.archive != nil { // outermost, so that it also bounds a member that is compressed again
		s.archive.stream, text.packed = text.Reader, true
		text.Reader, text.size, text.inflated = s.archive, min(text.size, maxExpansion*s.archive.packed()), s.archive.inflated
	} else if earlier := s.in.inflated; earlier != nil && earlier(maxGraphExpansion) != nil { // the graphs are built after all the parts
		text.inflated = earlier
	}
	return s.in.parseText(text, parser)
}

func (s *dataSet) explain(err error) error {
	if s.archive == nil {
		return err
	}
	return s.archive.explain(err)
}
