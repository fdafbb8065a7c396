package graphio

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
)

// tuEdges ends the name of the file by which a TU data set is found.
const tuEdges = "_A.txt"

// A dataSet is the files of a TU data set, in a folder or a zip archive.
type dataSet struct {
	in    *input
	files fs.FS
	root  string // names files in messages
	// A part's path in files is prefix + "_" + its name + ".txt", and perhaps a compressor's extension.
	prefix string
	// archive bounds the text of all the parts together. It is nil for a folder.
	archive *unpacker
}

func isZip(magic []byte) bool { return string(magic) == "PK\x03\x04" || string(magic) == "PK\x05\x06" }

// dataSetOf returns the data set whose edges are the input, if the file that tells its
// graphs apart lies beside it.
func dataSetOf(in *input) (*dataSet, bool) {
	folder := filepath.Dir(in.name)
	prefix, found := strings.CutSuffix(uncompressedName(filepath.Base(in.name)), tuEdges)
	set := &dataSet{in: in, files: os.DirFS(folder), root: folder, prefix: prefix}
	return set, found && set.find(tuIndicator) != ""
}

// Sources returns the files that make up an input of [ReadFiles]: the path itself and, if that
// names a TU data set, all its parts.
func Sources(name string) []string {
	in, sources := &input{name: name}, []string{name}
	set, found := dataSetOf(in)
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		set = folderSet(in)
		found = set.locate("a folder") == nil
	}
	if !found {
		return sources
	}
	for _, part := range append([]string{tuAdjacency, tuIndicator, tuVertexLabels, tuEdgeLabels, tuClasses}, tuAttributes...) {
		if file := set.find(part); file != "" {
			sources = append(sources, filepath.Join(set.root, file))
		}
	}
	return sources
}

func folderSet(in *input) *dataSet { return &dataSet{in: in, files: os.DirFS(in.name), root: in.name} }

func (in *input) readFolder() error {
	set := folderSet(in)
	if err := set.locate("a folder"); err != nil {
		return err
	}
	if folder := path.Dir(set.prefix); folder != "." {
		in.notice(0, "read the data set in its folder %s", excerpt(folder))
	}
	return readTU(set)
}

// readZip reads an archive in place if stream is a file, and otherwise from a copy in memory,
// since its table of contents comes last.
func (in *input) readZip(stream io.Reader, whole *text) error {
	contents, seeks := stream.(io.ReaderAt)
	size := whole.size
	if !seeks || size == 0 {
		copied, err := io.ReadAll(whole)
		if err != nil {
			return err
		}
		contents, size = bytes.NewReader(copied), len(copied)
	}
	files, err := zip.NewReader(contents, int64(size))
	if err != nil {
		return &Error{Cause: "the zip archive has no valid table of contents", Remedy: fetchAgain, Err: err}
	}
	if _, err := fs.Stat(files, "xl/workbook.xml"); err == nil {
		return unsupported("an Excel workbook")
	}
	set := &dataSet{in: in, files: files, root: in.name, archive: &unpacker{kind: "zip", raw: &meter{read: size}}}
	if err := set.locate("a zip archive"); err != nil {
		return err
	}
	return readTU(set)
}

// locate sets the prefix. Archives usually have a top folder, and PyTorch Geometric keeps
// the files in a folder "raw".
func (s *dataSet) locate(container string) error {
	if format := s.in.options.Format; format != "" && format != TU {
		return errorAt(0, "name a file, or leave out --input-format", "this is %s, not a file in the format %s", container, format)
	}
	for _, folders := range [...]string{"", "*/", "*/*/"} {
		paths, err := fs.Glob(s.files, folders+"*"+tuEdges+"*")
		if err != nil {
			return err
		}
		var prefixes []string
		for _, p := range paths {
			prefix, found := strings.CutSuffix(uncompressedName(p), tuEdges)
			if hidden := strings.Contains("/"+p, "/.") || strings.Contains(p, "__MACOSX/"); found && !hidden {
				prefixes = append(prefixes, prefix)
			}
		}
		switch prefixes = slices.Compact(prefixes); len(prefixes) {
		case 0:
		case 1:
			s.prefix = prefixes[0]
			return nil
		default:
			return errorAt(0, "name the file NAME"+tuEdges+" of one, unpacked", "it holds %d data sets: %s", len(prefixes), excerpts(prefixes))
		}
	}
	return errorAt(0, "name the graph files themselves, unpacked; convert an OGB data set to t/v/e or graph6",
		"this is %s without the NAME%s of a TU data set, which leman does not read", container, tuEdges)
}

// find returns the path of a part, or "" if the set lacks it.
func (s *dataSet) find(part string) string {
	for _, extension := range append([]string{""}, compressorExtensions...) {
		name := s.prefix + "_" + part + ".txt" + extension
		if _, err := fs.Stat(s.files, name); !errors.Is(err, fs.ErrNotExist) {
			return name
		}
	}
	return ""
}

// base returns a part's name for a message about another file.
func (s *dataSet) base(part string) string { return path.Base(s.prefix) + "_" + part + ".txt" }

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
		s.archive.stream = text.Reader
		text.Reader, text.size = s.archive, min(text.size, MaxExpansion*s.archive.raw.read)
	}
	return s.in.parseText(text, parser)
}

func (s *dataSet) explain(err error) error {
	if s.archive == nil {
		return err
	}
	return s.archive.explain(err)
}
