package dap

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	protocol "github.com/google/go-dap"

	"kocka/inspect"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/syntax"
	"kocka/roms"
)

// pathOf returns where a source file is on disk, or "" if only the cartridge has it.
func (s *Server) pathOf(file int) string {
	f := s.session.Debug.Files[file]
	if f.Library {
		return s.libraryCopy(file)
	} else if s.root == "" || !filepath.IsLocal(f.Name) {
		return ""
	}
	onDisk := filepath.Join(s.root, f.Name)
	if _, err := os.Stat(onDisk); err != nil {
		return ""
	}
	return onDisk
}

// libraryCopy returns the file that the language server also opens, or "" if the cartridge has another version.
func (s *Server) libraryCopy(file int) string {
	onDisk, known := s.libraryCopies[file]
	if f := s.session.Debug.Files[file]; !known {
		if text, err := fs.ReadFile(roms.Library, f.Name); err == nil && syntax.Normalize(string(text)) == f.Text {
			if folder, err := project.LibraryFolder(); err == nil {
				onDisk = filepath.Join(folder, f.Name)
			}
		}
		s.libraryCopies[file] = onDisk
	}
	return onDisk
}

func (s *Server) sourceOf(file int) *protocol.Source {
	source := &protocol.Source{Name: path.Base(s.session.Debug.Files[file].Name), Path: s.pathOf(file)}
	if source.Path == "" {
		// Some editors give only the path back with a breakpoint, so it must still name the file.
		source.Path, source.SourceReference, source.Origin = s.session.Debug.Files[file].Name, file+1, "inside the cartridge"
	}
	return source
}

// fileOf goes by the name only for files that are not on disk, as an editor also sends the breakpoints of other projects.
func (s *Server) fileOf(source protocol.Source) (int, error) {
	debug := s.session.Debug
	if debug != nil && source.SourceReference > 0 && source.SourceReference <= len(debug.Files) {
		return source.SourceReference - 1, nil
	}
	wanted, err := os.Stat(source.Path)
	for file := 0; err == nil && debug != nil && file < len(debug.Files); file++ {
		if info, err := os.Stat(s.pathOf(file)); err == nil && os.SameFile(info, wanted) {
			return file, nil
		}
	}
	file, findErr := s.session.FindFile(cmp.Or(source.Path, source.Name))
	if findErr == nil && err == nil && s.pathOf(file) != "" {
		return 0, errors.New("this file is not a part of the cartridge")
	}
	return file, findErr
}

func (s *Server) source(args protocol.SourceArguments) (body, error) {
	source := cmp.Or(args.Source, &protocol.Source{SourceReference: args.SourceReference})
	file, err := s.fileOf(*source)
	if err != nil {
		return nil, err
	}
	return protocol.SourceResponseBody{Content: s.session.Debug.Files[file].Text, MimeType: "text/x-kasm"}, nil
}

// scopeOf returns a call by its id, which counts from 1. Without one, it is the innermost.
func (s *Server) scopeOf(frameID int) (inspect.Scope, error) {
	calls := s.session.Backtrace()
	if frameID < 0 || frameID > len(calls) {
		return inspect.Scope{}, fmt.Errorf("there is no stack frame %d", frameID)
	}
	return calls[max(0, frameID-1)], nil
}

func (s *Server) stackTrace(args protocol.StackTraceArguments) (body, error) {
	calls := s.session.Backtrace()
	frames := []protocol.StackFrame{}
	for _, call := range window(calls, args.StartFrame, args.Levels) {
		frame := protocol.StackFrame{Id: call.Level + 1, Name: s.session.Where(call.PC), InstructionPointerReference: reference(int(call.PC))}
		if call.Proc != nil {
			frame.Name = call.Proc.Name
		}
		if inspect.InSupport(s.session.Cartridge, call.PC) {
			// Without a source, an editor shows the author's line that led here.
			frame.PresentationHint = "subtle"
		} else if line, found := s.session.Debug.LineAt(call.PC); found {
			frame.Source, frame.Line, frame.Column = s.sourceOf(line.File), line.Line+s.lineShift, s.firstColumn
		}
		frames = append(frames, frame)
	}
	return protocol.StackTraceResponseBody{StackFrames: frames, TotalFrames: len(calls)}, nil
}

// window returns a page of a list. A count of 0 means all the rest.
func window[T any](list []T, start, count int) []T {
	list = list[min(max(0, start), len(list)):]
	if count > 0 {
		return list[:min(count, len(list))]
	}
	return list
}
