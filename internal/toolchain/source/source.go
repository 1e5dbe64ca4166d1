// Package source is the assembler's first stage. It takes the file systems of a
// project and of the library, and leaves parsed files, within the limits on
// their size and number. The checker asks for each include as it reaches it,
// because a when can decide whether there is one.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// The limits on a source.
const (
	MaxSize         = 4 << 20 // bytes, of all files together
	MaxFiles        = 256
	MaxIncludeDepth = 32
	// maxEmbeddedSize is room, beyond MaxSize, for all of a cartridge's assets in base64.
	maxEmbeddedSize = 12 << 20
	// MaxFileSize is the most that is worth reading of one source file.
	MaxFileSize = MaxSize + maxEmbeddedSize
)

// Why a file cannot be read.
var (
	ErrSourceSize = fmt.Errorf("the source is larger than the limit of %d MiB", MaxSize>>20)
	ErrTooLarge   = errors.New("it is too large")
	errNotRegular = errors.New("it is not a regular file")
	errOutside    = errors.New("it lies outside the project, which is the main file's folder unless --root names another")
	errMissing    = errors.New("there is no such file")
)

// Set holds the files of a build.
type Set struct {
	// Files[0] is the main file.
	Files []*diag.File
	// Inputs are the paths of the project that were read or looked for.
	Inputs []string
	// Incomplete is set if an include failed, which would explain any unknown name.
	Incomplete bool
	// Library may be nil.
	Library fs.FS

	project fs.FS
	cache   *Cache
	report  *diag.Reporter
	byPath  map[diag.Path]*diag.File
	texts   map[diag.Path]text
	// size leaves out embeddedSize.
	size, embeddedSize int
}

// text is the result of reading a source file.
type text struct {
	// parsed parses it once, on any goroutine.
	parsed func() *syntax.File
	err    error
}

// Open returns a set that holds the main file, or no file if that cannot be read. The cache may be nil.
func Open(project, library fs.FS, main string, cache *Cache, report *diag.Reporter) *Set {
	s := &Set{project: project, Library: library, cache: cache, report: report, byPath: map[diag.Path]*diag.File{}, texts: map[diag.Path]text{}}
	name := diag.Path{Name: path.Clean(main)}
	if err := s.load(name); err != nil {
		report.FileErrorf(main, "cannot read it: %v", err)
	} else {
		s.parse(name, diag.Place{})
	}
	return s
}

// File returns a file that is part of the build, or nil.
func (s *Set) File(name diag.Path) *diag.File { return s.byPath[name] }

// Beside returns the file that a path means when it is written in another.
func Beside(writer diag.Path, relative string) diag.Path {
	if !path.IsAbs(relative) {
		relative = path.Join(path.Dir(writer.Name), relative)
	}
	return diag.Path{Name: relative, Library: writer.Library}
}

func (s *Set) fileSystem(name diag.Path) fs.FS {
	if name.Library {
		return s.Library
	}
	return s.project
}

// Read returns a regular file of at most limit bytes.
func (s *Set) Read(name diag.Path, limit int) ([]byte, error) {
	switch {
	case !fs.ValidPath(name.Name):
		return nil, errOutside
	case name.Library && s.Library == nil:
		return nil, errMissing
	case !name.Library:
		s.Inputs = append(s.Inputs, name.Name)
	}
	data, err := readRegular(s.fileSystem(name), name.Name, int64(limit))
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
		return nil, ErrTooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(file, limit+1))
	if size > limit {
		return nil, ErrTooLarge
	}
	return data.Bytes(), err
}

