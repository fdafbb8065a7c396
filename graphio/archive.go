package graphio

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
)

func isZip(magic []byte) bool { return string(magic) == "PK\x03\x04" || string(magic) == "PK\x05\x06" }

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
	archive := dataSet{in: in, files: files, root: in.name, archive: &unpacker{kind: "zip", packed: func() int { return size }}}
	set, err := archive.locate()
	if err != nil {
		return err
	}
	member := onlyGraphFile(files)
	if set != nil && (member == "" || set.find(set.layout.partner) != "" || set.layout.named) {
		return set.read()
	} else if member == "" {
		return archive.noSet("a zip archive")
	}
	in.notice(0, "read its file %s", excerpt(member))
	in.name = filepath.Join(in.name, member)
	return archive.parseFile(member, in.parse)
}

func isHidden(name string) bool {
	return strings.Contains("/"+name, "/.") || strings.Contains(name, "__MACOSX/")
}

// onlyGraphFile returns the one file of an archive that is not a description, or "".
func onlyGraphFile(archive *zip.Reader) string {
	var names []string
	for _, file := range archive.File {
		if base := strings.ToLower(path.Base(file.Name)); !file.FileInfo().IsDir() && !isHidden(file.Name) && !strings.HasPrefix(base, "readme") {
			names = append(names, file.Name)
		}
	}
	if len(names) == 2 { // such as karate.gml with the notes in karate.txt
		stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
		if notes := slices.IndexFunc(names, func(name string) bool { return path.Ext(name) == ".txt" }); notes >= 0 &&
			stem(names[0]) == stem(names[1]) && formatByExtension(names[1-notes]) != nil {
			return names[1-notes]
		}
	}
	if len(names) != 1 {
		return ""
	}
	return names[0]
}
