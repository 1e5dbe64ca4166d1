package studio

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	"kocka/internal/files"
	"kocka/internal/frontend/studio/folder"
	"kocka/internal/frontend/studio/limits"
)

// api is how the page reaches the folder:
//
//	GET    api/files              a [folder.Listing]; with ?after=REVISION it first waits for a change
//	GET    api/files/PATH         the bytes, with their version as the ETag
//	PUT    api/files/PATH         needs If-Match: "VERSION", or If-None-Match: * for a new file
//	DELETE api/files/PATH         needs If-Match
//
// If the disk has another version, the answer is 412, with that version's ETag. An error's body is a sentence for the author.
type api struct{ project *folder.Folder }

// longestWait is short enough that nothing between the page and the server gives up first.
const longestWait = 25 * time.Second

var errNoVersion = errors.New("a change must say which version it replaces, with If-Match or If-None-Match")

func (a api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
	var err error
	switch name, isFile := strings.CutPrefix(r.URL.Path, apiPath+"files/"); {
	case r.Method == http.MethodGet && r.URL.Path == apiPath+"files":
		err = a.list(w, r)
	case r.Method == http.MethodGet && isFile:
		err = a.read(w, r, name)
	case r.Method == http.MethodPut && isFile:
		err = a.write(w, r, name)
	case r.Method == http.MethodDelete && isFile:
		err = a.remove(w, r, name)
	default:
		http.NotFound(w, r)
	}
	if err != nil {
		report(w, err)
	}
}

func (a api) list(w http.ResponseWriter, r *http.Request) error {
	list := a.project.List
	if after, err := strconv.ParseInt(r.FormValue("after"), 10, 64); err == nil {
		ctx, cancel := context.WithTimeout(r.Context(), longestWait)
		defer cancel()
		list = func() (folder.Listing, error) { return a.project.Await(ctx, after) }
	}
	listing, err := list()
	if err != nil {
		return err
	}
	text, _ := json.Marshal(listing)
	newBody(text, gzip.BestSpeed).send(w, r, contentTypes[".json"])
	return nil
}

func (a api) read(w http.ResponseWriter, r *http.Request, name string) error {
	data, err := a.project.Read(name)
	if err != nil {
		return err
	}
	w.Header().Set("ETag", entityTag(folder.VersionOf(data)))
	newBody(data, gzip.BestSpeed).send(w, r, binaryType)
	return nil
}

func (a api) write(w http.ResponseWriter, r *http.Request, name string) error {
	expected, err := expectedVersion(r)
	if err != nil {
		return err
	}
	if r.ContentLength > limits.FileSize {
		return files.Named(name, folder.ErrFileTooLarge)
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, limits.FileSize+1))
	if err != nil {
		return files.Named(name, err)
	}
	if err := a.project.Write(name, expected, data); err != nil {
		return err
	}
	w.Header().Set("ETag", entityTag(folder.VersionOf(data)))
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (a api) remove(w http.ResponseWriter, r *http.Request, name string) error {
	expected, err := expectedVersion(r)
	if err == nil {
		err = a.project.Remove(name, expected)
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func expectedVersion(r *http.Request) (folder.Version, error) {
	version := folder.Version(strings.Trim(r.Header.Get("If-Match"), `"`))
	if version == folder.Absent && r.Header.Get("If-None-Match") != "*" {
		return version, errNoVersion
	}
	return version, nil
}

// statuses gives the status of each kind of error. The first that fits is used.
var statuses = []struct {
	kind   error
	status int
}{
	{errNoVersion, http.StatusPreconditionRequired},
	{folder.ErrBadName, http.StatusBadRequest},
	{syscall.ENAMETOOLONG, http.StatusBadRequest},
	{folder.ErrForbidden, http.StatusForbidden},
	{files.ErrReadOnly, http.StatusForbidden},
	{fs.ErrPermission, http.StatusForbidden},
	{syscall.EROFS, http.StatusForbidden},
	{folder.ErrInTheWay, http.StatusConflict},
	{folder.ErrTooLarge, http.StatusRequestEntityTooLarge},
	{folder.ErrGone, http.StatusServiceUnavailable},
	{syscall.ENOSPC, http.StatusInsufficientStorage},
	{syscall.EDQUOT, http.StatusInsufficientStorage},
	{syscall.EFBIG, http.StatusInsufficientStorage},
	{fs.ErrNotExist, http.StatusNotFound},
	{syscall.ENOTDIR, http.StatusNotFound},
}

func report(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	for _, s := range statuses {
		if errors.Is(err, s.kind) {
			status = s.status
			break
		}
	}
	if conflict, ok := errors.AsType[folder.Conflict](err); ok {
		status = http.StatusPreconditionFailed
		if conflict.Found != folder.Absent {
			w.Header().Set("ETag", entityTag(conflict.Found))
		}
	}
	http.Error(w, err.Error()+".", status)
}
