package asm

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"sync"

	"kocka/cart"
	"kocka/internal/toolchain/assets/picture"
	"kocka/internal/toolchain/assets/tiled"
	"kocka/internal/toolchain/syntax"
)

// sources holds the files of a build.
type sources struct {
	project    fs.FS
	files      []*sourceFile
	fetched    map[fileKey]fetched
	parsers    sync.WaitGroup
	filesByKey map[fileKey]*sourceFile
	// sourceSize leaves out embeddedSize.
	sourceSize, embeddedSize int
	// incomplete is set if an include failed, which would explain any unknown name.
	incomplete bool
	inputs     []string
	pictures   map[fileKey]*picture.Picture
	maps       map[fileKey]*tiled.Map
}

// fileKey names a file of the project or of the library.
type fileKey struct {
	name    string
	library bool
}

type sourceFile struct {
	fileKey
	*syntax.File
	index      int
	depth      int   // of includes
	includedAt place // zero for the main file
	scope      *scope
}

func (f *sourceFile) location(span syntax.Span) Location {
	line := f.Line(span.Start)
	whole := f.LineSpan(line)
	return Location{f.name, f.library, line, f.Source(whole), int(span.Start - whole.Start), int(min(span.End, whole.End) - whole.Start)}
}

func (f *sourceFile) pos(span syntax.Span) cart.Pos {
	return cart.Pos{File: f.index, Line: f.Line(span.Start)}
}

// beside returns the file that a path written in this one means.
func (k fileKey) beside(relative string) fileKey {
	if path.IsAbs(relative) {
		return fileKey{relative, k.library}
	}
	return fileKey{path.Join(path.Dir(k.name), relative), k.library}
}

var (
	errTooLarge   = errors.New("it is too large")
	errNotRegular = errors.New("it is not a regular file")
	errOutside    = errors.New("it lies outside the project, which is the main file's folder unless --root names another")
	errMissing    = errors.New("there is no such file")
)

// read returns a regular file of at most limit bytes.
func (a *assembler) read(key fileKey, limit int) ([]byte, error) {
	fsys := a.project
	switch {
	case !fs.ValidPath(key.name):
		return nil, errOutside
	case key.library && a.options.Library == nil:
		return nil, errMissing
	case key.library:
		fsys = a.options.Library
	default:
		a.inputs = append(a.inputs, key.name)
	}
	data, err := readRegular(fsys, key.name, int64(limit))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errMissing
	} else if pathError, found := errors.AsType[*fs.PathError](err); found {
		return nil, pathError.Err
	}
	return data, err
}

func readRegular(fsys fs.FS, name string, limit int64) ([]byte, error) {
	// Opening a pipe would block, so look first.
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > limit:
		return nil, errTooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(file, limit+1))
	if size > limit {
		return nil, errTooLarge
	}
	return data.Bytes(), err
}

var errSourceSize = fmt.Errorf("the source is larger than the limit of %d MiB", MaxSourceSize>>20)

// maxEmbeddedSize is room, beyond [MaxSourceSize], for all of a cartridge's assets in base64.
const maxEmbeddedSize = 12 << 20

// embeddedSize returns how many bytes of a source are base64 assets, as the disassembler writes them.
func embeddedSize(source []byte) (size int) {
	if !bytes.Contains(source, []byte(" = base64")) {
		return 0
	}
	inside := false
	for line := range bytes.Lines(source) {
		text := bytes.TrimSpace(line)
		opens := bytes.HasPrefix(text, []byte("asset ")) && bytes.HasSuffix(text, []byte(" = base64"))
		if opens || inside {
			size += len(line)
		}
		inside = opens || inside && bytes.HasPrefix(text, []byte(`"`))
	}
	return size
}

func (a *assembler) readSource(key fileKey) (string, error) {
	data, err := a.read(key, MaxSourceSize+maxEmbeddedSize-a.sourceSize-a.embeddedSize)
	if errors.Is(err, errTooLarge) {
		return "", errSourceSize
	} else if err != nil {
		return "", err
	}
	embedded := embeddedSize(data)
	if a.sourceSize += len(data) - embedded; a.sourceSize > MaxSourceSize {
		return "", errSourceSize
	}
	a.embeddedSize += embedded
	return string(data), nil
}

func (a *assembler) addFile(key fileKey, parsed *syntax.File) *sourceFile {
	file := &sourceFile{fileKey: key, File: parsed, index: len(a.files)}
	file.scope = &scope{file: file, table: &a.own, labels: &table{}}
	if key.library {
		file.scope.table = &a.library
	}
	a.files, a.filesByKey[key] = append(a.files, file), file
	return file
}

func (a *assembler) reportSyntax(file *sourceFile) {
	for _, err := range file.Errors {
		a.errorf(place{file.scope, err.Span}, "%s", err.Message)
	}
}
