//go:build unix

package files

import (
	"os"
	"path/filepath"
	"syscall"
)

// LockFolderOf waits until no other kocka has locked the file's folder, so that the file can
// be read and written again in one step. Where the folder cannot be locked, it does nothing.
func LockFolderOf(path string) (unlock func()) {
	folder, err := os.Open(filepath.Dir(Target(path)))
	if err != nil {
		return func() {}
	}
	_ = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX)
	return func() { folder.Close() }
}

// keepOwner gives a draft the group and the owner of the file that it replaces, as far as the user may.
func keepOwner(draft *os.File, old os.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = draft.Chown(-1, int(stat.Gid))
		_ = draft.Chown(int(stat.Uid), -1)
	}
}