// EmbeddedSize returns how many bytes of a source are base64 assets, as the disassembler writes them.
func EmbeddedSize(source []byte) (size int) {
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

// Fits reports whether a file by itself is within the limits on size.
func Fits(source []byte) bool {
	return len(source) <= MaxFileSize && len(source)-EmbeddedSize(source) <= MaxSize
}

// load reads a source file once.
func (s *Set) load(name diag.Path) error {
	if earlier, tried := s.texts[name]; tried {
		return earlier.err
	}
	data, err := s.Read(name, MaxFileSize-s.size-s.embeddedSize)
	embedded := EmbeddedSize(data)
	s.size += len(data) - embedded
	s.embeddedSize += embedded
	if errors.Is(err, ErrTooLarge) || s.size > MaxSize {
		err = ErrSourceSize
	} else if IsAppleDouble(data) {
		err = ErrAppleDouble
	}
	s.texts[name] = text{s.cache.parser(name, data), err}
	return err
}

func (s *Set) parse(name diag.Path, includedAt diag.Place) *diag.File {
	file := &diag.File{Path: name, File: s.texts[name].parsed(), Index: len(s.Files), IncludedAt: includedAt}
	s.Files = append(s.Files, file)
	s.byPath[name] = file
	s.report.SyntaxErrors(file)
	s.parseAhead(file)
	return file
}

// parseAhead starts to parse the files that one is sure to include, while the checker works on those before them.
func (s *Set) parseAhead(file *diag.File) {
	for _, stmt := range file.Stmts {
		if stmt.Kind != syntax.Include || stmt.Bad || len(s.texts) > 2*MaxFiles {
			continue
		}
		if name, _, err := s.find(file.Path, stmt.Args[0].Name.Text); err == nil && s.byPath[name] == nil {
			go s.texts[name].parsed()
		}
	}
}

// AddSupport adds a file of the compiler's run-time support, which counts as the library's.
func (s *Set) AddSupport(name string, parsed *syntax.File) *diag.File {
	file := &diag.File{Path: diag.Path{Name: name, Library: true}, File: parsed, Index: len(s.Files)}
	s.Files = append(s.Files, file)
	s.byPath[file.Path] = file
	return file
}

// find returns the file that an include means, and the places that it tried.
func (s *Set) find(from diag.Path, written string) (found diag.Path, tried []diag.Path, err error) {
	tried = []diag.Path{s.Stored(Beside(from, written))}
	if fs.ValidPath(path.Clean(written)) {
		tried = append(tried, diag.Path{Name: path.Clean(written), Library: true})
	}
	for _, name := range tried {
		// A file that names itself means the library's file of that name, if there is one.
		if err := s.load(name); name != from && !errors.Is(err, errMissing) {
			return name, tried, err
		}
	}
	if tried[0] == from {
		return from, tried, nil
	}
	return found, tried, errMissing
}

// Include adds the file that an include names. It returns nil if the file is in the set already.
func (s *Set) Include(written string, at diag.Place) *diag.File {
	depth := 0
	for file := at.File; file.IncludedAt.File != nil; file = file.IncludedAt.File {
		depth++
	}
	switch name, tried, err := s.find(at.File.Path, written); {
	case s.report.Stopped, err != nil && !s.report.IsNew(at):
	case errors.Is(err, ErrSourceSize):
		s.report.Stopf(at, "cannot include %.200q: %v", written, err)
	case err != nil:
		s.report.Errorf(at, "cannot include %.200q: %v%s", written, err, s.Hint(err, tried...))
		s.Incomplete = true
	case s.byPath[name] != nil:
	case len(s.Files) == MaxFiles:
		s.report.Stopf(at, "the source has more files than the limit of %d", MaxFiles)
	case depth == MaxIncludeDepth:
		s.report.Stopf(at, "includes nest deeper than the limit of %d", MaxIncludeDepth)
	default:
		return s.parse(name, at)
	}
	return nil
}

// IncludeLibrary is Include for a file of the library, whatever files the project has.
func (s *Set) IncludeLibrary(name string, at diag.Place) *diag.File {
	file := diag.Path{Name: name, Library: true}
	if s.byPath[file] != nil {
		return nil
	}
	if err := s.load(file); err != nil {
		s.report.Errorf(at, "cannot include the library's %s: %v", name, err)
		s.Incomplete = true
		return nil
	}
	return s.parse(file, at)
}

// Hint returns advice on a file that was in none of the places tried.
func (s *Set) Hint(err error, tried ...diag.Path) string {
	if !errors.Is(err, errMissing) {
		return ""
	}
	if strings.Contains(tried[0].Name, `\`) {
		return "; write paths with /"
	}
	var names []string
	for _, name := range tried {
		if fsys := s.fileSystem(name); fsys != nil {
			entries, _ := fs.ReadDir(fsys, path.Dir(name.Name)) // no folder, no hint
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
		}
	}
	return spelling.Hint(path.Base(tried[0].Name), names)
}

// RunsTestsOf reports whether a file's tests belong to this build. Those of the
// library do not, even where its files lie beside the one under test.
func (s *Set) RunsTestsOf(file *diag.File) bool {
	if file.Library || file.Index == 0 || s.Library == nil {
		return !file.Library
	}
	twin, err := fs.ReadFile(s.Library, file.Name)
	return err != nil || string(twin) != file.Text
}
