//go:build !unix

package files

import "os"

// LockFolderOf does nothing on a system that cannot lock a folder.
func LockFolderOf(string) (unlock func()) { return func() {} }

func keepOwner(*os.File, os.FileInfo) {}
