package studio

import (
	"testing"

	"golang.org/x/sys/unix"
)

// storeLimitDisk makes the server's writes fail halfway beyond a size, as on a full disk.
func (s *studio) storeLimitDisk(size uint64) {
	s.Helper()
	s.Check(unix.Prlimit(s.server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

const storeFillLocalStorage = `for (let size = 1 << 22, key = 0; size > 0; ) {
	try {
		localStorage.setItem("filler" + key++, "x".repeat(size));
	} catch {
		size >>= 1;
	}
}`

func TestStoreSaysWhenThereIsNoRoom(t *testing.T) {
	inStudio(t, files{"main.kasm": storeGame}, func(s *studio) {
		s.storeLimitDisk(10)
		s.storeType(" full")
		s.AwaitShown(".store-status[data-state=failed] >> text*=file too large")
		s.storeExpectFile("main.kasm", storeGame)
		s.storeLimitDisk(unix.RLIM_INFINITY)
		s.awaitFileText("main.kasm", "; full")
		s.storeAwaitState("saved")

		s.Log("with no room for a draft either, the page asks before it is left")
		s.storeLimitDisk(10)
		s.Do(storeFillLocalStorage)
		s.Type(" both")
		s.Click(".store-status[data-state=failed]")
		s.AwaitText("Only this tab has your changes to main.kasm")
		s.storeDownload(func() { s.Click("dialog >> text=Download as a zip") }, "game/main.kasm", "; full both")
		s.Navigate("about:blank")
		if s.Prompts() != 1 {
			s.Errorf("the page asked %d times", s.Prompts())
		}
	})
}
