// Package limits says how large a project may be: in a folder, in a zip and in the browser alike.
// The page has the same numbers in page/project/limits.ts.
package limits

// The page holds the whole project in memory, once for each of its workers.
const (
	Files       = 2000
	FileSize    = 16 << 20
	ProjectSize = 128 << 20
	// PathParts counts a file's folders and its own name.
	PathParts = 16
	// NameSize is the most bytes that common disks allow in one part of a path.
	NameSize = 255
)
