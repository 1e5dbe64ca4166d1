package folder

import (
	"io/fs"
	"syscall"
	"time"
)

// changeTime moves at every write, even if the writer then sets the file's time back, as `cp -p` does.
func changeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctim.Unix())
}
